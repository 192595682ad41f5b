package dev.postern.e2e.fuzz;

import static dev.postern.e2e.fuzz.Samples.CONTRACT;
import static dev.postern.e2e.fuzz.Samples.HELD;
import static dev.postern.e2e.fuzz.Samples.MANIFEST;
import static dev.postern.e2e.fuzz.Samples.file;
import static dev.postern.e2e.fuzz.Samples.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.builder.dependency.Lock;
import dev.postern.builder.dependency.Requirement;
import dev.postern.chain.ChainVerifier;
import dev.postern.chain.Link;
import dev.postern.crypto.KeyRing;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.CallHead;
import dev.postern.spec.call.FrameScreen;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.catalog.LanguagePack;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.form.CredentialForm;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.request.HumanRequest;
import dev.postern.spec.schema.Schema;
import dev.postern.spec.service.ServiceManifest;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One of the parsers that Postern has of its own, with a sample that it accepts.
 *
 * @param target the Jazzer target that it is part of
 * @param refusals the simple names of what it may throw; anything else is a finding
 */
record Parser(String target, String name, Consumer<byte[]> parse, List<byte[]> samples, Set<String> refusals) {
    private static final Set<String> REJECTED = Set.of("RejectedException");
    private static final Set<String> MALFORMED = Set.of("MalformedJsonException");
    private static final Set<String> EITHER = Set.of("RejectedException", "MalformedJsonException");
    private static final AttemptContext GRANT = new AttemptContext(
            new TeamId("a"),
            Digest.of(new byte[0]),
            "get-issue",
            new UUID(0, 0).toString(),
            true,
            Narrowing.NONE,
            List.of("github-token"));

    private static final List<Parser> SPECIFIED = List.of(
            of(
                    "manifest",
                    "shimpz.toml",
                    REJECTED,
                    ManifestParser::parse,
                    Samples.MANIFEST_FILE,
                    file("examples/cloudflare/shimpz.toml")),
            of(
                    "service",
                    "shimpz.driver.toml",
                    REJECTED,
                    ServiceManifest::parse,
                    file("credential-svc/shimpz.driver.toml")),
            of(
                    "service",
                    "credential form",
                    EITHER,
                    CredentialForm::parse,
                    file("credential-svc/src/main/resources/shimpz.credentials.json")),
            of("archive", "source package", REJECTED, SourcePackage::read, Samples.source()),
            of("archive", "snapshot", REJECTED, Submission::read, Samples.submission()),
            of(
                    "archive",
                    "icon",
                    REJECTED,
                    bytes -> Hidden.call("spec.source.Icon", "check", (Object) bytes),
                    Samples.icon()),
            of("contract", "contract", REJECTED, bytes -> Contract.parse(bytes, MANIFEST), Samples.CONTRACT_FILE),
            of(
                    "language",
                    "language pack",
                    REJECTED,
                    bytes -> LanguagePack.verify(bytes, CONTRACT.catalog()),
                    LanguagePack.untranslated(CONTRACT.catalog())),
            of(
                    "language",
                    "translations",
                    REJECTED,
                    bytes -> Hidden.call("builder.pack.TranslationsFile", "new", bytes, CONTRACT.catalog()),
                    json("{'de':{'" + MANIFEST.summary() + "':'Text'}}")),
            of(
                    "schema",
                    "schema",
                    Set.of("MalformedJsonException", "RejectedException", "InvalidValueException"),
                    Parser::schema,
                    json("""
            [{'type':'object','additionalProperties':false,'$defs':{'n':{'type':'number','multipleOf':0.1,'maximum':9}},
              'properties':{'a':{'type':'string','pattern':'(?i)^[a-c\\\\d]{1,3}(x|y)*$'},
                'b':{'type':'array','uniqueItems':true,'items':{'anyOf':[{'$ref':'#/$defs/n'},{'enum':[null]}]}}}},
             {'a':'abx','b':[0.3,null]}]""")),
            of(
                    "project",
                    "pyproject.toml",
                    REJECTED,
                    bytes -> Hidden.call("builder.Pyproject", "parse", (Object) bytes),
                    file("examples/github/pyproject.toml")),
            of(
                    "project",
                    "requirement",
                    Set.of(),
                    bytes -> Requirement.parse(text(bytes))
                            .ifPresent(each -> each.versions().admit("1.2.3")),
                    json("a[b] (>=1.0,!=1.1.*,~=1.2) ; os_name == 'x'")),
            of("project", "lock", REJECTED, Lock::parse, json("a==1 \\\n    --hash=sha256:" + "0".repeat(64) + "\n")),
            of(
                    "frame",
                    "fetch frame and route",
                    MALFORMED,
                    Parser::fetch,
                    json(
                            "{'type':'fetch','method':'GET','url':'https://api.github.com/repos/a/b/issues/1?a=b','headers':[['a','b']],'body':'YQ==','timeout_ms':9}")),
            of(
                    "frame",
                    "terminal frame",
                    MALFORMED,
                    bytes -> FrameScreen.screen(StrictJson.parse(bytes), HELD).toJson(),
                    json(
                            "{'type':'failure','failure':{'error_type':'a','message':'held/é value','provider':null,'http_status':500,'response_excerpt':'a','redacted':false,'truncated':false}}")),
            of("frame", "request", MALFORMED, Parser::request, Samples.request()),
            of(
                    "text",
                    "echo scan",
                    Set.of(),
                    bytes -> new ProviderResponse(200, List.of(new Header("a", new String(bytes, ISO_8859_1))), bytes)
                            .screen(HELD, ""),
                    json("%68eld\\/\\u00e9 valu")),
            of(
                    "text",
                    "canonical JSON",
                    MALFORMED,
                    Parser::canonical,
                    json("{'b':[1e-7,-0.0,12345678901234567890],'a':'\\ud83d\\ude00'}")),
            of("text", "key file", MALFORMED, KeyRing::parse, KeyRing.generate()),
            of(
                    "text",
                    "audit link",
                    MALFORMED,
                    bytes -> new ChainVerifier(Optional.empty()).accept(Link.fromJson(StrictJson.parse(bytes))),
                    Samples.link()),
            of(
                    "peer",
                    "MCP message",
                    Set.of("MalformedJsonException", "RpcException"),
                    bytes -> Hidden.call("controller.mcp.RpcMessage", "parse", StrictJson.parse(bytes)),
                    json("{'jsonrpc':'2.0','id':1,'method':'a','params':{'_meta':{}}}")),
            of(
                    "peer",
                    "token reply",
                    Set.of("MalformedJsonException", "ProblemException"),
                    bytes -> Hidden.call(
                            "credential.oauth.OAuthTokens", "fromReply", StrictJson.parse(bytes), Instant.EPOCH),
                    json(
                            "{'access_token':'abcdefghijklmnop','token_type':'bearer','expires_in':600,'refresh_token':'abcdefghijklmnop'}")),
            of(
                    "peer",
                    "object listing",
                    Set.of("ProblemException"),
                    bytes -> Hidden.call("credential.r2.ObjectListing", "read", new ByteArrayInputStream(bytes)),
                    json(
                            "<a><Contents><Key>a</Key><LastModified>2026-01-01T00:00:00Z</LastModified><Size>1</Size></Contents><IsTruncated>false</IsTruncated></a>")),
            of(
                    "peer",
                    "Pod frame",
                    Set.of("UncheckedIOException"),
                    bytes -> Hidden.call(
                            "sandbox.kubernetes.Frame", "read", new DataInputStream(new ByteArrayInputStream(bytes))),
                    new byte[] {'O', 0, 0, 0, 1, 'a'}),
            of(
                    "peer",
                    "PostgreSQL URL",
                    Set.of("ConfigurationException"),
                    bytes -> Hidden.call("postgresql.Dsn", "parse", text(bytes)),
                    json("postgresql://a:b%20@db.example.com:5432/c?sslmode=require")));

