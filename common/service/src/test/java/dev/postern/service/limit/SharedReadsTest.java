package dev.postern.service.limit;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SharedReadsTest {
    private final SharedReads<String, String> reads = new SharedReads<>();
    private final List<UniEmitter<? super String>> begun = new ArrayList<>();

    @Test
    void read_neverTakesTheAnswerOfOneThatHadBegun() {
        CompletableFuture<String> first = ask("a");
        CompletableFuture<String> second = ask("a");
        CompletableFuture<String> third = ask("a");

        begun.get(0).complete("before the removal");
        assertThat(first).isCompletedWithValue("before the removal");
        assertThat(second).isNotDone();

        begun.get(1).complete("after it");
        assertThat(List.of(second, third)).allSatisfy(each -> assertThat(each).isCompletedWithValue("after it"));
        assertThat(begun).hasSize(2);
        assertThat(ask("a")).isNotDone();
        assertThat(begun).hasSize(3);
    }

    @Test
    void read_isUntouchedByAnotherKey_aFailure_orACallerWhoLeft() {
        CompletableFuture<String> failing = ask("a");
        ask("a").cancel(false);
        CompletableFuture<String> staying = ask("a");
        CompletableFuture<String> other = ask("b");

        begun.get(1).complete("b's");
        begun.get(0).fail(new IllegalStateException());
        begun.get(2).complete("a's");

        assertThat(other).isCompletedWithValue("b's");
        assertThat(failing).isCompletedExceptionally();
        assertThat(staying).isCompletedWithValue("a's");
    }

    private CompletableFuture<String> ask(String key) {
        return reads.read(key, () -> Uni.createFrom().emitter(begun::add)).subscribeAsCompletionStage();
    }
}
