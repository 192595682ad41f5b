package dev.postern.e2e.chaos;

import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The memory, threads and descriptors of each service's oldest replica, over the second half of a run. */
final class Usage {
    private static final List<String> MEASURES = List.of("MiB", "threads", "descriptors");
    /** Fewer say nothing about a trend. */
    private static final int MIN_SAMPLES = 40;

    private final Map<Service, List<long[]>> samples = new EnumMap<>(Service.class);

    void sample(Replicas replicas) throws IOException {
        for (Service service : Service.values()) {
            Path process =
                    Path.of("/proc/" + replicas.of(service).get(0).process().pid());
            long kib = Long.parseLong(
                    Files.readString(process.resolve("status")).replaceFirst("(?s).*RssAnon:\\s*(\\d+).*", "$1"));
            samples.computeIfAbsent(service, first -> new ArrayList<>()).add(new long[] {
                kib >> 10,
                process.resolve("task").toFile().list().length,
                process.resolve("fd").toFile().list().length
            });
        }
    }

    /** Prints the medians of the third and the last quarter, and returns those that rose by over a tenth and by over ten. */
    List<String> report() {
        List<String> grown = new ArrayList<>();
        samples.forEach((service, all) -> {
            for (int measure = 0; measure < MEASURES.size() && all.size() >= MIN_SAMPLES; measure++) {
                long before = median(all.subList(0, all.size() / 2), measure);
                long after = median(all.subList(all.size() / 2, all.size()), measure);
                String line = "%s: %d, then %d %s".formatted(service.module(), before, after, MEASURES.get(measure));
                System.out.println(line);
                if (after - before > Math.max(10, before / 10)) {
                    grown.add(line);
                }
            }
        });
        return grown;
    }

    private static long median(List<long[]> part, int measure) {
        return part.stream().mapToLong(sample -> sample[measure]).sorted().toArray()[part.size() / 2];
    }
}
