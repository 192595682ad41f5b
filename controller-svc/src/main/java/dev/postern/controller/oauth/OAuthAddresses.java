package dev.postern.controller.oauth;

import dev.postern.controller.AdminAddress;
import dev.postern.controller.ControllerConfig;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The addresses by which OAuth knows this Space and each Team's MCP endpoint. */
@Singleton
public final class OAuthAddresses {
    private final String issuer;
    private final AdminAddress admin;

    OAuthAddresses(ControllerConfig config, AdminAddress admin) {
        this.issuer = config.publicUrl().toString().replaceFirst("/$", "");
        this.admin = admin;
    }

    String issuer() {
        return issuer;
    }

    /** A local Space answers as 127.0.0.1 and as localhost, and a client insists on the one that it was given. */
    String base(@Nullable String host) {
        return admin.origin().getAuthority().equals(host) ? admin.origin().toString() : issuer;
    }

    static String path(String team) {
        return "/v1/teams/" + team + "/mcp";
    }

    static String scope(String team) {
        return "team:" + team;
    }

    /** The Team that a request is for. Some clients send no resource, and then the scope says. */
    public Optional<TeamId> teamOf(Optional<String> resource, String scope) {
        String bases = "(?i:" + Pattern.quote(issuer) + "|"
                + Pattern.quote(admin.origin().toString()) + ")";
        return Optional.of(resource.map(Pattern.compile(bases + path("([a-z0-9_]{1,40})") + "/?")::matcher)
                        .orElseGet(() -> Pattern.compile("(?:.* )?" + scope("([a-z0-9_]{1,40})") + "(?: .*)?")
                                .matcher(scope)))
                .filter(Matcher::matches)
                .map(found -> new TeamId(found.group(1)));
    }
}