    static List<Parser> all() {
        return Stream.concat(SPECIFIED.stream(), AuthorityParsers.ALL.stream()).toList();
    }

    /** Returns if the parser accepts the input, or refuses it as it should. */
    void endure(byte[] input) {
        try {
            parse.accept(input);
        } catch (RuntimeException e) {
            if (!refusals.contains(e.getClass().getSimpleName())) {
                throw e;
            }
        }
    }

    @Override
    public String toString() {
        return name;
    }

    static Parser of(String target, String name, Set<String> refusals, Consumer<byte[]> parse, byte[]... samples) {
        return new Parser(target, name, parse, List.of(samples), refusals);
    }

    private static void schema(byte[] bytes) {
        JsonNode pair = StrictJson.parse(bytes);
        Schema.compile(pair.path(0)).validate(pair.path(1));
        Hidden.call("controller.mcp.PortableSchema", "ofInput", pair.path(0));
    }

    private static void fetch(byte[] bytes) {
        JsonNode frame = StrictJson.parse(bytes);
        CallHead.of(frame);
        if (new CallPolicy(
                                new Policy(MANIFEST, CONTRACT, Optional.empty()),
                                CONTRACT.action(GRANT.action()).orElseThrow(),
                                GRANT)
                        .decide(frame)
                instanceof Verdict.Admitted call) {
            assertThat(call.request().target()).matches("/repos(/(?!\\.\\.?(/|\\?|$))[A-Za-z0-9._~-]+)+(\\?[!-~]*)?");
            HELD.place(call);
        }
    }

    /** The fuzzer could never find a fingerprint, so it is given one. */
    private static void request(byte[] bytes) {
        if (StrictJson.parse(bytes) instanceof ObjectNode request) {
            HumanRequest.parse(request.put("fingerprint", HumanRequest.fingerprint(request)), CONTRACT.catalog())
                    .fault(request.path("kind"));
        }
    }

    private static void canonical(byte[] bytes) {
        byte[] once = CanonicalJson.write(StrictJson.parse(bytes));
        assertThat(CanonicalJson.write(StrictJson.parse(once))).isEqualTo(once);
    }

    static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }
}
