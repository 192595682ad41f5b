package dev.postern.spec.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SecretSearchTest {
    /** The text has two letters and spans several blocks, so that occurrences overlap each other and the blocks' edges. */
    @Property(tries = 200)
    void coverage_isWhatComparingAtEveryPositionGives(@ForAll long seed) {
        Random random = new Random(seed);
        String text = random.ints(1 + random.nextInt(9_000), 'a', 'c')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        List<String> secrets = IntStream.of(12, 40, 3_000)
                .mapToObj(longest -> {
                    int start = random.nextInt(text.length());
                    return text.substring(start, Math.min(text.length(), start + 1 + random.nextInt(longest)));
                })
                .toList();
        BitSet expected = new BitSet();
        for (String secret : secrets) {
            IntStream.range(0, text.length())
                    .filter(at -> text.startsWith(secret, at))
                    .forEach(at -> expected.set(at, at + secret.length()));
        }
        assertThat(new SecretSearch(secrets).coverage(text.toCharArray())).isEqualTo(expected);
        assertThat(new SecretSearch(List.of(text + "a", "c")).occursIn(text.toCharArray()))
                .isFalse();
    }
}
