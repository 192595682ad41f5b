package dev.postern.controller.journal;

import dev.postern.controller.team.CallerStanding;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import io.vertx.sqlclient.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The Captain's decisions about an operation, as they stood in the commit that recorded one of its calls.
 *
 * @param token the hash that the caller's token now has; absent if there is no such token
 * @param installed the version of the Assistant that is installed, if any
 * @param credentialHits how often each of the Assistant's credentials has been found in its output
 */
public record Standing(
        Optional<Digest> token,
        Optional<Digest> installed,
        Narrowing narrowing,
        CallerStanding caller,
        Map<String, Integer> credentialHits) {

    static Standing fromColumns(Row row) {
        Map<String, Integer> hits = new HashMap<>();
        text(row, "hits")
                .ifPresent(json -> StrictJson.parse(json).forEachEntry((key, count) -> hits.put(key, count.asInt())));
        return new Standing(
                text(row, "hash").map(hex -> new Digest("sha256:" + hex)),
                text(row, "digest").map(Digest::new),
                text(row, "narrowing")
                        .map(StrictJson::parse)
                        .map(Narrowing::fromJson)
                        .orElse(Narrowing.NONE),
                CallerStanding.fromColumns(row),
                hits);
    }

    private static Optional<String> text(Row row, String column) {
        return Optional.ofNullable(row.getString(column));
    }
}
