package dev.postern.controller.install;

import dev.postern.controller.connection.ConnectionStore;
import dev.postern.controller.driver.CredentialSets;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Bindings;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what a Captain may bind to an Assistant. credential-svc checks the host again on every call. */
@Singleton
public final class Binder {
    /** A connection or credential set. */
    public record Choice(String name, String id) {
        public String target() {
            return name + "@" + id;
        }
    }

    private final ConnectionStore connections;
    private final CredentialSets sets;

    Binder(ConnectionStore connections, CredentialSets sets) {
        this.connections = connections;
        this.sets = sets;
    }

    /** The ids of the Stored Inputs and Services that can be bound. A signature needs both of its own values, so neither can. */
    public static List<String> bindable(Policy policy) {
        List<StoredInput> inputs = policy.manifest().storedInputs();
        List<String> signing = inputs.stream()
                .filter(input -> input.hmac().isPresent())
                .flatMap(input -> input.storedInputs().stream())
                .toList();
        return Stream.concat(
                        inputs.stream().map(StoredInput::id).filter(id -> !signing.contains(id)),
                        policy.routes().stream().flatMap(table -> table.services().stream()))
                .toList();
    }

    public List<Choice> choices(TeamId team, Policy policy, String credential) {
        return policy.manifest()
                .storedInput(credential)
                .map(input -> connections.all(team).stream()
                        .filter(each -> each.hosts().contains(input.host()))
                        .map(each -> new Choice(each.name(), each.id()))
                        .toList())
                .orElseGet(() -> sets.read(team, credential).sets().stream()
                        .map(set -> new Choice(set.label(), set.id()))
                        .toList());
    }

    /** The same bindings, each with the reference of what it names. */
    Bindings resolve(TeamId team, Policy policy, Bindings named) {
        Map<String, String> resolved = new HashMap<>();
        named.targets().forEach((credential, target) -> {
            if (!bindable(policy).contains(credential)) {
                throw refusal("this version has no credential " + credential + " to bind; choose from "
                        + bindable(policy) + ", or unbind it with --bind " + credential + "=");
            }
            List<Choice> choices = choices(team, policy, credential);
            List<Choice> meant = choices.stream()
                    .filter(each ->
                            target.equals(each.name()) || target.equals(each.id()) || target.endsWith("@" + each.id()))
                    .toList();
            if (meant.size() != 1) {
                throw refusal(credential + " can be bound only to "
                        + policy.manifest()
                                .storedInput(credential)
                                .map(input -> "a connection that names the host " + input.host())
                                .orElse("one of the Team's credential sets")
                        + ", and "
                        + (choices.isEmpty()
                                ? "the Team has none"
                                : "those are "
                                        + choices.stream()
                                                .map(Choice::target)
                                                .limit(20)
                                                .toList())
                        + ". --bind " + credential + "= removes a binding that was carried over");
            }
            resolved.put(credential, meant.get(0).target());
        });
        return new Bindings(resolved);
    }

    private static ProblemException refusal(String why) {
        return new ProblemException(422, "binding-invalid", "Nothing was installed: " + why + ".");
    }
}
