package dev.postern.controller.install;

import static java.util.stream.Collectors.toSet;

import dev.postern.api.InstallView;
import dev.postern.api.StoredInputView;
import dev.postern.api.Views;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.review.Plan;
import dev.postern.review.Terms;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import io.vertx.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.hibernate.reactive.mutiny.Mutiny.SelectionQuery;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** The Assistants that each Team has installed, and the versions that it can go back to. */
@Singleton
public final class Installs {
    private static final int MAX_ASSISTANTS = 256;

    /** Older versions are forgotten at the next install, so that their artifacts can be collected. */
    private static final int MAX_EARLIER_VERSIONS = 20;

    private final Database database;
    private final Artifacts artifacts;
    private final ProviderDirectory providers;
    private final OperationStore store;
    private final Binder binder;

    Installs(Database database, Artifacts artifacts, ProviderDirectory providers, OperationStore store, Binder binder) {
        this.binder = binder;
        this.store = store;
        this.database = database;
        this.artifacts = artifacts;
        this.providers = providers;
    }

    /** What {@link #install} would do. The limits are not yet checked against the version's Actions. */
    public Proposal plan(TeamId team, Digest digest, Narrowing.Change asked) {
        Admitted artifact = artifacts.owned(team, digest);
        List<InstallRow> history = history(team, artifact.policy().manifest().id());
        return propose(history, new Terms(artifact, asked.applyTo(narrowingOf(history))));
    }

    /** The same, refused where {@link #install} would refuse the name or the limits. */
    public Proposal plan(TeamId team, String assistant, Digest digest, Narrowing.Change asked) {
        Proposal proposal = plan(team, digest, bound(team, artifacts.owned(team, digest), asked));
        Terms proposed = proposal.plan().proposed();
        requireNamed(proposed.artifact(), assistant);
        try {
            proposed.narrowing().requireFits(proposed.artifact().policy());
        } catch (InvalidValueException e) {
            throw new ProblemException(422, "narrowing-invalid", "Nothing was installed: " + e.getMessage() + ".");
        }
        return proposal;
    }

    /** What {@link #rollBack} would do. */
    public Proposal planRollBack(TeamId team, String assistant) {
        List<InstallRow> history = history(team, assistant);
        return propose(history, load(previous(history)).terms());
    }

    private Proposal propose(List<InstallRow> history, Terms proposed) {
        return new Proposal(
                new Plan(history.stream().findFirst().map(this::load).map(Install::terms), proposed),
                providers.admit(proposed.artifact().policy().manifest()),
                Basis.revisionOf(history));
    }

    /** Makes an artifact the Team's version of its Assistant. */
    public Install install(TeamId team, String assistant, Digest digest, Narrowing.Change named, Basis basis) {
        // Kept first, so that no collection can take the artifact between the check and the commit.
        collectArtifacts(team, Optional.of(digest));
        Admitted artifact = artifacts.owned(team, digest);
        requireNamed(artifact, assistant);
        providers.admit(artifact.policy().manifest());
        Narrowing.Change asked = bound(team, artifact, named);
        return change(team, assistant, (session, history) -> {
            basis.require(history, Optional.of(digest));
            boolean again = !history.isEmpty() && history.get(0).digest.equals(digest.value());
            // Under the Team's lock, so that a narrowing set a moment ago carries over too.
            Narrowing narrowing = asked.applyTo(narrowingOf(history));
            narrowing.requireFits(artifact.policy());
            InstallRow row = new InstallRow();
            row.team = team.value();
            row.assistant = assistant;
            row.digest = digest.value();
            row.narrowing = narrowing.toJson().toString();
            row.installedAt = Instant.now();
            if (again) {
                row.id = history.get(0).id;
            }
            return (history.isEmpty()
                            ? requireRoom(session, team)
                            : Uni.createFrom().voidItem())
                    .chain(() -> again ? session.update(row) : session.insert(row))
                    .chain(() -> session.deleteMultiple(history.stream()
                            .skip(MAX_EARLIER_VERSIONS + (again ? 1 : 0))
                            .toList()))
                    .replaceWith(new Install(team, artifact, narrowing));
        });
    }

    /** The change with every binding that it would leave checked, and named by its reference. */
    private Narrowing.Change bound(TeamId team, Admitted artifact, Narrowing.Change asked) {
        Policy policy = artifact.policy();
        return asked.binding(binder.resolve(
                team,
                policy,
                asked.applyTo(narrowingOf(history(team, policy.manifest().id())))
                        .bindings()));
    }

    private static void requireNamed(Admitted artifact, String assistant) {
        String named = artifact.policy().manifest().id();
        if (!named.equals(assistant)) {
            throw new ProblemException(422, "assistant-mismatch", "The digest names the Assistant " + named + ".");
        }
    }

    private static Uni<?> requireRoom(StatelessSession session, TeamId team) {
        return session.createSelectionQuery(
                        "select count(distinct assistant) from InstallRow where team = :team", Long.class)
                .setParameter("team", team.value())
                .getSingleResult()
                .invoke(count -> {
                    if (count >= MAX_ASSISTANTS) {
                        throw new ProblemException(
                                409,
                                "too-many-assistants",
                                "A Team may have " + MAX_ASSISTANTS + " Assistants; uninstall one first.");
                    }
                });
    }

