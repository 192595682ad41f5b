package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.SecretEntry;
import dev.postern.executor.RemoteMcpClient;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.call.ResolvedCredential;
import dev.postern.spec.call.ResolvedStoredInput;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.text.Unicode;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists a remote MCP server's tools from this machine. A token that it needs for that is used here, and kept nowhere. */
final class RemoteTools {
    private static final int MAX_PAGES = 100;
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String url;

    RemoteTools(String url) {
        this.url = url;
    }

    JsonNode list(Optional<StoredInput> credential, Console console) throws IOException {
        try {
            try {
                return list(Optional.empty());
            } catch (RemoteMcpClient.Unanswered e) {
                if ((e.status != 401 && e.status != 403) || credential.isEmpty()) {
                    throw e;
                }
                console.note(
                        "The server lists its tools only with a token. Give it at the prompt or on standard input; it is not stored.");
                return list(Optional.of(new ResolvedStoredInput(
                        credential.get(), Map.of(credential.get().id(), new SecretEntry(console).read("Token")))));
            }
        } catch (RemoteMcpClient.Unanswered e) {
            throw new CommandException(
                    "server-failed", "the MCP server " + Unicode.excerpt(String.valueOf(e.getMessage()), 300));
        }
    }

    private JsonNode list(Optional<ResolvedCredential> credential) {
        RemoteMcpClient client =
                new RemoteMcpClient("https://server/", frame -> send(FetchFrame.parse(frame), credential)).initialize();
        ArrayNode tools = StrictJson.array();
        ObjectNode params = StrictJson.object();
        for (int pages = 0; pages < MAX_PAGES && tools.size() <= ApiProject.MAX_ACTIONS; pages++) {
            JsonNode page = RemoteMcpClient.resultOf(client.ask("tools/list", params));
            page.path("tools").forEach(tools::add);
            if (page.path("nextCursor").asText("").isEmpty()) {
                return tools;
            }
            params.set("cursor", page.path("nextCursor"));
        }
        throw new RemoteMcpClient.Unanswered(
                "lists more than " + ApiProject.MAX_ACTIONS + " tools, or " + MAX_PAGES + " pages of them", 200);
    }

    /** The reply is screened, so that an echo of the token is neither printed nor written to the project. */
    private JsonNode send(ProviderRequest plain, Optional<ResolvedCredential> credential) {
        Verdict placed = credential
                .map(held -> held.authenticate(Verdict.Admitted.of(plain)))
                .orElse(Verdict.Admitted.of(plain));
        if (!(placed instanceof Verdict.Admitted call)) {
            throw new CommandException("value-invalid", placed.reason());
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        DocumentSource.locate(url + call.request().target().substring(1)))
                .timeout(LIMIT)
                .POST(HttpRequest.BodyPublishers.ofByteArray(plain.bodyBytes()));
        call.request().headers().forEach(header -> request.header(header.spelling(), header.value()));
        try {
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            List<Header> headers =
                    response.headers().firstValue("Mcp-Session-Id").map(id -> new Header("mcp-session-id", id)).stream()
                            .toList();
            try (InputStream body = response.body()) {
                CallReport report = new ProviderResponse(
                                response.statusCode(), headers, body.readNBytes(ProviderResponse.MAX_BODY + 1))
                        .screen(new HeldValues(credential.stream().toList()), "");
                if (report.status().isEmpty()) {
                    throw new RemoteMcpClient.Unanswered("gave a reply that was discarded: " + report.reason(), 0);
                }
                return report.reply();
            }
        } catch (IOException e) {
            throw new RemoteMcpClient.Unanswered(
                    "cannot be reached, or did not answer within " + LIMIT.toSeconds() + " s", 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RemoteMcpClient.Unanswered("was not waited for", 0);
        }
    }
}
