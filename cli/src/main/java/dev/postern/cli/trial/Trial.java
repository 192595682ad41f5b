package dev.postern.cli.trial;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.executor.ActionExecutors;
import dev.postern.executor.AttemptFault;
import dev.postern.executor.Ending;
import dev.postern.executor.Invocation;
import dev.postern.sandbox.Sandbox;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.request.HumanRequest;
import dev.postern.spec.request.Transcript;
import dev.postern.spec.route.Pins;
import dev.postern.spec.value.TeamId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One operation on the author's machine: attempts in the sandbox, replayed until no person is needed. */
final class Trial {
    private static final TeamId TEAM = new TeamId("trial");

    record Setup(String action, ObjectNode input, Optional<InputFile> file, Replies replies, boolean allowPost) {}

    private final Artifact artifact;
    private final Admitted admitted;
    private final Policy policy;
    private final ActionContract action;
    private final Setup setup;
    private final Person person;
    private final Trace trace;
    private final String operationId = UUID.randomUUID().toString();
    private Transcript transcript = Transcript.EMPTY;

    Trial(Artifact artifact, Setup setup, Person person, Trace trace) {
        this.artifact = artifact;
        this.admitted = Admitted.of(artifact);
        this.policy = admitted.policy();
        this.action = find(policy, setup.action());
        this.setup = setup;
        this.person = person;
        this.trace = trace;
    }

    /** Returns a result that fits the output schema, or throws the problem that a Space would answer with. */
    JsonNode run(Sandbox sandbox) {
        while (true) {
            ActionTracer tracer = new ActionTracer(trace);
            Ending ending = attempt(sandbox, tracer);
            if (ending instanceof Ending.Result result) {
                return result.value();
            }
            if (ending instanceof Ending.Failure failure) {
                tracer.showTraceback();
                throw new CommandException(StrictJson.object()
                        .put("code", "action-failed")
                        .put("detail", "the Action failed. A caller would see only this")
                        .set("failure", failure.failure()));
            }
            if (ending instanceof Ending.Rejection rejection) {
                throw new CommandException(
                        "stored-input-rejected",
                        "the Action rejected Stored Input " + rejection.storedInput()
                                + ", which a Space would now remove");
            }
            HumanRequest request = ((Ending.Request) ending).request();
            transcript = transcript.with(
                    request, person.answer(new Question(request, request.render(admitted.pack(), "en"))));
        }
    }

    private Ending attempt(Sandbox sandbox, ActionTracer tracer) {
        Narrowing narrowing =
                new Narrowing(Optional.empty(), false, setup.allowPost() ? List.of(action.id()) : List.of());
        AttemptContext context = new AttemptContext(
                TEAM,
                artifact.digest(),
                action.id(),
                operationId,
                transcript.isAuthorized(),
                narrowing,
                action.storedInputs());
        Optional<byte[]> content =
                setup.file().filter(file -> transcript.isAuthorized()).map(InputFile::content);
        try {
            return new ActionExecutors(sandbox, task -> new Thread(task).start())
                    .run(
                            new Invocation(
                                    admitted,
                                    context,
                                    input(),
                                    transcript,
                                    setup.file()
                                            .filter(file -> action.operation().isEmpty())
                                            .map(InputFile::view),
                                    content),
                            new TrialHost(
                                    artifact,
                                    new CallPolicy(policy, action, context),
                                    setup.replies(),
                                    setup.file(),
                                    trace,
                                    Optional.of(tracer)));
        } catch (AttemptFault fault) {
            throw new CommandException(fault.problem().code(), fault.problem().detail() + tracer.advice());
        }
    }

    private static ActionContract find(Policy policy, String id) {
        return policy.contract()
                .action(id)
                .orElseThrow(() -> new CommandException(
                        "action-not-found",
                        "there is no such Action. The project has "
                                + policy.contract().actions().stream()
                                        .map(ActionContract::id)
                                        .limit(128)
                                        .collect(joining(", "))));
    }

    private JsonNode input() {
        if (action.operation().isPresent()) {
            ObjectNode input = setup.input().deepCopy();
            setup.file()
                    .ifPresent(file -> input.findParents(ApiOperation.FILE_ID)
                            .forEach(named -> ((ObjectNode) named).put(ApiOperation.FILE_ID, file.id())));
            return Invocation.admit(input, policy.contract(), action, Pins.NONE);
        }
        if (setup.file().isPresent() == action.inputFiles().isEmpty()) {
            throw new CommandException(
                    "input-invalid",
                    setup.file().isPresent()
                            ? "the Action takes no file; leave out --file"
                            : "the Action takes a file; give it with --file");
        }
        ObjectNode input = setup.input().deepCopy();
        setup.file().ifPresent(file -> input.put(action.inputFiles().get(0), file.id()));
        return Invocation.admit(input, policy.contract(), action, Pins.NONE);
    }
}
