package dev.postern.controller.team;

import io.vertx.sqlclient.Row;

/**
 * What the Captain has decided about one caller.
 *
 * @param paused whether it is an agent, and it or its whole Team is paused
 * @param rulesRevision names the Team's rules; empty if it never had any
 */
public record CallerStanding(boolean confirmMutating, boolean keepInputs, boolean paused, String rulesRevision) {
    /** Of the Team's row {@code t} and the token's row {@code k}. */
    public static final String COLUMNS =
            "t.confirm_mutating, t.keep_inputs, coalesce(k.role = 'brain' and (t.paused or k.paused), false) as paused, t.rules_revision";

    /** {@code row} starts with {@link #COLUMNS}. */
    public static CallerStanding fromColumns(Row row) {
        return new CallerStanding(row.getBoolean(0), row.getBoolean(1), row.getBoolean(2), row.getString(3));
    }
}
