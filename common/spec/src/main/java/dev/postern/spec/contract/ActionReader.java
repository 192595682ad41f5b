package dev.postern.spec.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.toml.CredentialScan;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads one Action of a contract and holds what it declares against the manifest. */
final class ActionReader {
    private static final String INVALID = "action_invalid";
    private static final List<String> AUTHORIZATIONS =
            List.of("approval", "auth:passkey", "auth:password", "auth:totp");
    private static final List<String> INPUT_REQUESTS = List.of(
            "input:choice",
            "input:choices",
            "input:password",
            "input:phone",
            "input:select",
            "input:text",
            "input:textarea");
    private static final JsonNode FILE_SCHEMA =
            StrictJson.parse("{\"maxLength\":32,\"minLength\":32,\"pattern\":\"^[0-9a-f]{32}$\",\"type\":\"string\"}");

    private final Manifest manifest;
    private final ActionFindings findings;

    ActionReader(Manifest manifest, ActionFindings findings) {
        this.manifest = manifest;
        this.findings = findings;
    }

    /** The Action, if it has the right shape; it is fit for use only if no finding was added. */
    Optional<ActionContract> read(JsonNode node) {
        Optional<ActionContract> action = findings.attempt(INVALID, "the Action's contract", () -> shape(node));
        action.ifPresent(this::check);
        return action;
    }

    private ActionContract shape(JsonNode node) {
        Members members = Members.of(
                node,
                "id",
                "description",
                "integrations",
                "stored_inputs",
                "input_files",
                "human_requests",
                "input_schema",
                "output_schema",
                "effect",
                "verifier",
                "idempotency");
        Effect effect = effect(node.path("effect"));
        return new ActionContract(
                members.text("id"),
                members.text("description"),
                members.texts("integrations"),
                members.texts("stored_inputs"),
                members.texts("input_files"),
                members.texts("human_requests"),
                members.object("input_schema"),
                members.object("output_schema"),
                effect,
                mutatingOnly(node, "verifier", effect)
                        .flatMap(found -> findings.attempt("verifier_invalid", "verifier", () -> Verifier.read(found))),
                mutatingOnly(node, "idempotency", effect)
                        .flatMap(found -> findings.attempt(
                                "idempotency_invalid",
                                "idempotency",
                                () -> Idempotency.read(found, manifest.allowedHosts()))));
    }

    private Effect effect(JsonNode declared) {
        Optional<Effect> effect = Arrays.stream(Effect.values())
                .filter(each -> each.wireName().equals(declared.textValue()))
                .findFirst();
        findings.require(effect.isPresent(), "effect_invalid", "effect must be read_only or mutating");
        return effect.orElse(Effect.MUTATING);
    }

    private Optional<JsonNode> mutatingOnly(JsonNode action, String name, Effect effect) {
        return action.optional(name)
                .filter(unused -> findings.require(
                        effect == Effect.MUTATING,
                        name + "_on_read_only",
                        name + " is only for a mutating Action; remove it or change the effect"));
    }

    private void check(ActionContract action) {
        CredentialScan.VALUE
                .and(Grammar.plainText(80))
                .fault(action.description())
                .ifPresent(fault -> findings.report(INVALID, "description " + fault));
        checkIntegrations(action.integrations());
        checkStoredInputs(action);
        checkHumanRequests(action.humanRequests());
        checkFiles(action);
    }

    private void checkIntegrations(List<String> ids) {
        findings.require(
                ids.size() <= 4 && Set.copyOf(ids).size() == ids.size(),
                INVALID,
                "integrations may list up to 4 ids, with none repeated");
        requireDeclared(
                "integrations",
                ids,
                manifest.integrations().stream().map(Manifest.Integration::id).toList());
    }

    private void checkStoredInputs(ActionContract action) {
        List<String> ids = action.storedInputs();
        findings.require(
                ids.size() <= 8 && Grammar.isSortedAndDistinct(ids),
                INVALID,
                "stored_inputs may list up to 8 ids, sorted, with none repeated");
        requireDeclared(
                "stored_inputs",
                ids,
                manifest.storedInputs().stream().map(StoredInput::id).toList());
        findings.require(
                ids.isEmpty() || action.humanRequests().contains("input:password"),
                INVALID,
                "an Action with stored_inputs must list \"input:password\" in human_requests");
        for (StoredInput input : manifest.storedInputs()) {
            input.hmac()
                    .filter(signed -> ids.contains(input.id()) && !ids.contains(signed))
                    .ifPresent(signed -> findings.report(
                            INVALID, "stored_inputs must also list " + signed + ", which " + input.id() + " signs"));
        }
    }

    /** An undeclared id is not repeated: authors do paste the secret where its id belongs. */
    private void requireDeclared(String table, List<String> ids, List<String> declared) {
        findings.require(
                declared.containsAll(ids),
                "action_undeclared",
                table + " lists an id that shimpz.toml does not declare; use one of " + declared + " or add a [" + table
                        + ".<id>] table there");
    }

    private void checkHumanRequests(List<String> kinds) {
        findings.require(
                kinds.stream().allMatch(kind -> AUTHORIZATIONS.contains(kind) || INPUT_REQUESTS.contains(kind)),
                INVALID,
                "human_requests has an unknown kind; the kinds are " + AUTHORIZATIONS + " and " + INPUT_REQUESTS);
        findings.require(
                Grammar.isSortedAndDistinct(kinds), INVALID, "human_requests must be sorted, with no kind repeated");
        findings.require(
                AUTHORIZATIONS.stream().filter(kinds::contains).count() <= 1,
                INVALID,
                "human_requests may list only one of " + AUTHORIZATIONS);
    }

    private void checkFiles(ActionContract action) {
        List<String> files = action.inputFiles();
        if (files.isEmpty()) {
            return;
        }
        findings.require(
                files.size() == 1
                        && Grammar.length(128).accepts(files.get(0))
                        && SchemaPath.required(action.inputSchema()).contains(files.get(0))
                        && FILE_SCHEMA.equals(
                                action.inputSchema().path("properties").path(files.get(0))),
                "input_files_invalid",
                "an Action may take one file, as a required top-level parameter of type File");
        findings.require(
                action.authorization().isPresent(),
                "input_files_invalid",
                "an Action that takes a file must list one of " + AUTHORIZATIONS + " in human_requests");
    }
}
