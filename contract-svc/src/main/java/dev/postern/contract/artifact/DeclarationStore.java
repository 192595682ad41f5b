package dev.postern.contract.artifact;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.database.Database;
import dev.postern.service.access.TokenHashFiles;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;

/**
 * What each artifact declares, stored apart from its archive. The digest cannot vouch for this copy, so it has a MAC
 * under a key that is not in the database. A copy that is missing or fails its MAC is made again from the archive.
 */
@Singleton
final class DeclarationStore {
    private final Database database;
    private final ArtifactStore artifacts;
    private final Secret key;

    DeclarationStore(Database database, ArtifactStore artifacts, TokenHashFiles callers) {
        this.database = database;
        this.artifacts = artifacts;
        this.key = callers.sharedKey();
    }

    JsonNode read(TeamId team, Digest digest) {
        Object[] row = database.awaitStatement(session -> session.<Object[]>createNativeQuery(
                        "select document, mac from declarations join artifact_owners using (digest) where team = :team and digest = :digest")
                .setParameter("team", team.value())
                .setParameter("digest", digest.value())
                .getSingleResultOrNull());
        return row != null && new Secret(mac(digest, (String) row[0])).equals(new Secret((String) row[1]))
                ? StrictJson.parse((String) row[0])
                : artifacts.read(team, digest, this::save);
    }

    JsonNode save(Artifact artifact) {
        JsonNode declarations = Admitted.declarations(artifact);
        String document = new String(StrictJson.write(declarations), US_ASCII);
        database.awaitStatement(session -> session.createNativeQuery("""
                        insert into declarations select digest, :document, :mac from artifacts where digest = :digest
                        on conflict (digest) do update set document = excluded.document, mac = excluded.mac""")
                .setParameter("digest", artifact.digest().value())
                .setParameter("document", document)
                .setParameter("mac", mac(artifact.digest(), document))
                .executeUpdate());
        return declarations;
    }

    private String mac(Digest digest, String document) {
        return key.sign((digest + document).getBytes(UTF_8));
    }
}
