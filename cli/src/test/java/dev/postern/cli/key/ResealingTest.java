package dev.postern.cli.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.api.KeyUseView;
import dev.postern.api.ResealingView;
import dev.postern.api.Views;
import dev.postern.spec.json.MalformedJsonException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResealingTest {
    private static final ResealingView CLEAN = report("k2", "k2");
    private static final ResealingView STALE = report("k2", "k1");

    private final List<String> progress = new ArrayList<>();

    /** A pass in which the controller has no record, and credential-svc has seven under {@code sealing}. */
    static ResealingView report(String active, String sealing) {
        return new ResealingView(new KeyUseView(active, Map.of()), new KeyUseView(active, Map.of(sealing, 7L)));
    }

    @Test
    void untilSettled_lateWriteAfterACleanPass_needsTwoCleanPassesAgain() throws Exception {
        Iterator<ResealingView> passes =
                List.of(STALE, CLEAN, STALE, CLEAN, CLEAN).iterator();

        assertThat(settle(passes).underOldKeys()).isZero();
        assertThat(passes).isExhausted();
        assertThat(progress).contains("Records still under an old key: 7");
    }

    @Test
    void untilSettled_replicasWithDifferentActiveKeys_fails() {
        assertThatThrownBy(() -> settle(List.of(CLEAN, report("k1", "k1")).iterator()))
                .hasMessageContaining("every replica");
    }

    @Test
    void report_withoutAService_isNotTakenForClean() {
        assertThatThrownBy(() -> Views.read(CLEAN.toJson().without("credential"), ResealingView.class))
                .isInstanceOf(MalformedJsonException.class);
    }

    private Usage settle(Iterator<ResealingView> passes) throws InterruptedException {
        return new Resealing(passes::next, progress::add, Duration.ZERO).untilSettled();
    }
}
