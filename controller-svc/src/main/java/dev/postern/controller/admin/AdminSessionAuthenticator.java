package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.VISITOR;

import dev.postern.controller.AdminAddress;
import dev.postern.controller.passkey.Passkey;
import dev.postern.controller.passkey.Sessions;
import dev.postern.service.access.Caller;
import dev.postern.service.access.SessionAuthenticator;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.quarkus.arc.ClientProxy;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.NewCookie;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Lets browsers into the Admin by their session's cookie. That cookie opens nothing outside it. */
@Singleton
final class AdminSessionAuthenticator implements SessionAuthenticator {
    static final String SIGN_IN_REQUIRED = "sign-in-required";

    private final Sessions sessions;
    private final AdminSession adminSession;
    private final AdminAddress admin;
    private final boolean secure;
    private final String cookieName;

    AdminSessionAuthenticator(Sessions sessions, AdminSession adminSession, AdminAddress admin) {
        this.sessions = sessions;
        this.adminSession = adminSession;
        this.admin = admin;
        this.secure = admin.origin().getScheme().equals("https");
        // A host's cookies are shared among its ports, and two Spaces may have one host.
        int port = admin.origin().getPort();
        this.cookieName = (secure ? "__Host-" : "") + "postern" + (port < 0 ? "" : "-" + port);
    }

    @Override
    public boolean leadsTo(String path) {
        return isAdmin(path);
    }

    static boolean isAdmin(String path) {
        return (path + "/").startsWith("/admin/");
    }

    @Override
    public Uni<Caller> identify(List<String> callers, ContainerRequestContext request) {
        // Against cross-site requests: a browser sends Origin with every POST, and no page can choose its value.
        if (request.getMethod().equals("POST")
                && !admin.origin().toString().equals(request.getHeaderString("Origin"))) {
            throw new ProblemException(
                    403, "origin-refused", "The Admin takes changes only from its own pages, at " + admin.of("") + ".");
        }
        Optional<String> team =
                Optional.ofNullable(request.getUriInfo().getPathParameters().getFirst("team"));
        // The request's scope is not active by the time the database answers.
        AdminSession current = ClientProxy.unwrap(adminSession);
        return Optional.ofNullable(request.getCookies().get(cookieName))
                .map(cookie -> sessions.find(new Secret(cookie.getValue())))
                .orElseGet(() -> Uni.createFrom().item(Optional.empty()))
                .invoke(session -> session.ifPresent(current::signedIn))
                .map(session -> callerOf(session, callers, team));
    }

    private static Caller callerOf(Optional<Sessions.Session> session, List<String> callers, Optional<String> team) {
        Optional<Passkey> member = session.map(Sessions.Session::passkey)
                .filter(passkey -> team.map(passkey.team().value()::equals).orElse(true));
        if (member.filter(passkey -> callers.contains(passkey.role())).isPresent()) {
            return member.get().caller(team.map(TeamId::new));
        }
        if (member.isPresent() && !callers.contains(VISITOR)) {
            throw new ProblemException(
                    403, "forbidden", "You are signed in as an approver, who can use only the Inbox.");
        }
        if (!callers.contains(VISITOR)) {
            throw new ProblemException(
                    403,
                    SIGN_IN_REQUIRED,
                    "You are not signed in to this Team. Sign in from another tab, then try again here.");
        }
        return new Caller(VISITOR, VISITOR, Optional.empty());
    }

    /** Replaces any session that the browser had. */
    NewCookie admit(Passkey passkey) {
        adminSession.session().ifPresent(sessions::close);
        return cookie(sessions.open(passkey).reveal(), Sessions.LIFETIME);
    }

    NewCookie dismiss() {
        adminSession.session().ifPresent(sessions::close);
        return cookie("", Duration.ZERO);
    }

    // Lax, so that a link from an agent's chat and a provider's callback arrive signed in.
    private NewCookie cookie(String value, Duration lifetime) {
        return new NewCookie.Builder(cookieName)
                .value(value)
                .path(secure ? "/" : "/admin")
                .maxAge((int) lifetime.toSeconds())
                .httpOnly(true)
                .secure(secure)
                .sameSite(NewCookie.SameSite.LAX)
                .build();
    }
}
