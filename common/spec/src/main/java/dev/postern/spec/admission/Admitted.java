package dev.postern.spec.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.catalog.Catalog;
import dev.postern.spec.catalog.LanguagePack;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Digest;

/** Everything that an artifact declares, checked, without its code. */
public record Admitted(Digest digest, Policy policy, LanguagePack pack, BuildInfo build) {
    public static Admitted of(Artifact artifact) {
        return fromJson(artifact.digest(), declarations(artifact));
    }

    /** One of the manifest's or the contract's own texts, in a locale. */
    public String translate(String english, String locale) {
        return policy.contract()
                .catalog()
                .message(Catalog.idOf(english))
                .map(message -> pack.render(locale, message, StrictJson.object()))
                .orElse(english);
    }

    /** The form in which an artifact's declarations travel between Services. */
    public static ObjectNode declarations(Artifact artifact) {
        if (artifact.manifest().length == 0) {
            return ApiProject.declarations(SourcePackage.read(artifact.source()))
                    .set("build", artifact.buildInfo().toJson());
        }
        ObjectNode declarations = StrictJson.object();
        artifact.routes().ifPresent(file -> declarations.put("routes", new String(file, UTF_8)));
        return declarations
                .put("manifest", new String(artifact.manifest(), UTF_8))
                .put("contract", new String(artifact.contract(), UTF_8))
                .put("pack", new String(artifact.pack(), UTF_8))
                .set("build", artifact.buildInfo().toJson());
    }

    public static Admitted fromJson(Digest digest, JsonNode declarations) {
        if (declarations.has("api")) {
            return new Admitted(
                    digest,
                    ApiProject.policy(declarations),
                    LanguagePack.EMPTY,
                    BuildInfo.fromJson(declarations.required("build")));
        }
        Members members = Members.of(declarations, "manifest", "contract", "pack", "build", "routes");
        Policy policy = Policy.admit(
                members.text("manifest").getBytes(UTF_8),
                members.text("contract").getBytes(UTF_8),
                members.optionalText("routes").map(text -> text.getBytes(UTF_8)));
        LanguagePack pack = LanguagePack.verify(
                members.text("pack").getBytes(UTF_8), policy.contract().catalog());
        return new Admitted(digest, policy, pack, BuildInfo.fromJson(members.any("build")));
    }
}
