package dev.postern.e2e.harness;

import io.restassured.RestAssured;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One browser at the Admin, without the browser: it keeps a cookie, and sends forms as the pages' script does. */
public final class Captain {
    private final String origin;
    private final Map<String, String> cookies = new HashMap<>();
    private final Team team;
    private final Authenticator key;

    public Captain(Space space, Team team, Authenticator key) {
        this(space.adminOrigin(), team, key);
    }

    public Captain(String origin, Team team, Authenticator key) {
        this.origin = origin;
        this.team = team;
        this.key = key;
    }

    /** Signed in, with a new passkey. */
    public static Captain enrolled(Space space, Team team) {
        Captain captain = new Captain(space, team, new Authenticator(space.adminOrigin(), "EC"));
        captain.enrol(space.invite(team)).then().log().ifValidationFails().statusCode(200);
        return captain;
    }

    public Authenticator key() {
        return key;
    }

    public Map<String, String> cookies() {
        return Map.copyOf(cookies);
    }

    /** The last answer of the ceremony, whichever it is. */
    public Response enrol(String link) {
        Map<String, Object> form =
                new HashMap<>(Map.of("link", link.replaceFirst(".*#", ""), "label", "Laptop", "team", team.id()));
        Response options = post("/admin/enrol/challenge", form);
        if (options.statusCode() != 200) {
            return options;
        }
        form.put("passkey", key.create(options.path("challenge")));
        return post("/admin/enrol", form);
    }

    public Response signIn() {
        return post("/admin/sign-in", Map.of("passkey", prove("/admin/sign-in/challenge")));
    }

    /** The passkey's answer to a challenge from {@code path}. */
    public Map<String, Object> prove(String path) {
        return key.get(post(path, Map.of()).path("challenge"));
    }

    public Response answerWithPasskey(String request) {
        return post("inbox/" + request + "/answer", Map.of("passkey", prove("inbox/" + request + "/challenge")));
    }

    /** Presses Connect on the page of the grant's owner. */
    public Response connect(String grant) {
        String[] parts = grant.split("/", -1);
        String page = (parts[0].equals("service") ? "credentials/" : "assistants/") + parts[1];
        return post("grants/" + grant + "/connect", Map.of("revision", revision(page, "/" + parts[2] + "/connect")));
    }

    /** The revision that a page puts in the form whose address ends with {@code action}. */
    public String revision(String page, String action) {
        Matcher form = Pattern.compile(Pattern.quote(action) + "\">[\\s\\S]*?name=\"revision\" value=\"(\\w*)\"")
                .matcher(get(page).asString());
        if (!form.find()) {
            throw new AssertionError(page + " has no form for " + action);
        }
        return form.group(1);
    }

    /** Goes to the provider and consents, and returns the callback that the browser is yet to follow. */
    public String authorize(AuthorizationServer provider, String grant) {
        return provider.consent(connect(grant)
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200)
                .extract()
                .path("next"));
    }

    /** {@code path} is a URL, a path from the root, or one within the Team. No redirect is followed. */
    public Response get(String path) {
        return request().get(address(path));
    }

    public Response post(String path, Map<String, ?> fields) {
        Map<String, Object> form = new HashMap<>();
        fields.forEach((name, value) -> form.put(name, value instanceof String text ? List.of(text) : value));
        Response response = request().header("Origin", origin).body(form).post(address(path));
        cookies.putAll(response.cookies());
        return response;
    }

    /** With the cookie, and no {@code Origin}. */
    public RequestSpecification request() {
        return RestAssured.given()
                .baseUri(team.controller().toString())
                .urlEncodingEnabled(false)
                .contentType("application/json")
                .cookies(cookies)
                .redirects()
                .follow(false);
    }

    /** The same browser, served by another replica of the controller. */
    public Captain at(Space space, URI replica) {
        Captain moved = new Captain(space, team.at(replica), key);
        moved.cookies.putAll(cookies);
        return moved;
    }

    private String address(String path) {
        return path.startsWith("http")
                ? path.substring(origin.length())
                : path.startsWith("/") ? path : "/admin/teams/" + team.id() + "/" + path;
    }
}
