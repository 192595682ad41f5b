package dev.postern.spec.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.admission.Notes;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteTableTest {
    private static final String HOST = "api.example.com";
    private static final RouteTable TABLE = new RouteTable(
            Map.of(
                    "own",
                    routes(
                            "GET /user/{id}",
                            "GET /repos/{owner}/{repo}/raw/{path+}",
                            "DELETE /repos/{owner}/{repo}/labels/{name}",
                            "GET /Messages/{sid}.json",
                            "POST /sheets/{id}:batchUpdate",
                            "GET /users/@me",
                            "GET /projects/{slug}/",
                            "GET /issues?state=open|all"),
                    "other",
                    routes("GET /user/keys")),
            routes("GET /user/{id}/tokens"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /user/7                                   | {id=7}
            GET    | /user/group%2Fapp                         | {id=group/app}
            GET    | /repos/a/b/raw/src/auth/tokenizer.py      | {owner=a, path=src/auth/tokenizer.py, repo=b}
            GET    | /repos/a/b/raw/docs/Getting%20Started.md  | {owner=a, path=docs/Getting Started.md, repo=b}
            GET    | /repos/a/b/raw/web/%5Bid%5D/.gitignore    | {owner=a, path=web/[id]/.gitignore, repo=b}
            DELETE | /repos/a/b/labels/C%23                    | {name=C#, owner=a, repo=b}
            GET    | /Messages/SM1.json                        | {sid=SM1}
            POST   | /sheets/1x:batchUpdate                    | {id=1x}
            GET    | /users/@me                                | {}
            GET    | /projects/app/                            | {slug=app}
            GET    | /issues?state=all&page=2                  | {}
            GET    | /issues?state=closed                      | no route of this Action matches
            GET    | /projects/app                             | no route of this Action matches
            POST   | /user/7                                   | no route of this Action matches
            GET    | /user/keys                                | could be read as another route
            GET    | /user/KEYS                                | could be read as another route
            GET    | /user/%6Beys                              | could be read as another route
            GET    | /user/%256Beys                            | could be read as another route
            GET    | /user/keys.json                           | could be read as another route
            GET    | /user/keys;x                              | could be read as another route
            GET    | /user/keys%3Fx                            | could be read as another route
            GET    | /user/7%2Ftokens                          | could be read as another route
            DELETE | /repos/a/b%3F/labels/x                    | no route of this Action matches
            DELETE | /repos/a/b/labels/%23                     | starts with one of
            DELETE | /repos/a/b/labels/%2F                     | starts with one of
            GET    | /repos/a/b/raw/x//y                       | segment is empty
            GET    | /repos/a/b/raw/x/                         | no route of this Action matches
            GET    | /repos/a/b/raw/../../c/raw/x              | dot segment
            GET    | /repos/a/b/raw/x%2F..%2Fy                 | dot segment
            GET    | /repos/a/b/raw/%252e%252e/y               | dot segment
            GET    | /repos/a/b/raw/..;/y                      | dot segment
            GET    | /repos/a/b/raw/x%5Cy                      | backslash
            GET    | /repos/a/b/raw/x%250Ay                    | control character
            GET    | /repos/a/b/raw/%C0%AE                     | not percent-encoded UTF-8
            """)
    void matches_target_givesItsValuesOrTheReason(Method method, String target, String expected) {
        String outcome = TABLE.matches("own", method, HOST, target).stream()
                .findFirst()
                .map(match -> new TreeMap<>(match.parameters()).toString())
                .orElseGet(() -> TABLE.explainMiss("own", method, HOST, target));

        assertThat(outcome).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [actions.count-notes]\\nroutes = ["get /books/{book}"]                        | ok
            [actions.count-notes]\\nroutes = ["GET /tokens"]\\nsensitive = true           | ok
            [actions.count-notes]\\nroutes = ["GET /books/{token}"]                       | ok
            [actions.count-notes]\\nroutes = ["GET /tokens"]                              | :2: actions.count-notes.routes[0] spells a word
            [actions.count-notes]\\nroutes = ["GET /books/*"]                             | may hold only {name}
            [actions.count-notes]\\nroutes = ["GET /{a}{b}"]                              | needs text between
            [actions.count-notes]\\nroutes = ["GET /{a}/{a}"]                             | twice
            [actions.count-notes]\\nroutes = ["GET /a/../b"]                              | no dot segment
            [actions.count-notes]\\nroutes = ["GET https://b.example.com/a"]              | one of the allowed hosts
            [actions.count-note]\\nroutes = []                                            | did you mean count-notes?
            [actions]                                                                     | actions.count-notes is missing
            """)
    void routesFile_isReadOrRefusedByLine(String text, String expected) {
        byte[] file = ("\uFEFF" + text.replace("\\n", "\r\n")).getBytes(UTF_8);

        List<Finding> findings = Notes.findings(() -> Policy.admit(
                Notes.MANIFEST.getBytes(UTF_8), StrictJson.write(Notes.contract(Notes.action())), Optional.of(file)));

        assertThat(findings.isEmpty() ? "ok" : findings.toString().replace("_", " "))
                .contains(expected);
    }

    private static List<ActionRoute> routes(String... texts) {
        return Stream.of(texts)
                .map(text -> ActionRoute.parse(text, List.of(HOST)))
                .toList();
    }
}
