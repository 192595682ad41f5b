package dev.postern.e2e.bench;

import java.util.function.Supplier;

/**
 * Ordinary work that a flood must not disturb. {@code preparation} does what is not to be timed and returns the work,
 * which throws unless it is served.
 */
public record Probe(String name, Supplier<Runnable> preparation) {
    public void run() {
        preparation.get().run();
    }
}
