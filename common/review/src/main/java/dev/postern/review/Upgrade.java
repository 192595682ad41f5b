package dev.postern.review;

import dev.postern.api.ChangeView;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.artifact.BuildInfo.Dependency;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Manifest.Integration;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.Route;
import java.util.List;
import java.util.Optional;

/** Compares two versions of an Assistant. Where it cannot show that a change only narrows, it calls it a widening. */
final class Upgrade {
    private static final String ASSISTANT = "Assistant";
    private static final String REMOVED = "is removed";
    private static final String KEPT = REMOVED + "; anything stored for it is kept, unused, until you remove it";

    private final Differences differences = new Differences();
    private final Manifest installed;
    private final Manifest proposed;

    private final boolean actionsHaveRoutes;

    private Upgrade(Manifest installed, Manifest proposed, boolean actionsHaveRoutes) {
        this.actionsHaveRoutes = actionsHaveRoutes;
        this.installed = installed;
        this.proposed = proposed;
    }

    static List<ChangeView> changes(Admitted before, Admitted after) {
        return changes(new Terms(before, Narrowing.NONE), new Terms(after, Narrowing.NONE));
    }

    /** Routes are compared as the pins leave them. */
    static List<ChangeView> changes(Terms old, Terms next) {
        Admitted before = old.artifact();
        Admitted after = next.artifact();
        Upgrade upgrade = new Upgrade(
                before.policy().manifest(),
                after.policy().manifest(),
                after.policy().routes().isPresent());
        RouteChanges.compare(old, next, upgrade.differences);
        upgrade.manifests();
        upgrade.differences.items(
                "Action",
                REMOVED,
                before.policy().contract().actions(),
                after.policy().contract().actions(),
                ActionContract::id,
                upgrade::action);
        upgrade.builds(before.build(), after.build());
        upgrade.differences.changed(
                ASSISTANT,
                "the wording shown to people",
                before.pack().digest(),
                after.pack().digest(),
                false);
        return upgrade.differences.sorted();
    }

    private void manifests() {
        differences.replaced(ASSISTANT, "the version", installed.version(), proposed.version(), false);
        differences.replaced(ASSISTANT, "the name", installed.name(), proposed.name(), false);
        differences.replaced(ASSISTANT, "the repository", installed.github(), proposed.github(), false);
        differences.changed(ASSISTANT, "the list of creators", installed.creators(), proposed.creators(), false);
        differences.changed(ASSISTANT, "the guidance for the model", installed.genesis(), proposed.genesis(), false);
        differences.members(ASSISTANT, "host", installed.allowedHosts(), proposed.allowedHosts());
        differences.items(
                "Stored Input",
                KEPT,
                installed.storedInputs(),
                proposed.storedInputs(),
                StoredInput::id,
                this::storedInput);
        differences.items(
                "Integration",
                KEPT,
                installed.integrations(),
                proposed.integrations(),
                Integration::id,
                (old, next) -> differences.members("Integration " + next.id(), "scope", old.scopes(), next.scopes()));
    }

    private void builds(BuildInfo before, BuildInfo after) {
        differences.changed(ASSISTANT, "the source", before.source(), after.source(), false);
        differences.replaced(ASSISTANT, "Python", before.python(), after.python(), false);
        differences.items(
                "dependency",
                REMOVED,
                before.dependencies(),
                after.dependencies(),
                Dependency::name,
                (old, next) -> differences.replaced(
                        "dependency " + next.name(), "the version", old.version(), next.version(), false));
    }

    private void storedInput(StoredInput old, StoredInput next) {
        String subject = "Stored Input " + next.id();
        differences.replaced(subject, "the host (so it must be set again)", old.host(), next.host(), true);
        differences.replaced(subject, "the placement", old.placement(), next.placement(), true);
        differences.replaced(subject, "the help link", old.helpUrl(), next.helpUrl(), false);
        if (actionsHaveRoutes) {
            return;
        }
        for (Route route : Differences.onlyIn(next.routes(), old.routes())) {
            boolean covered = old.routes().stream().anyMatch(reviewed -> reviewed.covers(route));
            differences.add(subject, "gains route " + route.text(), !covered);
        }
        Differences.onlyIn(old.routes(), next.routes())
                .forEach(route -> differences.add(subject, "loses route " + route.text(), false));
    }

    private void action(ActionContract old, ActionContract next) {
        String subject = "Action " + next.id();
        // One way it gains writes; the other way it no longer waits for a confirmation.
        differences.replaced(
                subject, "the effect", old.effect().wireName(), next.effect().wireName(), true);
        differences.replaced(
                subject,
                "the authorization",
                old.authorization().orElse("none"),
                next.authorization().orElse("none"),
                old.authorization().isPresent());
        credentials(subject, "Stored Input", old.storedInputs(), next.storedInputs());
        credentials(subject, "Integration", old.integrations(), next.integrations());
        differences.members(subject, "request", questions(old), questions(next));
        differences.members(subject, "file input", old.inputFiles(), next.inputFiles());
        differences.changed(subject, "the description", old.description(), next.description(), false);
        if (old.operation().isPresent() && next.operation().isPresent()) {
            differences.changed(
                    subject,
                    "the input, or how it is sent,",
                    old.operation().get().text(),
                    next.operation().get().text(),
                    false);
        } else {
            differences.changed(subject, "the input schema", old.inputSchema(), next.inputSchema(), false);
        }
        differences.changed(subject, "the output schema", old.outputSchema(), next.outputSchema(), false);
        differences.changed(subject, "the verifier", old.verifier(), next.verifier(), false);
        differences.changed(subject, "the idempotency declaration", old.idempotency(), next.idempotency(), false);
    }

    /** A credential's routes bind every call that the Action makes to its host, so dropping one can widen too. */
    private void credentials(String subject, String kind, List<String> before, List<String> after) {
        Differences.onlyIn(after, before).forEach(id -> differences.add(subject, "gains " + kind + " " + id, true));
        for (String id : Differences.onlyIn(before, after)) {
            Optional<String> stillAllowed = installed
                    .storedInput(id)
                    .map(StoredInput::host)
                    .filter(host -> kind.equals("Stored Input") && !actionsHaveRoutes)
                    .or(() -> BuiltInProviders.named(id).map(Provider::host))
                    .filter(proposed.allowedHosts()::contains)
                    .or(() -> Optional.of("its API host")
                            .filter(unknown -> kind.equals("Integration") && id.startsWith(Provider.CUSTOM)));
            differences.add(
                    subject,
                    "loses " + kind + " " + id
                            + stillAllowed
                                    .map(host -> ", whose routes no longer limit its calls to " + host)
                                    .orElse(""),
                    stillAllowed.isPresent());
        }
    }

    private static List<String> questions(ActionContract action) {
        return Differences.onlyIn(
                action.humanRequests(), action.authorization().stream().toList());
    }
}
