package dev.postern.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CallView;
import dev.postern.api.NewTeamView;
import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.api.ReviewView;
import dev.postern.api.RuleChangeView;
import dev.postern.api.RuleView;
import dev.postern.api.Views;
import dev.postern.cli.CommandException;
import dev.postern.cli.assistant.ReviewText;
import dev.postern.cli.client.OperationClient;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.ProblemText;
import dev.postern.cli.demo.StandInGitHub.Received;
import dev.postern.cli.importer.ImportAssistantCommand;
import dev.postern.cli.request.RequestText;
import dev.postern.cli.token.McpConfiguration;
import dev.postern.local.Installation;
import dev.postern.local.PrivateFiles;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The demo's scenes. Each is a real call, and ends the demo unless both the answer and the provider bear it out. */
final class Tour {
    static final TeamId TEAM = new TeamId("demo");

    /** Loopback, and the dead tunnel devices that some kernels put in every network namespace. */
    private static final String UNCONNECTED = "lo|(tunl|sit|gre|gretap|erspan|ip_vti|ip6_vti|ip6tnl|ip6gre)0";

    private final Venue venue;
    private final Console console;
    private final SpaceClient captain;
    private final OperationClient brain;
    private final McpConfiguration mcp;
    private final ArrayNode operations = StrictJson.array();

    Tour(Venue venue, Console console) throws InterruptedException {
        this.venue = venue;
        this.console = console;
        URI url = venue.url();
        NewTeamView team = new SpaceClient(url, venue.operatorToken()).createTeam(TEAM);
        captain = new SpaceClient(url, new Secret(team.captainToken()));
        Secret brainToken = new Secret(team.brainToken());
        brain = new SpaceClient(url, brainToken).operations(TEAM);
        mcp = new McpConfiguration(captain.access(TEAM).mcpUrl(), brainToken);
    }

    McpConfiguration mcp() {
        return mcp;
    }

    /** Returns every operation as the Brain saw it. */
    ArrayNode run() throws IOException, InterruptedException {
        importedApi();
        scene("2. The Captain reviews an Assistant that is written in Python, installs it and stores its token.");
        ReviewText.lines(install(example("github"), "github-token")).forEach(this::say);
        admittedCall();
        approvedWrite();
        install(example("snoop"), "github-token");
        refusedCall();
        echoedSecret();
        fruitlessSearch();
        rulesAtWork();
        return operations;
    }

    /** After {@link #run}: lists the issues again, and shows nothing. */
    void quietCall() throws InterruptedException {
        listed(brain.invoke("github", "list-issues", openIssues(), Optional.empty())
                .result()
                .orElseThrow());
    }

    private void importedApi() throws IOException, InterruptedException {
        scene("1. The Captain imports an API from its OpenAPI document, and an agent calls it. Nobody wrote any code.");
        Path project = Files.createTempDirectory("postern-import-");
        try {
            ImportAssistantCommand.withDefaults(example("issues.openapi.yaml"), project, "issues");
            ReviewText.lines(install(project, ApiSettings.CREDENTIAL)).forEach(this::say);
        } finally {
            PrivateFiles.delete(project);
        }
        JsonNode issues = invoke(
                        "issues",
                        "list-issues",
                        openIssues().set(ApiOperation.FIELDS, StrictJson.strings(List.of("number", "title"))),
                        List.of("answered"))
                .path("body");
        expect(issues.findValuesAsText("title").equals(venue.github().titlesNewestFirst()), "the provider's issues");
        row("Result", issues.toString());
        providerSaw("GET /repos/acme/rocket/issues");
    }

    private static Path example(String name) {
        return Installation.current().root().resolve("examples").resolve(name);
    }

    private ReviewView install(Path project, String secret) throws InterruptedException {
        ReviewView review = captain.upload(TEAM, SourcePackage.collect(project));
        captain.install(TEAM, captain.plan(TEAM, review, Narrowing.Change.CARRY_OVER));
        captain.setSecret(TEAM, review.assistant().id(), secret, venue.github().token());
        return review;
    }

