package dev.postern.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.EnrolmentView;
import dev.postern.api.FactorListView;
import dev.postern.api.FactorPasswordEnrolRequestView;
import dev.postern.api.FactorTotpEnrolRequestView;
import dev.postern.api.IssuedTokenView;
import dev.postern.api.PasskeyInviteRequestView;
import dev.postern.api.PasskeyListView;
import dev.postern.api.PauseTargetView;
import dev.postern.api.PauseView;
import dev.postern.api.SettingsUpdateRequestView;
import dev.postern.api.SettingsView;
import dev.postern.api.TokenCreateRequestView;
import dev.postern.api.TokenListView;
import dev.postern.api.TotpSeedView;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.net.URI;
import java.util.Optional;

/** Who may act for one Team, and on what terms: its tokens, passkeys, factors and settings. */
public final class AccessClient {
    private final Connection space;
    private final String base;

    AccessClient(Connection space, TeamId team) {
        this.space = space;
        this.base = "/v1/teams/" + team;
    }

    public URI mcpUrl() {
        return URI.create(space.url() + base + "/mcp");
    }

    public TokenListView tokens() throws InterruptedException {
        return space.send(TokenListView.class, "GET", base + "/tokens");
    }

    public IssuedTokenView createToken(String role, Optional<String> name) throws InterruptedException {
        return space.send(IssuedTokenView.class, "POST", base + "/tokens", new TokenCreateRequestView(role, name));
    }

    public IssuedTokenView rotateToken(String id) throws InterruptedException {
        return space.send(IssuedTokenView.class, "POST", base + "/tokens/" + id + "/rotate");
    }

    public JsonNode revokeToken(String id) throws InterruptedException {
        return space.send("DELETE", base + "/tokens/" + id);
    }

    public PauseView setPaused(Optional<String> agent, boolean paused) throws InterruptedException {
        return space.send(PauseView.class, "POST", base + (paused ? "/pause" : "/resume"), new PauseTargetView(agent));
    }

    public PasskeyListView passkeys() throws InterruptedException {
        return space.send(PasskeyListView.class, "GET", base + "/passkeys");
    }

    /** An enrolment link. {@code reset} first removes every passkey. */
    public EnrolmentView invite(boolean reset, Optional<String> role) throws InterruptedException {
        return invite(reset, role, false);
    }

    public EnrolmentView invite(boolean reset, Optional<String> role, boolean clearFactors)
            throws InterruptedException {
        return space.send(
                EnrolmentView.class,
                "POST",
                base + "/passkeys",
                new PasskeyInviteRequestView(
                        Optional.of(reset), role, Optional.of(true).filter(wanted -> clearFactors)));
    }

    public JsonNode removePasskey(String id) throws InterruptedException {
        return space.send("DELETE", base + "/passkeys/" + id);
    }

    public FactorListView factors() throws InterruptedException {
        return space.send(FactorListView.class, "GET", base + "/factors");
    }

    public JsonNode enrolPassword(Secret password, Optional<Secret> current) throws InterruptedException {
        return space.send(
                "POST",
                base + "/factors/password",
                new FactorPasswordEnrolRequestView(password.reveal(), current.map(Secret::reveal)).toJson());
    }

    public TotpSeedView enrolTotp(Optional<Secret> current) throws InterruptedException {
        return space.send(
                TotpSeedView.class,
                "POST",
                base + "/factors/totp",
                new FactorTotpEnrolRequestView(current.map(Secret::reveal)));
    }

    /** Returns the settings, after any changes. */
    public SettingsView settings(SettingsUpdateRequestView changes) throws InterruptedException {
        return changes.equals(SettingsUpdateRequestView.of())
                ? space.send(SettingsView.class, "GET", base + "/settings")
                : space.send(SettingsView.class, "PATCH", base + "/settings", changes);
    }
}
