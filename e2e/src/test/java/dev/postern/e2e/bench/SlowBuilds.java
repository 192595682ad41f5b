package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Collections.nCopies;

import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Ten uploads of a project that takes 18 s to import, just within the limit. A build can reach nothing that could hold
 * it, so the import waits for a child process, and ending that child lets the build go on.
 */
public final class SlowBuilds implements Flood {
    private static final int COUNT = 10;

    private final String marker = UUID.randomUUID().toString();
    private final ProcessHandle builder;
    private final Burst uploads;

    /** Returns once one of them is being imported. */
    public SlowBuilds(Space space, Team team) {
        builder = space.process(Service.CONTRACT).process().toHandle();
        byte[] upload = WorkingTeam.upload(team, Stage.TRIVIAL.action("slow", """
                import subprocess
                import sys
                from typing import TypedDict

                from shimpz import action

                subprocess.run([sys.executable, "-S", "-c", "import time; time.sleep(18)", "%s"], check=False)


                class Said(TypedDict):
                    text: str


                @action(description="Be slow to import.")
                async def run(text: str) -> Said:
                    return {"text": text}
                """.formatted(marker)));
        uploads = Burst.once(team, nCopies(COUNT, upload));
        Eventually.get(this::sleepers, found -> !found.isEmpty() || !uploads.isRunning());
    }

    /** The answers so far. */
    public Map<String, Integer> answers() {
        return uploads.answers();
    }

    @Override
    public boolean isRunning() {
        return uploads.isRunning();
    }

    @Override
    public Map<String, Integer> finish() {
        Eventually.get(
                () -> {
                    sleepers().forEach(ProcessHandle::destroyForcibly);
                    return uploads.isRunning();
                },
                running -> !running);
        return uploads.finish();
    }

    /** Hanging up would leave the builds in the queue, so this waits for them too. */
    @Override
    public void close() {
        finish();
    }

    private List<ProcessHandle> sleepers() {
        return builder.descendants().filter(this::isSleeper).toList();
    }

    private boolean isSleeper(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"), ISO_8859_1)
                    .contains(marker);
        } catch (IOException ended) {
            return false;
        }
    }
}
