package dev.postern.database;

import dev.postern.service.problem.ProblemException;
import io.vertx.pgclient.PgException;
import java.net.SocketException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** PostgreSQL cannot be reached. A change that was under way may or may not have been committed. */
public final class StorageUnavailableException extends ProblemException {
    private static final long serialVersionUID = 1L;

    /** The classes of SQLSTATE for a lost connection, exhausted resources, and a server that stops or starts. */
    private static final Pattern OUTAGE = Pattern.compile("(08|53|57P).*");

    StorageUnavailableException() {
        super(503, "service-unavailable", "The database is unavailable; the operator can check its health and log.");
    }

    static Throwable ifOutage(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .anyMatch(StorageUnavailableException::isOutage)
                ? new StorageUnavailableException()
                : failure;
    }

    private static boolean isOutage(Throwable cause) {
        if (cause instanceof PgException refused) {
            return OUTAGE.matcher(refused.getSqlState()).matches();
        }
        if (cause instanceof SQLException refused) {
            return OUTAGE.matcher(String.valueOf(refused.getSQLState())).matches();
        }
        // Vert.x reports a connection that is closed, or not to be had, with these.
        return cause instanceof SocketException
                || cause instanceof java.nio.channels.ClosedChannelException
                || cause instanceof java.net.UnknownHostException
                || cause instanceof io.vertx.core.VertxException
                || cause instanceof io.vertx.core.impl.NoStackTraceThrowable;
    }
}
