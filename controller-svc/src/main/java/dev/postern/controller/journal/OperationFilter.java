package dev.postern.controller.journal;

import dev.postern.service.problem.ProblemException;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Percent;
import dev.postern.spec.text.Times;
import dev.postern.spec.value.InvalidValueException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a person is looking for in the journal. The target and the approver are sealed, so those are found by reading. */
public final class OperationFilter {
    public static final List<String> NAMES =
            List.of("status", "agent", "assistant", "action", "target", "approver", "since", "until", "refused");

    private final Map<String, String> given = new HashMap<>();
    private final Map<String, Object> values = new HashMap<>();
    private final StringBuilder conditions = new StringBuilder();

    private OperationFilter() {}

    /** Reads the members that are in {@link #NAMES}, and takes an empty one as absent. */
    public static OperationFilter parse(Map<String, String> parameters, Instant now) {
        OperationFilter filter = new OperationFilter();
        for (String name : NAMES) {
            String text = parameters.getOrDefault(name, "").strip();
            try {
                if (!text.isEmpty()) {
                    Grammar.line(512).fault(text).ifPresent(fault -> {
                        throw new InvalidValueException(fault);
                    });
                    filter.given.put(name, text);
                    filter.add(name, text, now);
                }
            } catch (InvalidValueException e) {
                throw ProblemException.badRequest(name + " " + e.getMessage() + ".");
            }
        }
        return filter;
    }

    /** What was asked for, by name. */
    public Map<String, String> given() {
        return Map.copyOf(given);
    }

    private void add(String name, String text, Instant now) {
        switch (name) {
            case "status" -> addStatus(text);
            case "agent" -> where("lower(coalesce(agent, principal)) = lower(:agent)", name, text);
            case "assistant" -> where("assistant = :assistant", name, text);
            case "action" ->
                where(
                        "action like :action",
                        name,
                        text.replaceAll("[%_\\\\]", "?").replace('*', '%'));
            case "since", "until" ->
                where(
                        "createdAt " + (name.equals("since") ? ">= :" : "< :") + name,
                        name,
                        Times.isDuration(text) ? now.minus(Times.duration(text)) : Times.instant(text));
            case "refused" -> {
                if (!text.matches("true|false")) {
                    throw new InvalidValueException("must be true or false");
                }
                if (text.equals("true")) {
                    conditions
                            .append(" and (")
                            .append(disposition())
                            .append(
                                    " = 'REFUSED' or exists (select 1 from CallRow c where c.key.operation = o.id and c.outcome = 'refused'))");
                }
            }
            default -> {}
        }
    }

    private void addStatus(String text) {
        Optional<Status> status = Status.named(text);
        Optional<Disposition> disposition = Disposition.named(text);
        where(
                "status = :status",
                "status",
                status.or(() -> disposition.map(Disposition::status))
                        .orElseThrow(
                                () -> new InvalidValueException(
                                        "must be one of [waiting, executing, completed, no_effect, uncertain], or one of the kinds of no_effect: [failed, denied, expired, refused]")));
        if (status.isEmpty()) {
            where(
                    disposition() + " = :disposition",
                    "disposition",
                    disposition.orElseThrow().name());
        }
    }

    private static String disposition() {
        return Disposition.sql("cast(o.status as String)");
    }

    private void where(String condition, String parameter, Object value) {
        conditions.append(" and ").append(condition);
        values.put(parameter, value);
    }

    /** In HQL about the row {@code o}, each after an {@code and}. */
    String conditions(Map<String, Object> parameters) {
        parameters.putAll(values);
        return conditions.toString();
    }

    boolean opensRecords() {
        return given.containsKey("target") || given.containsKey("approver");
    }

    boolean accepts(Operation operation) {
        String approver = given.get("approver");
        String target = given.get("target");
        return (approver == null
                        || operation.record().answers().stream()
                                .anyMatch(answer -> answer.by().equalsIgnoreCase(approver)))
                && (target == null
                        || operation.sent().stream()
                                .anyMatch(call -> call.url()
                                        .filter(url -> fold(call.method().orElse("") + " " + url)
                                                .contains(fold(target)))
                                        .isPresent()));
    }

    private static String fold(String url) {
        return Percent.decode(url).toLowerCase(Locale.ROOT);
    }
}
