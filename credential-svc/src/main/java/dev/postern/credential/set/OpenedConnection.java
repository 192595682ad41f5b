package dev.postern.credential.set;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.credential.mint.Minters;
import dev.postern.credential.oauth.OAuthTokens;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import java.util.List;

/** What a connection's envelope holds. Its hosts are sealed with its values, so that nobody can redirect it without giving new ones. */
record OpenedConnection(TeamId team, ConnectionKind kind, List<String> hosts, JsonNode values) {
    static OpenedConnection of(SetRow row, SetStore store) {
        Members content = Members.of(store.open(row), "hosts", "values");
        return new OpenedConnection(
                new TeamId(row.key.capsule()),
                ConnectionKind.named(row.profileId),
                content.texts("hosts"),
                content.object("values"));
    }

    JsonNode toJson() {
        return StrictJson.object()
                .<ObjectNode>set("hosts", StrictJson.strings(hosts))
                .set("values", values);
    }

    OAuthTokens mint(Minters minters) {
        return minters.mint(team, kind, values, hosts);
    }

    @Override
    public String toString() {
        return "[connection]";
    }
}
