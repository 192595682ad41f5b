package dev.postern.cli.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.FileView;
import dev.postern.executor.ActionExecutors;
import dev.postern.executor.AttemptHost;
import dev.postern.executor.Invocation;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.call.FrameScreen;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.call.Screening;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.request.Transcript;
import dev.postern.spec.route.Pins;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.TeamId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A document taken through the whole import, and built as a Space would build it. */
record Imported(Import result, Policy policy, Path project) {
    static Imported of(Path directory, String document, String... sensitive) throws Exception {
        return of(directory, document.getBytes(UTF_8), sensitive);
    }

    static Imported of(Path directory, byte[] bytes, String... sensitive) throws Exception {
        ApiDocument document =
                ApiDocument.read(Files.write(directory.resolve("api"), bytes).toUri());
        ProjectFolder folder = new ProjectFolder(directory.resolve("project"));
        ApiSettings usual = folder.settings(ApiSettings::parse).orElse(new DocumentDefaults(document).settings("api"));
        ApiSettings settings = new ApiSettings(
                "api",
                usual.name(),
                "",
                usual.baseUrl(),
                usual.auth(),
                usual.only(),
                List.of(sensitive),
                usual.redirectHosts(),
                usual.overrides());
        Import result = new Import(document, settings);
        folder.write(settings, result);
        return new Imported(
                result,
                Admitted.of(ApiProject.build(SourcePackage.collect(folder.directory())))
                        .policy(),
                folder.directory());
    }

    /** The frame that an Action sends for an input, which is JSON with single quotes. */
    JsonNode frame(String action, String input) {
        return frame(action, (ObjectNode) StrictJson.parse(input.replace('\'', '"')));
    }

    JsonNode frame(String action, ObjectNode input) {
        List<JsonNode> sent = new ArrayList<>();
        Admitted admitted = Admitted.of(ApiProject.build(SourcePackage.collect(project)));
        run(admitted, action, input, sent);
        return sent.get(0);
    }

    static AttemptContext context(Admitted admitted, String action, Pins pins) {
        return new AttemptContext(
                new TeamId("acme"),
                admitted.digest(),
                action,
                "00000000-0000-4000-8000-000000000000",
                true,
                new Narrowing(Optional.empty(), false, List.of(), pins),
                List.of("api-key"));
    }

    static void run(Admitted admitted, String action, ObjectNode input, List<JsonNode> sent) {
        Contract contract = admitted.policy().contract();
        Invocation invocation = new Invocation(
                admitted,
                context(admitted, action, Pins.NONE),
                Invocation.admit(input, contract, contract.action(action).orElseThrow(), Pins.NONE),
                Transcript.EMPTY,
                Optional.empty(),
                Optional.empty());
        new ActionExecutors(null, Runnable::run).run(invocation, new AttemptHost() {
            @Override
            public byte[] archive() {
                throw new AssertionError("an imported Action needs no archive");
            }

            @Override
            public JsonNode fetch(JsonNode frame, int ordinal, Duration remaining) {
                sent.add(frame);
                return new ProviderResponse(204, List.of(), new byte[0])
                        .screen(HeldValues.NONE, "")
                        .reply();
            }

            @Override
            public Screening screen(JsonNode frame) {
                return FrameScreen.screen(frame, HeldValues.NONE);
            }

            @Override
            public Content file(String id) {
                return new Content(new FileView(id, "a\"b.bin", "image/png", 3L, ""), "PNG".getBytes(UTF_8));
            }

            @Override
            public JsonNode keep(String name, byte[] bytes) {
                throw new AssertionError("the reply is empty");
            }
        });
    }

    Map<String, String> skipped() {
        return result.skipped().stream().collect(toMap(Import.Skipped::operation, Import.Skipped::reason));
    }
}
