package dev.postern.controller.journal;

import dev.postern.spec.value.TeamId;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Which of a Team's operations to list. */
public record Selection(TeamId team, Optional<String> principal, OperationFilter filter) {
    public static Selection of(TeamId team, Status status, Optional<String> principal) {
        return new Selection(
                team, principal, OperationFilter.parse(Map.of("status", status.wireName()), Instant.now()));
    }

    public static Selection waiting(TeamId team) {
        return of(team, Status.WAITING, Optional.empty());
    }

    /** In HQL. Its parameters are added to {@code values}. */
    String condition(Map<String, Object> values) {
        values.put("team", team.value());
        principal.ifPresent(id -> values.put("principal", id));
        return "team = :team" + (principal.isPresent() ? " and principal = :principal" : "")
                + filter.conditions(values);
    }
}
