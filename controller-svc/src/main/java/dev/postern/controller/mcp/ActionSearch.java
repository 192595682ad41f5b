package dev.postern.controller.mcp;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.postern.controller.install.Install;
import dev.postern.spec.contract.ActionIndex;
import dev.postern.spec.value.Digest;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Searches imported Assistants. An index is made for each artifact when it is first searched. */
@Singleton
final class ActionSearch {
    private static final int CACHED_ACTIONS = 30_000;

    private final Cache<Digest, ActionIndex> indexes = Caffeine.newBuilder()
            .maximumWeight(CACHED_ACTIONS)
            .<Digest, ActionIndex>weigher((digest, index) -> index.size())
            .build();

    /** The best match first. */
    Stream<SearchedActions.Found> find(List<Install> installs, String query) {
        return installs.stream()
                .flatMap(install -> indexOf(install).scores(query).entrySet().stream()
                        .flatMap(hit -> install
                                .action(hit.getKey())
                                .map(action -> Map.entry(new SearchedActions.Found(install, action), hit.getValue()))
                                .stream()))
                .sorted(Map.Entry.<SearchedActions.Found, Double>comparingByValue()
                        .reversed())
                .map(Map.Entry::getKey);
    }

    private ActionIndex indexOf(Install install) {
        // Not made within the cache, which would hold up whoever wants a neighbouring key.
        ActionIndex index = indexes.getIfPresent(install.digest());
        if (index == null) {
            index = new ActionIndex(install.policy().contract().actions());
            indexes.put(install.digest(), index);
        }
        return index;
    }
}