    /** Undoes the latest install, which brings back the one before it as it was approved. */
    public Install rollBack(TeamId team, String assistant, Basis basis) {
        return load(change(team, requireId(assistant), (session, history) -> {
            if (!history.isEmpty()) {
                basis.require(history, Optional.empty());
            }
            InstallRow previous = previous(history);
            return session.delete(history.get(0)).replaceWith(previous);
        }));
    }

    /** Has contract-svc remove the Team's artifacts that no install or unsettled operation refers to, other than {@code wanted}. */
    public void collectArtifacts(TeamId team, Optional<Digest> wanted) {
        List<String> installed = database.awaitStatement(session -> session.createSelectionQuery(
                        "select distinct digest from InstallRow where team = :team", String.class)
                .setParameter("team", team.value())
                .getResultList());
        artifacts.collect(
                team,
                Stream.of(installed.stream().map(Digest::new), store.artifactsInUse(team).stream(), wanted.stream())
                        .flatMap(each -> each)
                        .collect(toSet()));
    }

    /** Forgets every version. */
    public void remove(TeamId team, String assistant) {
        if (!change(
                team,
                assistant,
                (session, history) -> session.deleteMultiple(history).replaceWith(!history.isEmpty()))) {
            throw notInstalled();
        }
    }

    public void requireBasis(TeamId team, String assistant, Basis basis) {
        basis.require(history(team, requireId(assistant)), Optional.empty());
    }

    /** The install with its earlier versions. */
    public InstallView describe(Install install, List<StoredInputView> storedInputs) {
        List<InstallRow> history = history(install.team(), install.assistant());
        Manifest manifest = install.policy().manifest();
        return InstallView.of(
                        manifest.id(),
                        manifest.name(),
                        manifest.version(),
                        install.digest().value(),
                        Views.of(install.narrowing()),
                        history.stream().skip(1).map(row -> row.digest).toList(),
                        storedInputs)
                .withRevision(Basis.revisionOf(history))
                .withEarlierNarrowing(history.stream().skip(1).findFirst().map(row -> Views.of(row.approved())));
    }

    public Optional<Install> find(TeamId team, String assistant) {
        if (!Grammar.isId(assistant)) {
            return Optional.empty();
        }
        return current(
                        team,
                        database.query(
                                "select digest, narrowing from installs where team = $1 and assistant = $2 order by id desc limit 1",
                                team.value(),
                                assistant))
                .stream()
                .findFirst();
    }

    public Install require(TeamId team, String assistant) {
        return find(team, assistant).orElseThrow(Installs::notInstalled);
    }

    public List<Install> all(TeamId team) {
        return current(
                team,
                database.query(
                        "select distinct on (assistant) digest, narrowing from installs where team = $1 order by assistant, id desc",
                        team.value()));
    }

    private List<Install> current(TeamId team, CompletableFuture<List<Row>> rows) {
        return Database.await(rows).stream()
                .map(row -> new Install(
                        team,
                        artifacts.admitted(team, new Digest(row.getString(0))),
                        Narrowing.fromJson(StrictJson.parse(row.getString(1)))))
                .toList();
    }

    /** An Assistant's approvals, newest first: the installed one, then those that rolling back would bring. */
    private List<InstallRow> history(TeamId team, String assistant) {
        return Grammar.isId(assistant)
                ? database.awaitStatement(
                        session -> newestFirst(session, team, assistant).getResultList())
                : List.of();
    }

    private static String requireId(String assistant) {
        if (!Grammar.isId(assistant)) {
            throw notInstalled();
        }
        return assistant;
    }

    private static ProblemException notInstalled() {
        return new ProblemException(404, "assistant-not-found", "The Team has not installed this Assistant.");
    }

    /** Runs a change to an Assistant's history, given newest first, while no other change to the Team can. */
    private <T> T change(TeamId team, String assistant, BiFunction<StatelessSession, List<InstallRow>, Uni<T>> change) {
        return database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> newestFirst(session, team, assistant).getResultList())
                .chain(history -> change.apply(session, history)));
    }

    private static SelectionQuery<InstallRow> newestFirst(StatelessSession session, TeamId team, String assistant) {
        return session.createSelectionQuery(
                        "from InstallRow where team = :team and assistant = :assistant order by id desc",
                        InstallRow.class)
                .setParameter("team", team.value())
                .setParameter("assistant", assistant);
    }

    private static Narrowing narrowingOf(List<InstallRow> history) {
        return history.isEmpty() ? Narrowing.NONE : history.get(0).approved();
    }

    private static InstallRow previous(List<InstallRow> history) {
        if (history.isEmpty()) {
            throw notInstalled();
        }
        if (history.size() == 1) {
            throw new ProblemException(409, "no-earlier-version", "No earlier version was installed.");
        }
        return history.get(1);
    }

    private Install load(InstallRow row) {
        TeamId team = new TeamId(row.team);
        return new Install(team, artifacts.admitted(team, new Digest(row.digest)), row.approved());
    }
}
