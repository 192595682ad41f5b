package dev.postern.spec.text;

import static java.util.Objects.requireNonNull;

import dev.postern.spec.value.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Durations and times as people write them. A fault is an {@link InvalidValueException} that follows the value's name. */
public final class Times {
    private static final Pattern DURATION =
            Pattern.compile("([0-9]{0,7}) *(s|sec|second|m|min|minute|h|hour|d|day|w|week)s?");
    private static final Map<Character, Long> SECONDS =
            Map.of('s', 1L, 'm', 60L, 'h', 3_600L, 'd', 86_400L, 'w', 604_800L);
    private static final Duration LONGEST = Duration.ofDays(366);

    private Times() {}

    /** Reads {@code 90s}, {@code 15m}, {@code 8h}, {@code 7d} or {@code 2 weeks}. */
    public static Duration duration(String text) {
        Matcher found = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
        Duration duration = found.matches() && !found.group().endsWith("ms")
                ? Duration.ofSeconds((found.group(1).isEmpty() ? 1 : Long.parseLong(found.group(1)))
                        * requireNonNull(SECONDS.get(found.group(2).charAt(0))))
                : Duration.ZERO;
        if (duration.isZero() || duration.compareTo(LONGEST) > 0) {
            throw new InvalidValueException("must be a duration from 1s to 366d, such as 15m, 8h or 7d");
        }
        return duration;
    }

    /** In the largest unit that divides it. */
    public static String text(Duration duration) {
        long seconds = duration.toSeconds();
        return Stream.of('d', 'h', 'm', 's')
                .filter(unit -> seconds % requireNonNull(SECONDS.get(unit)) == 0)
                .findFirst()
                .map(unit -> seconds / requireNonNull(SECONDS.get(unit)) + unit.toString())
                .orElseThrow();
    }

    public static boolean isDuration(String text) {
        return DURATION.matcher(text.strip().toLowerCase(Locale.ROOT)).matches();
    }

    /** Reads an ISO 8601 date, or a date and time. Without an offset it is in UTC. */
    public static Instant instant(String text) {
        String iso = text.strip().toUpperCase(Locale.ROOT).replace(' ', 'T');
        try {
            if (iso.matches("[0-9]{4}-.*")) {
                String timed = iso.contains("T") ? iso : iso + "T00:00";
                return OffsetDateTime.parse(timed.matches(".*T.*[Z+-].*") ? timed : timed + "Z")
                        .toInstant()
                        .truncatedTo(ChronoUnit.SECONDS);
            }
        } catch (DateTimeParseException e) {
            // Its message quotes the text.
        }
        throw new InvalidValueException("must be a time such as 2027-01-31 or 2027-01-31T17:00+01:00");
    }
}