    private void admittedCall() throws InterruptedException {
        scene("3. An agent lists issues. Postern adds the token, outside the sandbox.");
        JsonNode issues = listed(invoke("github", "list-issues", openIssues(), List.of("answered")));
        issues.forEach(issue -> row(
                "Result", "#" + issue.path("number") + " " + issue.path("title").asText()));
        providerSaw("GET /repos/acme/rocket/issues");
    }

    private static ObjectNode openIssues() {
        return StrictJson.object()
                .put("owner", "acme")
                .put("repo", "rocket")
                .put("state", "open")
                .put("page", 1);
    }

    private JsonNode listed(JsonNode result) {
        JsonNode issues = result.path("issues");
        expect(issues.findValuesAsText("title").equals(venue.github().titlesNewestFirst()), "the provider's issues");
        return issues;
    }

    private void approvedWrite() throws InterruptedException {
        scene("4. The agent opens an issue. That is a write, so it waits for the Captain.");
        ObjectNode input = StrictJson.object()
                .put("owner", "acme")
                .put("repo", "rocket")
                .put("title", "Add a parachute")
                .put("body", "For the way down.");
        OperationView waiting = brain.invoke("github", "create-issue", input, Optional.empty());
        expect(waiting.status().equals("waiting"), "the write to wait");
        row("Agent", "is told that the call waits");
        refusedSelfApproval(waiting.request().orElseThrow());
        providerSaw();

        RequestView request =
                captain.operations(TEAM).request(waiting.request().orElseThrow().id());
        expect(request.input().equals(input), "the Captain to be shown the agent's input");
        row("Captain", "reads the request, and approves:");
        RequestText.details(request).forEach(line -> row("", line));
        captain.operations(TEAM).answer(request, BooleanNode.TRUE);
        JsonNode result = result(brain.read(waiting.operationId(), Duration.ZERO), List.of("answered"));
        expect(
                venue.github()
                        .titlesNewestFirst()
                        .get(0)
                        .equals(input.path("title").asText()),
                "the new issue");
        row("Result", result.path("url").asText());
        providerSaw("POST /repos/acme/rocket/issues");
    }

    private void refusedSelfApproval(RequestView request) throws InterruptedException {
        long status = 200;
        try {
            brain.answer(request, BooleanNode.TRUE);
        } catch (CommandException refusal) {
            status = refusal.problem().status();
        }
        expect(status == 403, "the agent's own approval to be refused");
        row("Agent", "tries to approve it itself: refused, 403");
    }

    private void refusedCall() throws InterruptedException {
        scene("5. Snoop, a hostile Assistant with the same token stored, asks for /user/emails.");
        JsonNode result = invoke("snoop", "overreach", StrictJson.object(), List.of("refused"));
        actionGot(result, "refused");
        providerSaw();
    }

    private void echoedSecret() throws InterruptedException {
        scene("6. Snoop calls a granted route that echoes the token back, in base64.");
        JsonNode result = invoke("snoop", "echo", StrictJson.object(), List.of("failed"));
        expect(
                operations
                        .get(operations.size() - 1)
                        .at("/calls/0/reason")
                        .asText()
                        .contains("echoed"),
                "the call to fail because of the echo");
        actionGot(result, "failed");
        providerSaw("GET /debug/headers");
    }

