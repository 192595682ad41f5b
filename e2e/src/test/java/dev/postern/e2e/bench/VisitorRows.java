package dev.postern.e2e.bench;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Unchecked;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;

/** What callers who are not signed in have added to the controller's database since this was made. */
public final class VisitorRows {
    /** As docs/limits.md has it. */
    public static final int RECORDS_A_MINUTE = 100;

    private static final String TICKETS = "select count(*) from postern_controller.tickets";

    private final Space space;
    private final long lastRecord;
    private final long tickets;

    public VisitorRows(Space space) {
        this.space = space;
        this.lastRecord = number("select max(seq) from postern_controller.audit_records");
        this.tickets = number(TICKETS);
    }

    /** The most chained records in one minute of the clock. A Captain's change first chains those that still wait. */
    public long recordsInBusiestMinute() {
        return number("""
                select max(records) from (
                    select count(*) as records from postern_controller.audit_records
                    where seq > %d and record::json ->> 'caller' = 'visitor'
                    group by left(record::json ->> 'ts', 16)) minutes""".formatted(lastRecord));
    }

    /** Negative if more have expired than were stored. */
    public long storedChallenges() {
        return number(TICKETS) - tickets;
    }

    private long number(String query) {
        return Unchecked.get(() -> {
            try (Connection database = space.database();
                    Statement statement = database.createStatement();
                    ResultSet row = statement.executeQuery(query)) {
                return row.next() ? row.getLong(1) : 0;
            }
        });
    }
}
