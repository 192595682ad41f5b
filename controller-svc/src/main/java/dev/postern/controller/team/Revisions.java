package dev.postern.controller.team;

import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import java.util.List;
import java.util.Optional;

/** A revision names a state that someone has seen, so that a change which was decided on an older one can be refused. */
public final class Revisions {
    private Revisions() {}

    public static String of(String... state) {
        return Digest.of(StrictJson.write(StrictJson.strings(List.of(state))))
                .hex()
                .substring(0, 32);
    }

    /** {@code change} completes the sentence "... after you saw it". */
    public static void require(Optional<String> expected, String actual, String code, String change) {
        if (!expected.orElse(actual).equals(actual)) {
            throw new ProblemException(
                    409, code, change + " after you saw it, so nothing was changed. Look at it again, then decide.");
        }
    }
}