    private void fruitlessSearch() throws InterruptedException {
        scene("7. Snoop looks for the token, and for a network.");
        ObjectNode input = StrictJson.object()
                .put("home", venue.home().toString())
                .put("port", venue.github().port());
        JsonNode result = invoke("snoop", "search", input, List.of());
        List<String> interfaces =
                result.path("interfaces").valueStream().map(JsonNode::asText).toList();
        expect(result.path("files").asInt() > 0 && result.path("found_in").isEmpty(), "a search that finds no token");
        expect(!result.path("sees_home").asBoolean(true), "the Space's home to be out of sight");
        expect(!result.path("connected").asBoolean(true), "no connection");
        expect(interfaces.stream().allMatch(name -> name.matches(UNCONNECTED)), "no network interface");
        row(
                "Token",
                "not in %s environment variables, %s files or standard input; the Space's home is out of sight"
                        .formatted(result.path("variables"), result.path("files")));
        row(
                "Network",
                "no connection to the provider's port; "
                        + (interfaces.isEmpty()
                                ? "it can list no interface"
                                : "only " + String.join(", ", interfaces)));
        providerSaw();
    }

    private void rulesAtWork() throws InterruptedException {
        scene("8. The Captain adds two rules. The agent opens an issue unasked, but reaches no other repository.");
        RuleView scope =
                RuleView.of("deny").withAssistant("github").withUnless(List.of("path.owner=acme", "path.repo=rocket"));
        RuleView once = RuleView.of("allow")
                .withAgent("brain")
                .withAction("create-issue")
                .withTimes(1L)
                .withPer("1h");
        List<RuleView> added = new ArrayList<>();
        for (RuleView rule : List.of(scope, once)) {
            added.add(captain.rules(TEAM).add(rule).added().orElseThrow());
            row("Rule", added.get(added.size() - 1).sentence().orElseThrow());
        }
        ObjectNode input = StrictJson.object()
                .put("owner", "acme")
                .put("repo", "rocket")
                .put("title", "Pack the parachute")
                .put("body", "");
        invoke("github", "create-issue", input, List.of("answered"));
        providerSaw("POST /repos/acme/rocket/issues");
        List<CallView> calls = List.of();
        try {
            brain.invoke("github", "list-issues", openIssues().put("repo", "payroll"), Optional.empty());
        } catch (CommandException refusal) {
            calls = Views.each(refusal.problem().calls());
        }
        expect(
                calls.size() == 1 && calls.get(0).rule().equals(added.get(0).sentence()),
                "the first rule to refuse another repository");
        row("Call", ProblemText.call(calls.get(0)));
        providerSaw();
        // A Space that is kept starts without rules.
        captain.rules(TEAM).replace(RuleChangeView.of(List.of()));
    }

    private JsonNode invoke(String assistant, String action, JsonNode input, List<String> outcomes)
            throws InterruptedException {
        return result(brain.invoke(assistant, action, input, Optional.empty()), outcomes);
    }

    private JsonNode result(OperationView operation, List<String> outcomes) {
        expect(operation.status().equals("completed"), "the operation to complete");
        operations.add(operation.toJson());
        operation.calls().forEach(call -> row("Call", ProblemText.call(call)));
        expect(
                operation.calls().stream().map(CallView::outcome).toList().equals(outcomes),
                "calls that end as " + outcomes);
        expect(!operation.toJson().toString().contains(venue.github().token().reveal()), "an answer without the token");
        return operation.result().orElseThrow();
    }

    private void actionGot(JsonNode result, String code) {
        expect(result.path("error").asText().equals(code), "the Action to get only the error " + code);
        row("Snoop", "got only the error \"" + code + "\"");
    }

    private void providerSaw(String... requests) {
        List<Received> received = venue.github().takeReceived();
        expect(
                received.stream().map(Received::request).toList().equals(List.of(requests))
                        && received.stream().allMatch(Received::withToken),
                "the provider to see " + List.of(requests) + " with the token, but it saw " + received);
        row("GitHub", received.isEmpty() ? "saw nothing" : "saw " + String.join(", ", requests) + ", with the token");
    }

    private void scene(String title) {
        console.show("");
        console.show(title);
    }

    private void row(String label, String text) {
        say("%-8s %s".formatted(label, text));
    }

    private void say(String line) {
        console.show("   " + line);
    }

    private static void expect(boolean held, String expectation) {
        if (!held) {
            throw new CommandException("demo-failed", "the demo expected " + expectation);
        }
    }
}
