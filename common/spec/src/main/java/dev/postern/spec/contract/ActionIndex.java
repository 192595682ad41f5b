package dev.postern.spec.contract;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ranks imported Actions for a few English words, by <a href="https://en.wikipedia.org/wiki/Okapi_BM25">BM25</a>. */
public final class ActionIndex {
    private static final int MAX_QUERY_WORDS = 32;
    private static final int DESCRIPTION_CHARACTERS = 300;
    private static final int MIN_PREFIX = 5;
    private static final double SATURATION = 1.2;
    private static final double LENGTH_WEIGHT = 0.75;
    private static final double SYNONYM_WEIGHT = 0.7;
    private static final Pattern WORD = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|\\p{N}+|\\p{Lo}");
    private static final Set<String> FILLERS = Set.of(
            "a am an and are as at be by for from i in into is it its of on or someone that the this to up we what which with"
                    .split(" "));

    /** Each first word may also be met by the others. These are common to most APIs. */
    private static final Map<String, List<String>> SYNONYMS = Stream.of(
                    "show get list",
                    "see get list",
                    "view get",
                    "read get",
                    "fetch get list",
                    "look get",
                    "find search list get",
                    "who list",
                    "all list",
                    "check get",
                    "open create",
                    "make create",
                    "new create",
                    "add create",
                    "post create",
                    "write create",
                    "start create",
                    "send create",
                    "create add",
                    "edit update",
                    "change update set",
                    "modify update",
                    "rename update",
                    "close update",
                    "set update create",
                    "ask request",
                    "bug issue",
                    "ticket issue",
                    "remove delete",
                    "delete remove",
                    "drop delete",
                    "take remove",
                    "stop cancel",
                    "repo repository",
                    "repository repo",
                    "org organization",
                    "organization org",
                    "pr pull request",
                    "my authenticated",
                    "me authenticated")
            .map(line -> words(line))
            .collect(toMap(words -> words.get(0), words -> words.subList(1, words.size())));

    private final List<String> ids = new ArrayList<>();
    private final List<Double> lengths = new ArrayList<>();
    private final SortedMap<String, Map<Integer, Double>> postings = new TreeMap<>();
    private final double meanLength;

    public ActionIndex(List<ActionContract> actions) {
        for (ActionContract action : actions) {
            ApiOperation operation = action.operation().orElseThrow();
            String description = operation.details().description();
            double length = add(action.description(), 1)
                    + add(action.id(), 0.7)
                    + add(operation.request().map(route -> route.path().shape()).orElse(""), 0.3);
            add(operation.group(), 0.3);
            add(description.substring(0, Math.min(description.length(), DESCRIPTION_CHARACTERS)), 0.1);
            ids.add(action.id());
            lengths.add(length);
        }
        this.meanLength =
                lengths.stream().mapToDouble(length -> length).average().orElse(1);
    }

    public int size() {
        return ids.size();
    }

    /** The score of each Action that has any of the words, by its id. */
    public SortedMap<String, Double> scores(String query) {
        SortedMap<String, Double> scores = new TreeMap<>();
        for (String word :
                words(query).stream().distinct().limit(MAX_QUERY_WORDS).toList()) {
            Map<Integer, Double> best = new HashMap<>();
            score(word, 1, best);
            if (word.length() >= MIN_PREFIX) {
                // So that "assign" meets "assignee", and "protect" meets "protection".
                postings.subMap(word, word + Character.MAX_VALUE)
                        .keySet()
                        .forEach(longer -> score(longer, SYNONYM_WEIGHT, best));
            }
            SYNONYMS.getOrDefault(word, List.of()).forEach(other -> score(other, SYNONYM_WEIGHT, best));
            best.forEach((action, score) -> scores.merge(ids.get(action), score, Double::sum));
        }
        return scores;
    }

    private void score(String word, double weight, Map<Integer, Double> best) {
        Map<Integer, Double> found = postings.getOrDefault(word, Map.of());
        double rarity = Math.log(1 + (ids.size() - found.size() + 0.5) / (found.size() + 0.5));
        found.forEach((action, count) -> best.merge(
                action,
                weight
                        * rarity
                        * count
                        / (count + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths.get(action) / meanLength)),
                Math::max));
    }

    /** Adds text to the Action that is next in {@link #ids}, and returns its weighted length. */
    private double add(String text, double weight) {
        List<String> words = words(text).stream().distinct().toList();
        words.forEach(word ->
                postings.computeIfAbsent(word, added -> new HashMap<>()).merge(ids.size(), weight, Double::sum));
        return weight * words.size();
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .filter(word -> !FILLERS.contains(word))
                .map(ActionIndex::stem)
                .toList();
    }

    /** Makes "label", "labels" and "labeled" one word. */
    private static String stem(String word) {
        return word.length() < 4
                ? word
                : word.replaceFirst("ies$", "y")
                        .replaceFirst("(?<=..[^s])s$", "")
                        .replaceFirst("(?<=...)(?:ing|ed|e)$", "")
                        .replaceFirst("(.)\\1$", "$1");
    }
}
