package dev.postern.e2e.fuzz;

import static dev.postern.e2e.fuzz.Parser.text;
import static dev.postern.e2e.fuzz.Samples.MANIFEST;
import static dev.postern.e2e.fuzz.Samples.file;
import static dev.postern.e2e.fuzz.Samples.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.builder.dependency.NpmLock;
import dev.postern.executor.RemoteMcpClient;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.admission.ServerSettings;
import dev.postern.spec.call.BinaryMessage;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.RoutesFile;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.GraphQlOperation;
import dev.postern.spec.route.PathTemplate;
import dev.postern.spec.route.RequestPath;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.FormFields;
import dev.postern.spec.rule.RuleFile;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The parsers behind rules, imported and wrapped Assistants, and OAuth for MCP clients. */
final class AuthorityParsers {
    private static final Set<String> REJECTED = Set.of("RejectedException");
    private static final Set<String> MALFORMED = Set.of("MalformedJsonException");
    private static final Set<String> INVALID = Set.of("MalformedJsonException", "InvalidValueException");

    static final List<Parser> ALL = List.of(
            Parser.of(
                    "rules",
                    "rules file",
                    REJECTED,
                    bytes -> readsBack(bytes, toml -> RuleFile.read("rules.toml", toml), AuthorityParsers::export),
                    json("""
                    [[rule]]
                    verdict = 'ask'
                    agent = 'triage'
                    action = 'create-*'
                    route = 'POST /repos/{owner}/{repo}/issues'
                    where = ['path.owner=acme', 'body.title=\\u00e9*']
                    unless = 'query.a=b'
                    times = 5
                    per = '1h'
                    until = '2099-01-31'
                    """)),
            Parser.of(
                    "settings",
                    "an Action's routes",
                    REJECTED,
                    bytes -> RoutesFile.parse(bytes, MANIFEST, Optional.empty()),
                    file("examples/github/postern.toml")),
            Parser.of(
                    "settings",
                    "an import's settings",
                    REJECTED,
                    bytes -> readsBack(bytes, ApiSettings::parse, ApiSettings::toToml),
                    json("""
                    [assistant]
                    id = 'a'
                    name = 'A'
                    guidance = 'b\\nc'
                    [api]
                    base_url = 'https://a.example.com:3000/v1'
                    auth = 'header:X-Key'
                    only = ['a*']
                    [actions.a]
                    summary = 'b'
                    """)),
            Parser.of(
                    "settings",
                    "a wrapped server's settings",
                    REJECTED,
                    bytes -> readsBack(bytes, ServerSettings::parse, ServerSettings::toToml),
                    json("""
                    [assistant]
                    id = 'a'
                    [server]
                    source = 'npm:@a/b@1.0.0'
                    hosts = ['a.example.com']
                    auth = 'bearer'
                    secrets = ['KEY']
                    args = ['--a']
                    env = { B = 'c' }
                    """)),
            Parser.of(
                    "settings",
                    "npm lock",
                    MALFORMED,
                    bytes -> NpmLock.fromJson(StrictJson.parse(bytes)),
                    json("[{'path':'node_modules/a','name':'a','version':'1.0.0','integrity':'sha512-" + "A".repeat(86)
                            + "=='}]")),
            Parser.of(
                    "document",
                    "API document",
                    Set.of("UnusableException"),
                    AuthorityParsers::importDocument,
                    file("examples/issues.openapi.yaml"),
                    json("""
                    {'swagger':'2.0','host':'a.example.com','basePath':'/v1','info':{'title':'A','version':'1'},
                     'securityDefinitions':{'k':{'type':'apiKey','in':'query','name':'k'}},
                     'definitions':{'N':{'allOf':[{'properties':{'n':{'$ref':'#/definitions/N'}},'required':['n']},
                       {'additionalProperties':{'type':'string','pattern':'^a+$','maxLength':3,'enum':['a'],'x-nullable':true}}]}},
                     'paths':{'/a/{path}':{'parameters':[{'in':'path','name':'path','type':'string'}],
                       'put':{'tags':['t'],'parameters':[{'in':'body','name':'b','schema':{'$ref':'#/definitions/N'}},
                         {'in':'query','name':'q','type':'array','collectionFormat':'pipes','items':{'type':'integer','minimum':1}}]},
                       'post':{'consumes':['multipart/form-data'],'parameters':[{'in':'formData','name':'f','type':'file'}]}}}}""")),
            Parser.of(
                    "request",
                    "route and path",
                    INVALID,
                    AuthorityParsers::match,
                    json("GET /repos/{owner}/a.{kind}/{path+}\n/repos/%C3%A9/a.b/c%2Fd/e?f=g")),
            Parser.of(
                    "request",
                    "form",
                    Set.of(),
                    bytes -> Hidden.on(new FormFields(text(bytes)), "get", "items.price"),
                    json("items[0][price]=%31&items[1][a]=b+c")),
            Parser.of(
                    "request",
                    "GraphQL",
                    Set.of(),
                    bytes -> GraphQlOperation.read("application/json", bytes),
                    json("{'query':'mutation M($a: [Int!]) { b: c(d: {e: $a}) { ... on F { g } } }'}")),
            Parser.of(
                    "request",
                    "message with a body",
                    MALFORMED,
                    bytes -> BinaryMessage.read(bytes, "frame"),
                    json("{'frame':{}}\nbody")),
            Parser.of(
                    "reply",
                    "encoded reply",
                    Set.of(),
                    AuthorityParsers::screen,
                    json("identity\ntext/plain; charset=utf-16\nbody")),
            Parser.of(
                    "reply",
                    "remote MCP reply",
                    Set.of("Unanswered"),
                    AuthorityParsers::askRemote,
                    json(
                            "event: message\ndata: {'jsonrpc':'2.0','id':1,'result':{'content':[{'type':'text','text':'a'}]}}\n\n")),
            Parser.of(
                    "reply",
                    "OAuth client",
                    INVALID,
                    bytes -> Hidden.call(
                            "controller.oauth.OAuthClient", "of", StrictJson.parse(bytes), Optional.empty()),
                    json("{'client_name':'a','redirect_uris':['http://127.0.0.1:1/a','cursor://a/b']}")));

