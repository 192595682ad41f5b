package dev.postern.service.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.service.ServiceConfig;
import dev.postern.service.SettingFile;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.service.ServiceManifest;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jboss.logging.Logger;

/** The audit trail: one JSON line per event. It bypasses logging, which would swallow a failed write. */
@Singleton
public final class Audit {
    private static final Logger LOG = Logger.getLogger(Audit.class);

    private final String service;
    private final OutputStream sink;
    private final List<AuditCopy> copies;

    Audit(ServiceManifest manifest, ServiceConfig config, @All List<AuditCopy> copies) {
        this.copies = copies;
        this.service = manifest.id();
        this.sink = config.auditFile().map(Audit::append).orElseGet(() -> new FileOutputStream(FileDescriptor.out));
    }

    /** Records an event or throws, so that what cannot be recorded is not done. */
    public void record(AuditEvent event) {
        ObjectNode record = event.toJson(service);
        if (!write(record)) {
            throw unavailable();
        }
        copies.forEach(copy -> copy.add(record));
    }

    /** Records what has already happened. A failure is logged, since the caller is still owed the true answer. */
    public void recordOutcome(AuditEvent event) {
        ObjectNode record = event.toJson(service);
        write(record);
        copies.forEach(copy -> copy.add(record));
    }

    /** {@link #recordOutcome}, for a change whose own transaction has given the chain its record. */
    public void print(AuditEvent event) {
        write(event.toJson(service));
    }

    public static ProblemException unavailable() {
        return new ProblemException(503, "audit-unavailable", "The audit trail cannot be written.");
    }

    private boolean write(ObjectNode record) {
        byte[] line = StrictJson.line(record);
        try {
            synchronized (sink) {
                sink.write(line);
            }
            return true;
        } catch (IOException e) {
            LOG.errorf("The audit trail cannot be written: %s", e.getMessage());
            return false;
        }
    }

    private static OutputStream append(Path file) {
        try {
            return new RotatableFile(file);
        } catch (IOException e) {
            throw new SettingFile("postern.service.audit-file", file).invalid("cannot be opened for appending");
        }
    }
}
