package dev.postern.spec.call;

import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiPredicate;

/**
 * Finds secrets in hostile text by their hashes (Rabin-Karp). The text is hashed once, whatever their lengths. The time is linear
 * in the text. Unlike {@link String#indexOf} or an automaton, it is also the same for text that holds part of a secret
 * and text that holds none, so an Action cannot guess a value piece by piece with a stopwatch.
 */
final class SecretSearch {
    /** The text is taken in blocks, whose hashes stay in the processor's cache. */
    private static final int BLOCK = 2_048;

    // A hit is confirmed by comparison, so the base only has to keep collisions rare.
    private final long base = ThreadLocalRandom.current().nextLong() << 3 | 5;
    private final List<SameLength> groups;
    private final int longest;

    /** None of {@code secrets} may be empty. */
    SecretSearch(Collection<String> secrets) {
        groups = secrets.stream().distinct().collect(groupingBy(String::length)).values().stream()
                .map(SameLength::new)
                .toList();
        longest = secrets.stream().mapToInt(String::length).max().orElse(0);
    }

    boolean occursIn(char[] text) {
        return find(text, (start, end) -> true);
    }

    /** The positions that any occurrence covers, overlapping ones included. */
    BitSet coverage(char[] text) {
        BitSet covered = new BitSet(text.length);
        find(text, (start, end) -> {
            covered.set(start, end);
            return false;
        });
        return covered;
    }

    /** Removes differences of case, one code point at a time, so that positions stay as they were. */
    static char[] fold(String text) {
        char[] folded = text.toCharArray();
        for (int i = 0; i < folded.length; i++) {
            char c = folded[i];
            if (c < 0x80) {
                // Lowers A to Z without a branch, which mixed-case text would mispredict.
                folded[i] = (char) (c | ((('A' - 1 - c) & (c - 'Z' - 1)) >> 31 & 0x20));
            } else if (!Character.isLowSurrogate(c)) {
                Character.toChars(Character.toLowerCase(Character.toUpperCase(text.codePointAt(i))), folded, i);
            }
        }
        return folded;
    }

    static SecretSearch ofFolded(Collection<String> secrets) {
        return new SecretSearch(
                secrets.stream().map(secret -> new String(fold(secret))).toList());
    }

    /** Offers the start and end of each occurrence to {@code stop}, and says whether it ever answered true. */
    private boolean find(char[] text, BiPredicate<Integer, Integer> stop) {
        int step = Math.max(BLOCK, longest);
        long[] prefixes = new long[Math.min(text.length, step + longest) + 1];
        for (int from = 0; from < text.length; from += step) {
            int count = Math.min(text.length - from, step + longest - 1);
            hashPrefixes(text, from, count, prefixes);
            for (SameLength group : groups) {
                if (group.find(text, from, Math.min(step, count - group.length + 1), prefixes, stop)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Multiplies last, so that the final character reaches the top bits too. */
    private long hashPrefixes(char[] text, int from, int count, long[] prefixes) {
        long hash = 0;
        for (int i = 0; i < count; i++) {
            hash = (hash + text[from + i]) * base;
            prefixes[i + 1] = hash;
        }
        return hash;
    }

    private final class SameLength {
        private final int length;
        private final long leavingWeight;
        private final char[][] secrets;
        private final long[] hashes;
        /** A flag for each value of a hash's top bits, so that most positions cost a single test. */
        private final boolean[] possible = new boolean[1 << 10];

        SameLength(List<String> group) {
            length = group.get(0).length();
            secrets = group.stream().map(String::toCharArray).toArray(char[][]::new);
            long[] prefixes = new long[length + 1];
            hashes = Arrays.stream(secrets)
                    .mapToLong(secret -> hashPrefixes(secret, 0, length, prefixes))
                    .toArray();
            Arrays.stream(hashes).forEach(hash -> possible[(int) (hash >>> 54)] = true);
            long weight = 1;
            for (int i = 0; i < length; i++) {
                weight *= base;
            }
            leavingWeight = weight;
        }

        /** Tries {@code starts} positions from {@code from} on, which is where {@code prefixes} begins. */
        boolean find(char[] text, int from, int starts, long[] prefixes, BiPredicate<Integer, Integer> stop) {
            for (int i = 0; i < starts; i++) {
                long hash = prefixes[i + length] - prefixes[i] * leavingWeight;
                if (possible[(int) (hash >>> 54)]
                        && startsAt(text, from + i, hash)
                        && stop.test(from + i, from + i + length)) {
                    return true;
                }
            }
            return false;
        }

        private boolean startsAt(char[] text, int start, long hash) {
            for (int i = 0; i < hashes.length; i++) {
                if (hashes[i] == hash && Arrays.equals(secrets[i], 0, length, text, start, start + length)) {
                    return true;
                }
            }
            return false;
        }
    }
}
