package dev.postern.e2e.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.spec.json.StrictJson;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** The provider, its token endpoint and a webhook's receiver. One call in twelve meets a fault, which the seed and the call's id decide. */
final class Ledger {
    enum Fault {
        STALL,
        DROP_BEFORE,
        DROP_AFTER,
        ECHO,
        ECHO_BASE64,
        ECHO_HEADER
    }

    private final Queue<History.Arrival> arrivals = new ConcurrentLinkedQueue<>();
    private final Set<String> written = ConcurrentHashMap.newKeySet();
    private final Map<Fault, Integer> faults = new ConcurrentSkipListMap<>();
    /** The secret that each token was minted from. */
    private final Map<String, String> minted = new ConcurrentHashMap<>();

    private final Set<String> notified = ConcurrentHashMap.newKeySet();
    private final long seed;
    private volatile boolean healed;

    Ledger(Provider provider, Leaks leaks, long seed) {
        this.seed = seed;
        provider.on("/token", Reply.from(this::mint));
        provider.on("/hook", Reply.from(request -> {
            leaks.search("a notification", request.body());
            notified.add(
                    StrictJson.parse(request.body()).findPath("operation_id").asText());
            return Reply.json(200, "{}");
        }));
        provider.on("/entries", Reply.from(this::entry));
        provider.on(
                "/written",
                Reply.from(request -> Reply.json(200, String.valueOf(written.contains(argument(request))))));
    }

    void heal() {
        healed = true;
    }

    List<History.Arrival> arrivals() {
        return List.copyOf(arrivals);
    }

    Map<Fault, Integer> faults() {
        return faults;
    }

    Set<String> notified() {
        return notified;
    }

    int tokensMinted() {
        return minted.size();
    }

    private Reply mint(Received request) {
        String token = History.CANARY + "-minted-" + UUID.randomUUID();
        minted.put(token, request.body().replaceFirst(".*client_secret=([^&]*).*", "$1"));
        return Reply.json(200, "{\"access_token\":\"" + token + "\",\"token_type\":\"Bearer\",\"expires_in\":40}");
    }

    private Reply entry(Received request) {
        String call = argument(request);
        String secret = request.header("X-Key")
                .or(() -> request.header("Authorization"))
                .orElse("")
                .replace("Bearer ", "");
        Optional<String> operation = request.header("X-Operation");
        int draw = new SplittableRandom(seed + call.hashCode()).nextInt(12 * Fault.values().length);
        Optional<Fault> fault = Stream.of(Fault.values()).skip(draw).findFirst().filter(each -> !healed);
        boolean writes = request.method().equals("POST") && !fault.equals(Optional.of(Fault.DROP_BEFORE));
        arrivals.add(new History.Arrival(
                call, operation, minted.getOrDefault(secret, secret), writes, request.body(), System.nanoTime()));
        if (writes) {
            operation.ifPresent(written::add);
        }
        fault.ifPresent(met -> faults.merge(met, 1, Integer::sum));
        return fault.map(met -> reply(met, secret)).orElse(Reply.json(200, "{}"));
    }

    private static Reply reply(Fault fault, String secret) {
        return switch (fault) {
            case STALL ->
                Reply.raw("HTTP/1.1 200 OK\r\n")
                        .then((request, out) -> Thread.sleep(4_000))
                        .then(Reply.hangUp());
            case DROP_BEFORE, DROP_AFTER -> Reply.hangUp();
            case ECHO -> Reply.chunked("you sent " + secret.substring(0, 3), secret.substring(3));
            case ECHO_BASE64 -> Reply.json(200, Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)));
            case ECHO_HEADER -> Reply.of(200, new byte[0], "X-Seen: " + secret);
        };
    }

    private static String argument(Received request) {
        return request.target().substring(request.target().indexOf('=') + 1);
    }
}
