package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A call to a wrapped Node server, beside the same server with no sandbox: started for the call, and kept running. */
record WrapBench(Stage stage, Nginx nginx, Path directory) {
    private static final int CALLS = 21;
    /** Long enough for the next server to have started, as it would while a model thinks. */
    private static final Duration PAUSE = Duration.ofSeconds(4);

    void print() throws Exception {
        Team team = stage.teams(1).get(0);
        Imports imports = new Imports(team, directory);
        imports.wrap(
                "wrapped",
                "npm:@notionhq/notion-mcp-server@2.5.2",
                "--host",
                Nginx.HOST,
                "--secret",
                "NOTION_TOKEN",
                "--env",
                "BASE_URL=https://" + Nginx.HOST);
        imports.install("wrapped", Nginx.KEY);
        byte[] request = Wire.request(
                "POST", team.path("/assistants/wrapped/actions/api-get-self"), team.brainToken(), "{\"input\":{}}");
        long[][] nanos = new long[3][CALLS];
        try (Wire wire = new Wire(team.controller().getPort());
                Plain kept = new Plain(nginx)) {
            wire.send(request, "Marker");
            for (int call = 0; call < CALLS; call++) {
                Thread.sleep(PAUSE.toMillis());
                nanos[2][call] = time(kept::call);
                nanos[1][call] = time(() -> {
                    try (Plain fresh = new Plain(nginx)) {
                        fresh.call();
                    }
                });
                nanos[0][call] = time(() -> wire.send(request, "Marker"));
            }
            Thread.sleep(PAUSE.toMillis());
            double[] p50 = Stream.of(nanos)
                    .mapToDouble(each -> LongStream.of(each).sorted().toArray()[CALLS / 2] / 1e6)
                    .toArray();
            long waiting = stage.services()
                    .get(Service.CONTROLLER.id())
                    .descendants()
                    .filter(process -> String.join(
                                    " ", process.info().arguments().orElse(new String[0]))
                            .matches("(?s).*/opt/shimpz/(\\.shimpz/relay|runtime/packages).*"))
                    .mapToLong(WrapBench::residentMib)
                    .sum();
            System.out.printf(
                    "| Wrapped Node server, paced | Postern | %.1f | | | | %d MiB while it waits | 1/%.1f of the p50 |%n",
                    p50[0], waiting, p50[1] / p50[0]);
            System.out.printf(
                    "| | started for the call | %.1f | | | | | |%n| | kept running | %.1f | | | | %d MiB | |%n",
                    p50[1], p50[2], residentMib(kept.process.toHandle()));
        }
    }

    private static long time(Load.Call call) throws Exception {
        long start = System.nanoTime();
        call.make();
        return System.nanoTime() - start;
    }

    private static long residentMib(ProcessHandle process) {
        return Unchecked.get(() -> Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
                .sum();
    }

    /** The server as people run it today. It reaches the provider through nginx on loopback. */
    private static final class Plain implements AutoCloseable {
        private final Process process;

        Plain(Nginx nginx) throws IOException {
            ProcessBuilder builder = new ProcessBuilder(System.getenv("POSTERN_NODE_SERVER"))
                    .redirectError(ProcessBuilder.Redirect.DISCARD);
            builder.environment().keySet().retainAll(List.of("PATH"));
            builder.environment().putAll(Map.of("NOTION_TOKEN", Nginx.KEY, "BASE_URL", nginx.proxyUrl()));
            process = builder.start();
            ask(
                    "'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'bench','version':'1'}}");
        }

        void call() throws IOException {
            assertThat(ask("'method':'tools/call','params':{'name':'API-get-self','arguments':{}}"))
                    .contains("Marker");
        }

        private String ask(String members) throws IOException {
            process.getOutputStream()
                    .write(("{'jsonrpc':'2.0','id':1," + members + "}\n")
                            .replace('\'', '"')
                            .getBytes(UTF_8));
            process.getOutputStream().flush();
            return process.inputReader(UTF_8).readLine();
        }

        @Override
        public void close() {
            process.destroyForcibly();
        }
    }
}
