package dev.postern.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.builder.ArtifactBuilder;
import dev.postern.builder.BuildSettings;
import dev.postern.builder.pack.Packs;
import dev.postern.cli.CommandException;
import dev.postern.local.Installation;
import dev.postern.sandbox.Sandbox;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real Actions in the real sandbox, built once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrialTest {
    private static final String HEAD = """
            import os, sys, time
            from typing import TypedDict
            from shimpz import Context, FetchError, File, InputOption, InputRequest, action, identifier, text
            from lib.parts import answer, divide

            class Out(TypedDict):
                said: str

            """;
    private static final String MISBEHAVE = """
            @action(description="Misbehave.")
            async def run(how: str) -> Out:
                print("before", how)
                sys.stderr.write("unfinished")
                if how == "raise": divide(1)
                if how == "stderr": os.write(2, b"stray\\n")
                if how == "stdout": os.write(1, b"stray\\n")
                if how == "exit": os._exit(3)
                if how == "hang": time.sleep(60)
                if how == "flood": print("line\\n" * 3000)
                if how == "deep": answer('{"type":"result","result":{"said":%s}}' % ("[" * 40 + "]" * 40))
                if how == "rejected": answer('{"type":"stored_input_rejected","stored_input":"github-token"}')
                return {"said": 7 if how == "schema" else how}
            """;
    private static final String CALL = """
            @action(description="Call.", effect="read_only", stored_inputs=["github-token"], human_requests=["input:password"])
            async def run(method: str, path: str, *, ctx: Context) -> Out:
                try:
                    return {"said": (await ctx.fetch(method, "https://api.github.com" + path)).text()}
                except FetchError as error:
                    return {"said": error.code}
            """;
    private static final String ASK = """
            @action(description="Ask.", human_requests=["approval", "input:choices", "input:text"])
            async def run(report: File, *, ctx: Context) -> Out:
                note = ctx.request_input(InputRequest("text", text("Note"), text("Add a note."), text("Your note"), max_length=5))
                if note == "early": answer('{"type":"result","result":{"said":"done"}}')
                to = ctx.request_input(InputRequest("choices", text("Readers"), text("Pick readers."), text("To"),
                    options=(InputOption("ops", text("Operations")), InputOption("dev", text("Development")))))
                ctx.request_approval(title=text("Send"), description=text("Send {name}?", name=identifier(report.name, max_length=20)))
                return {"said": f"{note} {'+'.join(to)} {report.media_type} {report.read().decode()}"}
            """;

    private final Path directory;
    private final Sandbox sandbox;
    private final Artifact artifact;
    private final List<String> screen = new ArrayList<>();

    TrialTest(@TempDir Path directory, @TempDir Path work) throws IOException {
        this.directory = directory;
        sandbox = MachineSandbox.open(work);
        for (String name : List.of("shimpz.toml", "pyproject.toml", "icon.png")) {
            Files.copy(Installation.current().root().resolve("examples/github").resolve(name), directory.resolve(name));
        }
        write("lib/parts.py", """
                def divide(n):
                    return n / 0
                def answer(frame):
                    import os
                    os.write(1, frame.encode() + b"\\n")
                    os._exit(0)
                """);
        write("actions/misbehave.py", HEAD + MISBEHAVE);
        write("actions/call.py", HEAD + CALL);
        write("actions/ask.py", HEAD + ASK);
        write("report.txt", "content");
        write("replies.json", """
                [{"method":"GET","url":"https://api.github.com/repos/a/b/issues","body":"listed"},
                 {"method":"POST","url":"https://api.github.com/repos/a/b/issues","body":"created"},
                 {"method":"GET","url":"https://api.github.com/user","body":"never given"}]
                """);
        artifact = new ArtifactBuilder(sandbox, BuildSettings.from(Map.of()), Packs.offline())
                .build(SourcePackage.collect(directory))
                .artifact();
    }

    @AfterAll
    void closeSandbox() {
        sandbox.close();
    }

    @Test
    void run_exception_showsWhatWasPrintedThenTheAuthorsFrames() {
        assertThatThrownBy(() -> run("misbehave", how("raise"), false))
                .isInstanceOfSatisfying(
                        CommandException.class,
                        failed -> assertThat(failed.document()
                                        .at("/failure/error_type")
                                        .asText())
                                .isEqualTo("ZeroDivisionError"));
        assertThat(screen)
                .startsWith(
                        "print   | before raise",
                        "print   | unfinished",
                        "error   | Traceback (most recent call last):",
                        "error   |   File \"actions/misbehave.py\", line 13, in run")
                .contains("error   |   File \"lib/parts.py\", line 2, in divide")
                .endsWith("error   | ZeroDivisionError: division by zero");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            stderr ; assistant-rpc-failed ; standard error       ; stderr  | stray
            stdout ; assistant-rpc-failed ; real standard output ; print   | stray
            exit   ; assistant-rpc-failed ; status 3             ; print   | before exit
            schema ; action-failed        ; said                 ; print   | before schema
            """)
    void run_whatFailsInASpace_failsHereAndIsShown(String how, String code, String cause, String shown) {
        assertThatThrownBy(() -> run("misbehave", how(how), false))
                .isInstanceOfSatisfying(
                        CommandException.class,
                        failed -> assertThat(failed.document().toString()).contains(code, cause));
        assertThat(screen).contains(shown);
    }

    @Test
    void run_floodOfPrints_isCutAndStillSucceeds() throws IOException {
        assertThat(run("misbehave", how("flood"), false)).isEqualTo("flood");
        assertThat(screen).hasSize(2_001).last().asString().contains("not shown");
    }

    @Test
    void run_pastItsDeadline_isEnded() {
        assertThatThrownBy(() -> run("misbehave", how("hang"), false))
                .hasMessageContaining("did not finish within 8 s");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deep     | nests deeper than 32
            rejected | rejected a Stored Input that it did not hold
            """)
    void run_frameThatASpaceRefuses_isRefusedHereToo(String how, String reason) {
        assertThatThrownBy(() -> run("misbehave", how(how), false)).hasMessageContaining(reason);
    }

    @Test
    void run_inputTooLargeForASpace_startsNothing() {
        assertThatThrownBy(() -> run("misbehave", how("x".repeat(524_288)), false))
                .hasMessageContaining("longer than 524288 bytes");
    }

    @Test
    void run_resultWhileTheFileIsWithheld_isRefused() {
        assertThatThrownBy(() -> run("ask", StrictJson.object(), false, "early"))
                .hasMessageContaining("still withheld");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | /repos/a/b/issues   | false | listed      | admitted by route GET /repos/*/*/issues
            GET  | /repos/a/b/issues/7 | false | unavailable | --replies
            GET  | /user               | false | refused     | refused: Stored Input github-token
            POST | /repos/a/b/issues   | false | refused     | read_only
            POST | /repos/a/b/issues   | true  | created     | answered 200: from reply 2
            """)
    void run_fetch_isJudgedBeforeItIsAnswered(String method, String path, boolean writes, String said, String verdict)
            throws IOException {
        assertThat(run("call", StrictJson.object().put("method", method).put("path", path), writes))
                .isEqualTo(said);
        assertThat(String.join("\n", screen)).contains(method + " https://api.github.com" + path, verdict);
    }

    @Test
    void run_requests_areRenderedAndReplayed_andTheFileComesWithTheApproval() throws IOException {
        assertThat(run("ask", StrictJson.object(), false, "hi", "dev, ops", "yes"))
                .isEqualTo("hi dev+ops text/plain content");
        assertThat(screen)
                .contains("request |     ops: Operations", "request |   Send report.txt?")
                .noneMatch(line -> line.startsWith("error"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hi          | Add --answer with 1 to 2 of the values
            toolong     | must be 1 to 5 characters
            hi sales    | must be 1 to 2 of the values
            hi ops sure | must be yes or no
            hi ops no   | denied
            """)
    void run_missingWrongOrDenyingAnswer_endsTheOperation(String answers, String message) {
        assertThatThrownBy(() -> run("ask", StrictJson.object(), false, answers.split(" ", -1)))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"missing, 'ask, call, misbehave'", "call, breaks the Action's schema"})
    void run_unknownActionOrBadInput_startsNothing(String action, String message) {
        assertThatThrownBy(() -> run(action, how("raise"), false)).hasMessageContaining(message);
        assertThat(screen).isEmpty();
    }

    private String run(String action, ObjectNode input, boolean writes, String... answers) throws IOException {
        screen.clear();
        Trace trace = new Trace(screen::add);
        Trial.Setup setup = new Trial.Setup(
                action,
                input,
                action.equals("ask") ? Optional.of(InputFile.read(directory.resolve("report.txt"))) : Optional.empty(),
                Replies.read(directory.resolve("replies.json")),
                writes);
        Trial trial = new Trial(artifact, setup, new Person(List.of(answers), Optional.empty(), trace), trace);
        return trial.run(sandbox).path("said").asText();
    }

    private static ObjectNode how(String how) {
        return StrictJson.object().put("how", how);
    }

    private void write(String path, String content) throws IOException {
        Files.createDirectories(directory.resolve(path).getParent());
        Files.writeString(directory.resolve(path), content);
    }
}
