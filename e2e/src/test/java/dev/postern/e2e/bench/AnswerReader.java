package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows one HTTP/1.1 answer as it arrives, and keeps only its start. A chunked one counts as whole after its head. */
final class AnswerReader {
    private static final int KEPT_BYTES = 4_096;
    private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: *(\\d+)\r\n");
    private static final Pattern PROBLEM = Pattern.compile("\"code\": ?\"([a-z-]+)\"");

    private final StringBuilder start = new StringBuilder();
    private long received;
    private long expected = Long.MAX_VALUE;

    /** Takes the next bytes, and says whether the answer is now whole. */
    boolean completes(ByteBuffer bytes) {
        received += bytes.remaining();
        start.append(ISO_8859_1.decode(bytes.limit(Math.min(bytes.limit(), KEPT_BYTES - start.length()))));
        int blankLine = start.indexOf("\r\n\r\n");
        if (expected == Long.MAX_VALUE && blankLine >= 0) {
            Matcher length = LENGTH.matcher(start);
            expected = blankLine + 4L + (length.find() ? Long.parseLong(length.group(1)) : 0);
        }
        return received >= expected;
    }

    /** Such as {@code 200} or {@code 429 queue-full}. Empty unless the answer is whole. */
    Optional<String> summary() {
        if (received < expected) {
            return Optional.empty();
        }
        String status = start.substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length());
        Matcher problem = PROBLEM.matcher(start);
        return Optional.of(problem.find() ? status + " " + problem.group(1) : status);
    }
}
