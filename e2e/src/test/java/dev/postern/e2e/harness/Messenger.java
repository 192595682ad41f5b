package dev.postern.e2e.harness;

import io.restassured.response.Response;
import java.util.Map;

/** An Assistant that sends what it is told to, with a bearer token at one host and no credential at another. */
public final class Messenger {
    public static final String ID = "messenger";
    public static final String KEY = "tok_0123456789abcdef";

    private static final String PLACEMENT = """
            header = "Authorization"
            scheme = "Bearer"
            routes = [{ method = "GET", path = "/messages/*" }, { method = "POST", path = "/messages/*" }]""";

    private Messenger() {}

    /** {@code send} writes to a path, {@code read} reads one, and {@code say} returns or raises its input. */
    public static Fixture usual() {
        return sendingKeyTo("api.example.com");
    }

    public static Fixture sendingKeyTo(String host) {
        String call = "return {'text': (await ctx.fetch('%s', 'https://" + host + "/messages/' + text)).text()}";
        return Fixture.named(ID, "api.example.com", "other.example.com")
                .storedInput("key", host, PLACEMENT)
                .action("send", action("mutating", call.formatted("POST")))
                .action("read", action("read_only", call.formatted("GET")))
                .action(
                        "say",
                        action(
                                "read_only",
                                "if text.startswith('!'):\n        raise ValueError(text)\n    return {'text': text}"));
    }

    /** A version that declares no secret. */
    public static Fixture withoutKey(String id) {
        return Fixture.named(id)
                .action("say", action("read_only", "return {'text': text}").replaceFirst(", stored_inputs.*]", ""));
    }

    public static Team install(Team team) {
        team.install(usual());
        team.setSecret(ID, "key", KEY);
        return team;
    }

    public static Response call(Team team, String action, String text) {
        return team.invoke(ID, action, Map.of("text", text));
    }

    private static String action(String effect, String body) {
        return """
                from typing import TypedDict
                from shimpz import Context, action
                class Said(TypedDict):
                    text: str
                @action(description="Do it.", effect="%s", stored_inputs=["key"], human_requests=["input:password"])
                async def run(text: str, *, ctx: Context) -> Said:
                    %s
                """.formatted(effect, body);
    }
}
