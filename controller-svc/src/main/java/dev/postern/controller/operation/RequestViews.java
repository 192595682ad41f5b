package dev.postern.controller.operation;

import dev.postern.api.InputHelpView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.controller.ControllerConfig;
import dev.postern.controller.attempt.HeldRequest;
import dev.postern.controller.factor.Factors;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Artifacts;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.controller.team.Teams;
import dev.postern.executor.Ending;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.request.HumanRequest;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Words a waiting operation's request for the Captain, from the reviewed catalog and in the Team's locale. */
@Singleton
final class RequestViews {
    private static final Map<String, String> CONFIRMATION_TITLES = Map.of(
            "en", "Allow this action?",
            "ar", "هل تسمح بهذا الإجراء؟",
            "de", "Diese Aktion erlauben?",
            "es", "¿Permitir esta acción?",
            "fr", "Autoriser cette action ?",
            "ja", "このアクションを許可しますか？",
            "pt", "Permitir esta ação?",
            "zh", "允许此操作吗？");

    private final Teams teams;
    private final Artifacts artifacts;
    private final Integrations integrations;
    private final Journal journal;
    private final ControllerConfig config;
    private final StoredInputs storedInputs;
    private final Factors factors;
    private final Steps steps;

    RequestViews(
            Teams teams,
            Artifacts artifacts,
            Integrations integrations,
            Journal journal,
            ControllerConfig config,
            StoredInputs storedInputs,
            Factors factors,
            Steps steps) {
        this.steps = steps;
        this.storedInputs = storedInputs;
        this.factors = factors;
        this.teams = teams;
        this.artifacts = artifacts;
        this.integrations = integrations;
        this.journal = journal;
        this.config = config;
    }

    /** With what only a person is shown: the request that waits, uncut, and the earlier answers. */
    RequestView forPerson(Operation waiting) {
        OperationState state = OperationState.fromJson(journal.state(waiting).orElseThrow());
        RequestView view = describe(waiting, state);
        Install install =
                new Install(waiting.team(), artifacts.admitted(waiting.team(), waiting.digest()), Narrowing.NONE);
        return view.withHttpRequest(state.held().map(call -> new HeldRequest(call.frame()).view()))
                .withStale(steps.staleness(waiting))
                .withEarlierAnswers(Views.unlessEmpty(state.earlier()))
                .withAlreadyStored(view.storedInput()
                        .map(input -> storedInputs.held(install).containsKey(input.id())))
                .withFactorMissing(Optional.of(view.kind())
                        .filter(kind -> kind.matches("auth:(password|totp)"))
                        .map(kind -> !factors.enrolled(waiting.team()).contains(kind.substring("auth:".length()))));
    }

    /** It has the whole input, uncut: what a person approves is what will run. */
    RequestView describe(Operation waiting) {
        return describe(waiting, OperationState.fromJson(journal.state(waiting).orElseThrow()));
    }

    private RequestView describe(Operation waiting, OperationState state) {
        Admitted artifact = artifacts.admitted(waiting.team(), waiting.digest());
        ActionContract action =
                artifact.policy().contract().action(waiting.action()).orElseThrow();
        String locale = teams.get(waiting.team()).locale();
        String id = waiting.requestId().orElseThrow().toString();
        RequestView confirmation = RequestView.of(
                        id,
                        waiting.id().toString(),
                        waiting.assistant(),
                        waiting.action(),
                        locale,
                        "confirmation",
                        Objects.requireNonNull(CONFIRMATION_TITLES.get(locale)),
                        artifact.translate(action.description(), locale),
                        state.input(),
                        Views.time(waiting.dueAt().orElseThrow()),
                        config.publicUrl()
                                .resolve("/v1/teams/" + waiting.team() + "/requests/" + id)
                                .toString())
                .withFile(state.file())
                .withAgent(waiting.agent())
                .withRule(state.held()
                        .map(Ending.Held::rule)
                        .orElse(waiting.record()
                                .rule()
                                .filter(rule -> waiting.view().attempts() == 0)))
                .withIntegrations(Views.unlessEmpty(
                        integrations.unconnected(new Install(waiting.team(), artifact, Narrowing.NONE), action)));
        return state.request()
                .map(asked -> asking(
                        confirmation,
                        HumanRequest.parse(asked, artifact.policy().contract().catalog()),
                        artifact))
                .orElse(confirmation);
    }

    /** An Action's own question takes the place of Postern's. */
    private static RequestView asking(RequestView confirmation, HumanRequest request, Admitted artifact) {
        String locale = confirmation.locale();
        return Views.read(confirmation.toJson().setAll(request.render(artifact.pack(), locale)), RequestView.class)
                .withStoredInput(request.storedInput()
                        .flatMap(artifact.policy().manifest()::storedInput)
                        .map(input -> new InputHelpView(
                                input.id(),
                                artifact.translate(input.label(), locale),
                                artifact.translate(input.description(), locale),
                                input.helpUrl(),
                                input.host())));
    }
}
