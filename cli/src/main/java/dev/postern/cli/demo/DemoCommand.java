package dev.postern.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Show what Postern allows and refuses, on a temporary Space with a local stand-in for GitHub.",
        footer = "%nIt exits with 1 if a call does not behave as shown. With --json, it prints operations, and"
                + " with --keep also url, home and mcp.")
public final class DemoCommand extends Subcommand {
    @Option(
            names = "--keep",
            description = "Keep the Space running until Ctrl-C, and print an MCP configuration for your agent.")
    private boolean keep;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.note("Starting a throwaway Space: PostgreSQL, four services and a stand-in for api.github.com...");
        try (Stage stage = Stage.open()) {
            Runtime.getRuntime().addShutdownHook(new Thread(stage::close));
            Tour tour = new Tour(stage.venue(), console);
            ObjectNode report = StrictJson.object().set("operations", tour.run());
            if (!keep) {
                console.result(report, List.of("", "For a Space of your own, run `./postern up --detach`."));
                return true;
            }
            String home = stage.space().home().directory().toString();
            String url = stage.space().ports().url(Service.CONTROLLER).toString();
            List<String> lines =
                    new ArrayList<>(tour.mcp().after("", "The Space stays up at " + url + " until Ctrl-C."));
            lines.addAll(List.of(
                    "",
                    "Ask the agent to list or open issues in acme/rocket. Answer its requests in another terminal:",
                    "  export POSTERN_HOME=" + home,
                    "  ./postern request list " + Tour.TEAM,
                    "  ./postern request answer " + Tour.TEAM + " REQUEST_ID",
                    "  ./postern operation list " + Tour.TEAM));
            console.result(
                    report.put("url", url)
                            .put("home", home)
                            .<JsonNode>set("mcp", tour.mcp().toJson()),
                    lines);
            stage.space().supervise(new Console(false)::note);
            return true;
        }
    }
}
