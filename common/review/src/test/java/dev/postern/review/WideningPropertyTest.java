package dev.postern.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Pins;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.value.TeamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a review calls a widening, against what enforcement admits for every path over a small alphabet. */
class WideningPropertyTest {
    private static final List<String> PARTS = List.of("a", "b", "{x}", "{y}");
    private static final List<String> PATHS = Stream.of("a", "b", "c", "d")
            .flatMap(first -> Stream.of("", "/a", "/b", "/c", "/d").map(second -> "/" + first + second))
            .flatMap(start ->
                    Stream.of("", "/a", "/b", "/c", "/a/c", "/c/b", "/c/c/c").map(rest -> start + rest))
            .distinct()
            .toList();

    private final Random random = new Random(18);
    private final Admitted base = UpgradeTest.installed();

    @Test
    void noWidening_meansNothingNewIsAdmitted_andAWideningNearlyAlwaysHasAWitness() {
        int calm = 0;
        int widenings = 0;
        int witnessed = 0;
        for (int round = 0; round < 600; round++) {
            List<String> own = routes();
            List<String> others = routes();
            Pins pins = pins(own);
            Terms before = terms(own, others, pins);
            Terms after = switch (random.nextInt(4)) {
                case 0 -> terms(routes(), others, pins);
                case 1 -> terms(own, routes(), pins);
                case 2 -> terms(own.subList(0, 1), others, pins);
                default -> terms(own, others, pins(own));
            };
            Set<String> gained = admitted(after);
            gained.removeAll(admitted(before));

            if (new Plan(Optional.of(before), after).widens()) {
                widenings++;
                witnessed += gained.isEmpty() ? 0 : 1;
            } else {
                calm++;
                assertThat(gained)
                        .as(
                                "from %s beside %s under %s to %s",
                                own, others, pins, after.artifact().policy().routesOf("read"))
                        .isEmpty();
            }
        }
        assertThat(calm).isGreaterThan(200);
        assertThat(widenings).isGreaterThan(150);
        assertThat(witnessed).isGreaterThan(widenings * 3 / 4);
    }

    private static Set<String> admitted(Terms terms) {
        Policy policy = terms.artifact().policy();
        CallPolicy enforced = new CallPolicy(
                policy,
                policy.contract().action("read").orElseThrow(),
                new AttemptContext(
                        new TeamId("team"),
                        terms.artifact().digest(),
                        "read",
                        "operation",
                        true,
                        terms.narrowing(),
                        List.of("key")));
        return PATHS.stream()
                .filter(path ->
                        enforced.decide(FetchFrame.of("GET", "https://api.example.com" + path, List.of(), new byte[0]))
                                instanceof Verdict.Admitted)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Terms terms(List<String> own, List<String> others, Pins pins) {
        RouteTable table = new RouteTable(Map.of("read", parse(own)), parse(others));
        Policy policy = new Policy(base.policy().manifest(), base.policy().contract(), Optional.of(table));
        return new Terms(
                new Admitted(base.digest(), policy, base.pack(), base.build()),
                new Narrowing(Optional.empty(), false, List.of(), pins));
    }

    private static List<ActionRoute> parse(List<String> paths) {
        return paths.stream()
                .map(path -> ActionRoute.parse("GET " + path, List.of("api.example.com")))
                .toList();
    }

    private List<String> routes() {
        return Stream.generate(() -> {
                    List<String> parts = new ArrayList<>(PARTS);
                    Collections.shuffle(parts, random);
                    return "/" + String.join("/", parts.subList(0, 1 + random.nextInt(2)))
                            + (random.nextInt(5) == 0 ? "/{rest+}" : "");
                })
                .limit(1 + random.nextInt(3))
                .toList();
    }

    /** An install takes only pins that name a parameter. */
    private Pins pins(List<String> routes) {
        return Pins.parse(Stream.of("x=a", "x=c", "y=b")
                .filter(pin -> random.nextInt(3) == 0 && routes.toString().contains("{" + pin.charAt(0) + "}"))
                .toList());
    }
}