    private AuthorityParsers() {}

    /** What Postern writes of a file that it accepted, it must read as the same. */
    private static <T> void readsBack(byte[] bytes, Function<byte[], T> read, Function<T, String> write) {
        String written = write.apply(read.apply(bytes));
        assertThatCode(() -> assertThat(write.apply(read.apply(written.getBytes(UTF_8))))
                        .isEqualTo(written))
                .as(written)
                .doesNotThrowAnyException();
    }

    private static String export(List<AccessRule> rules) {
        return String.join("\n", RuleFile.write(rules));
    }

    private static void importDocument(byte[] bytes) {
        Object document = Hidden.call("cli.importer.ApiDocument", "new", URI.create("https://a.example.com/a"), bytes);
        Object settings = Hidden.on(Hidden.call("cli.importer.DocumentDefaults", "new", document), "settings", "a");
        Hidden.call("cli.importer.Import", "new", document, settings);
    }

    private static void match(byte[] bytes) {
        String[] lines = (text(bytes) + "\n").split("\n", 3);
        ActionRoute.parse(lines[0], List.of("a.example.com"));
        PathTemplate template = new PathTemplate(lines[0].substring(lines[0].indexOf(' ') + 1));
        RequestPath path = new RequestPath("/" + lines[1].replaceFirst("^/", ""));
        template.match(path);
        template.looseMatches(path);
    }

    private static void screen(byte[] bytes) {
        String[] lines = (text(bytes) + "\n\n").split("\n", 3);
        new ProviderResponse(
                        200,
                        List.of(new Header("Content-Encoding", lines[0]), new Header("Content-Type", lines[1])),
                        lines[2].getBytes(UTF_8))
                .screen(Samples.HELD, "");
    }

    private static void askRemote(byte[] bytes) {
        JsonNode reply = StrictJson.object()
                .put("status", 200)
                .put("body", Base64.getEncoder().encodeToString(bytes));
        Hidden.call(
                "executor.ToolResults",
                "of",
                new RemoteMcpClient("https://a.example.com/mcp", frame -> reply).ask("tools/call", StrictJson.object()),
                false);
    }
}
