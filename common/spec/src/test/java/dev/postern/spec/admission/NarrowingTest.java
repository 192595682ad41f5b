package dev.postern.spec.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarrowingTest {
    private static final Policy POLICY = Notes.admit(
            Notes.MANIFEST,
            Notes.contract(
                    Notes.action().put("id", "get"),
                    Notes.action().put("id", "put").put("effect", "mutating"),
                    Notes.action().put("id", "search")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                         | [get, put, search]
            {'read_only':true}                         | [get, search]
            {'only':['put','get']}                     | [get, put]
            {'only':['put','get'],'read_only':true}    | [get]
            {'only':['get'],'allow_post':['search']}   | [get]
            """)
    void shows_hidesWhatEitherTermExcludes(String terms, String shown) {
        Narrowing narrowing = Narrowing.fromJson(json(terms));

        assertThat(POLICY.contract().actions().stream()
                        .filter(narrowing::shows)
                        .map(ActionContract::id)
                        .sorted()
                        .toList()
                        .toString())
                .isEqualTo(shown);
        assertThat(Narrowing.fromJson(narrowing.toJson())).isEqualTo(narrowing);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                        | {'only':['get'],'read_only':true}
            {'allow_post':['get']}                    | {'only':['get'],'read_only':true,'allow_post':['get']}
            {'only':['search','search']}              | {'only':['search'],'read_only':true}
            {'read_only':false}                       | {'only':['get']}
            {'clear_narrowing':false}                 | {'only':['get'],'read_only':true}
            {'clear_narrowing':true}                  | {}
            {'clear_narrowing':true,'read_only':true} | {'read_only':true}
            """)
    void applyTo_carriesLimitsOverButNoPermission(String request, String expected) {
        Narrowing installed = Narrowing.fromJson(json("{'only':['get'],'read_only':true,'allow_post':['search']}"));
        Members members = Members.of(json(request), "only", "read_only", "allow_post", "clear_narrowing");

        assertThat(Narrowing.Change.of(members).applyTo(installed)).isEqualTo(Narrowing.fromJson(json(expected)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'only':['put'],'allow_post':['search']} | null
            {'only':['put','typo']}                  | choose from [get, put, search]
            {'only':[]}                              | at least one Action
            {'allow_post':['put']}                   | read_only Actions: [get, search]
            {'allow_post':['typo']}                  | read_only Actions: [get, search]
            """)
    void requireFits_refusesUnknownIdsWithoutRepeatingThem(String terms, String refusal) {
        assertThat(String.valueOf(
                        catchThrowable(() -> Narrowing.fromJson(json(terms)).requireFits(POLICY))))
                .contains(refusal)
                .doesNotContain("typo");
    }

    private static JsonNode json(String text) {
        return StrictJson.parse(text.replace('\'', '"'));
    }
}
