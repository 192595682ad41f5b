package dev.postern.sandbox;

import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.value.TeamId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The only place where Assistant code runs. A process in it has no network beyond a loopback of its own, a read-only artifact, a {@code /tmp} of its
 * own, and no view of the host beyond the Python runtime. Deadlines and output bounds are the caller's to enforce.
 * Implementations are thread-safe.
 */
public interface Sandbox extends AutoCloseable {
    /** Where a sandboxed process finds the interpreter that its {@link WorkloadSpec} asked for. */
    String PYTHON = "/usr/bin/python3";

    /**
     * Runs a real process and checks that it is confined.
     *
     * @throws SandboxUnavailableException naming the remedy
     */
    void probe();

    /**
     * Whether the sandbox still works, cheaply enough to ask twice a minute. Blocks.
     *
     * @throws SandboxUnavailableException naming the remedy
     */
    default void check() {
        probe();
    }

    /** Why every attempt would start cold on this machine, with the remedy. Empty if attempts can start warm. */
    default Optional<String> coldStartCause() {
        return Optional.empty();
    }

    /** The Python minor versions on offer, such as {@code 3.11}, preferred first. Never empty. */
    List<String> pythons();

    /** {@code linux/amd64} or {@code linux/arm64}. */
    String platform();

    /**
     * Reserves what one attempt needs, fetching and verifying the archive if it is not at hand. This may be slow, so
     * call it before the attempt's deadline starts, and close the result afterwards.
     *
     * @throws DigestMismatchException if the archive is not the one named
     * @throws SandboxUnavailableException if the Python version is not on offer, or the sandbox does not work
     */
    Workload prepare(WorkloadSpec spec);

    /** Drops what is kept ready for any other Team, once nothing is using it. */
    void retainOnly(Set<TeamId> teams);

    /** Ends every process that is still running. */
    @Override
    void close();
}
