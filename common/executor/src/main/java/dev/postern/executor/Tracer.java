package dev.postern.executor;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Shows an author what a sandboxed Action prints. Its methods are called from several threads. */
public interface Tracer {
    /** Replaces the artifact's launcher. */
    List<String> command(String action);

    /** Sees each line of standard output, and returns true for one that its own command wrote. */
    boolean takes(byte[] line);

    /** Reads standard error to its end. */
    void readErrors(InputStream stderr) throws IOException;
}
