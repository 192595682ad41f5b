package dev.postern.builder.dependency;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import java.util.regex.Pattern;

/** What a failed uv printed. A package may have written part of it, and it may name the operator's index. */
record UvFailure(String output) {
    private static final int MAX_SHOWN = 700;
    private static final Pattern MACHINE = Pattern.compile("error sending request|HTTP status|Request failed after"
            + "|could not be queried|lack of valid authentication|returned a 403|network timeout|error decoding response"
            + "|No space left|No interpreter found|Failed to (inspect|query) Python|unexpected argument");

    boolean isHashMismatch() {
        return output.contains("Hash mismatch");
    }

    /** The project's fault, unless the output shows that the index or this machine failed. */
    RuntimeException blame(String code, String file, String summary) {
        if (MACHINE.matcher(output).find()) {
            return new DependenciesUnavailableException("uv could not fetch the dependencies; check postern.builds."
                    + "index-url, ca-file and proxy, and that uv is 0.12 or newer. It said: " + shown());
        }
        return new RejectedException(new Finding(code, file, summary + ". uv said: " + shown()));
    }

    String shown() {
        String plain = output.replaceAll("https?://[^\\s`)]+", "the index")
                .replaceAll("[^!-~]+", " ")
                .strip();
        return plain.length() <= MAX_SHOWN ? plain : plain.substring(0, MAX_SHOWN) + "...";
    }
}
