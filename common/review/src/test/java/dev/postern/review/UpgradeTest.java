package dev.postern.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.api.ChangeView;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.catalog.Catalog;
import dev.postern.spec.catalog.LanguagePack;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeTest {
    private static final String MESSAGE = """
            {"id":"%s","msgid":"Notes.","max_length":80,"params":[]}""".formatted(Catalog.idOf("Notes."));

    /** A manifest, a contract and dependencies, so that one replacement can change any of them. */
    private static final String INSTALLED = """
            [shimpz]
            spec = 1
            id = "notes"
            version = "1.0.0"
            name = "Notes"
            summary = "Notes."
            description = "Notes."
            creators = ["@your-handle"]
            github = "https://github.com/example/notes"
            genesis = "Read notes."
            [network]
            allowed_hosts = ["api.example.com"]
            [stored_inputs.key]
            kind = "password"
            label = "Notes."
            description = "Notes."
            help_url = "https://example.com/help"
            host = "api.example.com"
            header = "X-Key"
            routes = [{ method = "GET", path = "/books/*/notes", query = [{ name = "view", values = ["a", "b"] }] }]
            ---
            {"version":1,"messages":[%s],"actions":[{"id":"read","description":"Notes.","integrations":[],
             "stored_inputs":["key"],"input_files":[],"human_requests":["approval","input:password"],
             "input_schema":{"type":"object","additionalProperties":false},
             "output_schema":{"type":"object","additionalProperties":false},"effect":"read_only"}]}
            ---
            idna==3.7""".formatted(MESSAGE);

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        /books/*/notes; /books/*/*;        /0/lanes/0/routes/0/new; true
        /books/*/notes; /books/mine/notes; /0/lanes/0/routes/0/new; false
        "GET";          "POST";            /0/lanes/0/routes;       []
        ["key"];        [];                /0/lanes/0/new;          true
        "id":"read";    "id":"scan";       /0/new;                  true
        """)
    void reach_marksOnlyWhatTheInstalledVersionLacked(String from, String to, String pointer, String expected) {
        Reach reach = new Reach(admit(INSTALLED.replace(from, to)).policy(), List.of());

        assertThat(reach.toJson(Optional.of(new Terms(admit(INSTALLED), Narrowing.NONE)), Narrowing.NONE)
                        .at(pointer)
                        .toString())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {"read_only":true};      {};                      true;  read only (--read-only) is lifted
            {};                      {"read_only":true};      false; read only (--read-only) is set
            {};                      {"allow_post":["read"]}; true;  may now send POST
            {"allow_post":["read"]}; {};                      false; may no longer send POST
            {"only":["other"]};      {"only":["read"]};       true;  is no longer hidden
            {};                      {"only":["other"]};      false; is now hidden
            {"only":["read"]};       {};                      true;  those of later versions are offered too
            """)
    void plan_sameVersionUnderOtherLimits_namesTheChange(
            String before, String after, boolean widens, String description) {
        Narrowing installed = Narrowing.fromJson(StrictJson.parse(before));
        Narrowing proposed = Narrowing.fromJson(StrictJson.parse(after));
        Plan plan =
                new Plan(Optional.of(new Terms(admit(INSTALLED), installed)), new Terms(admit(INSTALLED), proposed));

        assertThat(plan.changes())
                .singleElement()
                .matches(change -> change.description().contains(description));
        assertThat(plan.widens()).isEqualTo(widens);
        assertThat(widens ? proposed.isWithin(installed) : installed.isWithin(proposed))
                .isFalse();
        assertThat(proposed.isWithin(installed)).isEqualTo(!widens);
    }

    @Test
    void changes_sameVersion_areNone() {
        assertThat(Upgrade.changes(admit(INSTALLED), admit(INSTALLED))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ["api.example.com"]; ["api.example.com", "b.example.com"]; true;  gains host b.example.com
            "GET";               "POST";                   true;  gains route POST /books/*/notes
            /books/*/notes;      /books/*/*;               true;  gains route GET /books/*/*
            /books/*/notes;      /books/mine/notes;        false; gains route GET /books/mine/notes
            ["a", "b"];          ["a", "c"];               true;  view=a|c
            ["a", "b"];          ["a"];                    false; view=a
            name = "view";       name = "mode";            true;  mode=a|b
            header = "X-Key";    query = "key";            true;  is now query key=<value>
            api.example.com;     api.example.org;          true;  must be set again
            example.com/help;    example.org/help;         false; the help link
            "read_only";         "mutating";               true;  the effect was read_only
            ["approval",;        [;                        true;  the authorization was approval and is now none
            "input:password"];   "input:password","input:text"]; true; gains request input:text
            ["key"];             [];                       true;  whose routes no longer limit its calls
            "id":"read";         "id":"scan";              true;  is new
            Read notes.;         Read all notes.;          false; the guidance for the model
            idna==3.7;           idna==3.8;                false; the version was 3.7 and is now 3.8
            idna==3.7;           idna==3.7 six==1.16;      true;  is new
            """)
    void changes_oneEdit_isShownAndMarkedIfItWidens(String from, String to, boolean widens, String description) {
        List<ChangeView> changes = Upgrade.changes(admit(INSTALLED), admit(INSTALLED.replace(from, to)));

        assertThat(changes).anyMatch(change -> change.description().contains(description) && change.widens() == widens);
        assertThat(changes.get(0).widens()).isEqualTo(widens);
    }

    static Admitted installed() {
        return admit(INSTALLED);
    }

    private static Admitted admit(String text) {
        String[] parts = text.split("---\n", -1);
        Policy policy = Policy.admit(parts[0].getBytes(UTF_8), parts[1].getBytes(UTF_8));
        Catalog catalog = policy.contract().catalog();
        var dependencies = Stream.of(parts[2].split(" "))
                .map(pin -> pin.split("==", -1))
                .map(pin -> new BuildInfo.Dependency(pin[0], pin[1]))
                .toList();
        return new Admitted(
                Digest.of(text.getBytes(UTF_8)),
                policy,
                LanguagePack.verify(LanguagePack.untranslated(catalog), catalog),
                new BuildInfo("3.14", "linux/amd64", Digest.of(new byte[0]), dependencies));
    }
}
