package dev.postern.builder.pack;

import dev.postern.spec.catalog.Message;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.value.Digest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Gets every message translated or none. What was answered before a failure stays in the cache for the next build. */
record MachineTranslations(Translator translator, TranslationCache cache) {
    private static final int PARALLEL = 4;
    private static final int TRIES = 3;
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    Digest policy() {
        return translator.policy();
    }

    /** Checked templates for every locale, by message id. */
    Map<String, Map<String, String>> of(List<Message> messages) {
        Map<String, Map<String, String>> translated = new ConcurrentHashMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(PARALLEL);
        try {
            CompletionService<Boolean> tasks = new ExecutorCompletionService<>(threads);
            for (Message message : messages) {
                Future<Boolean> unused = tasks.submit(() -> translated.put(message.id(), of(message)) == null);
            }
            long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
            for (int i = 0; i < messages.size(); i++) {
                Future<Boolean> done = tasks.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (done == null) {
                    throw failure(i + " of " + messages.size() + " messages were translated in "
                            + TIME_LIMIT.toMinutes() + " minutes; build again to go on from there");
                }
                done.get();
            }
            return translated;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("translation was interrupted");
        } finally {
            threads.shutdownNow();
        }
    }

    private Map<String, String> of(Message message) throws InterruptedException {
        Map<String, String> cached = cache.get(policy(), message.id());
        // An id covers only the English text, and another Assistant may have had more room for it.
        if (MessageTemplates.faults(cached, message).isEmpty()) {
            return cached;
        }
        List<String> corrections = List.of();
        Duration pause = Duration.ZERO;
        String reason = "";
        for (int attempt = 0; attempt < TRIES; attempt++) {
            Thread.sleep(pause.toMillis());
            try {
                Map<String, String> answer = translator.translate(message, corrections);
                corrections = MessageTemplates.faults(answer, message);
                if (corrections.isEmpty()) {
                    cache.put(policy(), message.id(), answer);
                    return answer;
                }
                pause = Duration.ZERO;
                reason = "in the model's answer, " + corrections.get(0);
            } catch (TranslationException e) {
                String fault = String.valueOf(e.getMessage());
                pause = e.pause().orElseThrow(() -> failure(message, ": " + fault));
                reason = fault;
            }
        }
        throw failure(message, " in " + TRIES + " tries: " + reason);
    }

    private static RejectedException failure(Message message, String reason) {
        return failure(Message.mention(message.template()) + " could not be translated" + reason
                + ". Build again, or translate it in this file");
    }

    private static RejectedException failure(String message) {
        return new RejectedException(new Finding("translation_failed", TranslationsFile.PATH, message));
    }
}
