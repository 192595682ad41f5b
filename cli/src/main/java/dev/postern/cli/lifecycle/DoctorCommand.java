package dev.postern.cli.lifecycle;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.local.BuildTools;
import dev.postern.local.Ports;
import dev.postern.local.ScratchSandbox;
import dev.postern.local.Service;
import dev.postern.local.SpaceException;
import dev.postern.local.Supervisor;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

/** The checks that need the built program. While a tool is missing, {@code ./postern} reports in the same form. */
@Command(
        name = "doctor",
        description =
                "Check that this machine can run Postern, and say how to fix what is missing. It installs nothing.")
public final class DoctorCommand extends Subcommand {
    private final ArrayNode checks = StrictJson.array();
    private final List<String> lines = new ArrayList<>();

    @Override
    protected boolean run(Console console, Environment environment) {
        record("java", true, "version " + Runtime.version().feature());
        check(
                "sandbox",
                () -> ScratchSandbox.use(environment.home(), sandbox -> {
                    sandbox.coldStartCause().ifPresent(cause -> {
                        throw new SpaceException(cause);
                    });
                    return "bubblewrap confines Python " + String.join(", ", sandbox.pythons());
                }));
        check("uv", () -> BuildTools.describeUv(environment.home()));
        check("space", () -> space(environment));
        boolean ok = checks.valueStream().allMatch(check -> check.path("ok").asBoolean());
        ObjectNode report = StrictJson.object().put("ok", ok).set("checks", checks);
        console.result(report, lines);
        return ok;
    }

    private static String space(Environment environment) throws IOException {
        Optional<Supervisor> running = Supervisor.of(environment.home());
        if (running.isPresent()) {
            if (!running.get().outages().isEmpty()) {
                throw new SpaceException(String.join("\n", running.get().describeOutages()));
            }
            return (running.get().ready() ? "running at " : "starting at ")
                    + running.get().ports().url(Service.CONTROLLER);
        }
        environment.ports().avoidingOthers().all().forEach(Ports::requireFree);
        List<String> lines =
                new ArrayList<>(List.of("not running in " + environment.home().directory() + "; its ports are free"));
        lines.addAll(Supervisor.lastFailures(environment.home()));
        return String.join("\n", lines);
    }

    private void check(String name, Check check) {
        try {
            record(name, true, check.describe());
        } catch (IOException | RuntimeException e) {
            record(name, false, CommandException.of(e).problem().detail());
        }
    }

    private void record(String name, boolean ok, String detail) {
        checks.addObject().put("name", name).put("ok", ok).put("detail", detail);
        lines.addAll("%-5s %-11s %s"
                .formatted(ok ? "ok" : "FIX", name, detail.replace("\n", "\n" + " ".repeat(18)))
                .lines()
                .toList());
    }

    private interface Check {
        String describe() throws IOException;
    }
}
