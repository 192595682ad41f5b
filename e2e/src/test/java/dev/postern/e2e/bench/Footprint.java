package dev.postern.e2e.bench;

import dev.postern.local.Home;
import dev.postern.local.Installation;
import dev.postern.local.LocalSpace;
import dev.postern.local.Ports;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Prints each service's size, time to health and idle memory, native beside JVM. Run by {@code ./postern footprint}. */
final class Footprint {
    private static final int STARTS = 3;
    private static final int IDLE_MILLIS = 2_000;
    private static final double MIB = 1 << 20;

    private record Start(double millis, double residentMib, double privateMib) {}

    private record Figures(double sizeMib, Start median) {}

    @Test
    void measure() throws IOException, InterruptedException {
        Path root = Installation.current().root();
        List<Figures> jvm = figures(new Installation(root, List.of()));
        List<Figures> compiled = figures(new Installation(root, List.of(Service.values())));
        StringBuilder table = new StringBuilder("""
                | Service | Form | Size | Start | Resident memory | Private memory |
                |---|---|---|---|---|---|
                """);
        int row = 0;
        for (Service service : Service.values()) {
            table.append(line(service.module(), "JVM", jvm.get(row))).append(line("", "native", compiled.get(row++)));
        }
        System.out.print(table);
    }

    private static String line(String service, String form, Figures figures) {
        Start start = figures.median();
        return "| %s | %s | %.0f MiB | %.0f ms | %.0f MiB | %.0f MiB |%n"
                .formatted(service, form, figures.sizeMib(), start.millis(), start.residentMib(), start.privateMib());
    }

    private static List<Figures> figures(Installation installation) throws IOException, InterruptedException {
        Home home = new Home(Files.createTempDirectory("postern-footprint-"));
        List<Figures> figures = new ArrayList<>();
        try (LocalSpace space = LocalSpace.start(installation, home, Ports.free(), List.of())) {
            for (Service service : Service.values()) {
                start(space, service); // Migrates the schema and fills the page cache.
                List<Start> starts = new ArrayList<>();
                while (starts.size() < STARTS) {
                    starts.add(start(space, service));
                }
                figures.add(new Figures(
                        size(installation, service),
                        new Start(
                                median(starts, Start::millis),
                                median(starts, Start::residentMib),
                                median(starts, Start::privateMib))));
            }
        } finally {
            PrivateFiles.delete(home.directory());
        }
        return figures;
    }

    private static Start start(LocalSpace space, Service service) throws IOException, InterruptedException {
        long begun = System.nanoTime();
        try (ServiceProcess process = space.launch(service, Map.of())) {
            while (process.process().isAlive() && !process.isHealthy()) {
                Thread.sleep(5);
            }
            double millis = (System.nanoTime() - begun) / 1e6;
            process.awaitHealthy();
            Thread.sleep(IDLE_MILLIS);
            String status =
                    Files.readString(Path.of("/proc/" + process.process().pid() + "/status"));
            return new Start(millis, mebibytes(status, "VmRSS"), mebibytes(status, "RssAnon"));
        }
    }

    private static double mebibytes(String status, String field) {
        return Double.parseDouble(status.replaceFirst("(?s).*" + field + ":\\s*(\\d+).*", "$1")) / 1024;
    }

    private static double size(Installation installation, Service service) throws IOException {
        Path target = installation.root().resolve(service.module()).resolve("target");
        try (Stream<Path> files = installation.nativeServices().isEmpty()
                ? Files.walk(target.resolve("quarkus-app"))
                : Files.list(target).filter(file -> file.toString().matches(".*(-runner|\\.so)"))) {
            return files.filter(Files::isRegularFile)
                            .mapToLong(file -> file.toFile().length())
                            .sum()
                    / MIB;
        }
    }

    private static double median(List<Start> starts, ToDoubleFunction<Start> figure) {
        return starts.stream().mapToDouble(figure).sorted().toArray()[STARTS / 2];
    }
}
