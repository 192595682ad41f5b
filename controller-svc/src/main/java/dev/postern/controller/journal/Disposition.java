package dev.postern.controller.journal;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** An operation's {@link Status}, with the failures told apart from what a person, a rule or the clock decided. */
public enum Disposition {
    COMPLETED(Status.COMPLETED, ""),
    FAILED(Status.NO_EFFECT, ""),
    DENIED(Status.NO_EFFECT, "{\"status\":403,\"code\":\"request-denied\""),
    EXPIRED(Status.NO_EFFECT, "{\"status\":410,\"code\":\"request-expired\""),
    REFUSED(Status.NO_EFFECT, "{\"status\":403,\"code\":\"rule-denied\""),
    UNCERTAIN(Status.UNCERTAIN, ""),
    EXECUTING(Status.EXECUTING, ""),
    WAITING(Status.WAITING, "");

    private final Status status;

    /** How the stored error begins. */
    private final String error;

    Disposition(Status status, String error) {
        this.status = status;
        this.error = error;
    }

    public static Optional<Disposition> named(String wireName) {
        return Stream.of(values())
                .filter(each -> each.wireName().equals(wireName))
                .findFirst();
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Disposition of(OperationRow row) {
        return Stream.of(values())
                .filter(each -> each.status == row.status
                        && Objects.toString(row.error, "").startsWith(each.error))
                .reduce((general, particular) -> particular)
                .orElseThrow();
    }

    /** The name of a row's disposition, in SQL or HQL. {@code status} is an expression for the name of its status. */
    static String sql(String status) {
        return Stream.of(values())
                .filter(each -> !each.error.isEmpty())
                .map(each -> "when " + status + " = 'NO_EFFECT' and error like '" + each.error + "%' then '"
                        + each.name() + "' ")
                .collect(joining(
                        "", "case ", "when " + status + " = 'NO_EFFECT' then 'FAILED' else " + status + " end"));
    }

    Status status() {
        return status;
    }
}
