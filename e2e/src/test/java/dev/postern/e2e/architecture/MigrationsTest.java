package dev.postern.e2e.architecture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.spec.value.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The previous version serves while a migration runs, and after it. docs/testing.md states the rule. */
class MigrationsTest {
    private static final Path ROOT = Installation.current().root();
    private static final String RELEASED = "e2e/src/test/resources/migrations.sha256";
    private static final String EXPLAINED = "explained ";
    private static final Pattern CREATION = Pattern.compile("create table (\\w+).*");
    private static final Pattern CHANGE =
            Pattern.compile("(?:alter table|create unique index (?:\\w+ )?on) (\\w+) ?(.*)");
    private static final Pattern ADDITION =
            Pattern.compile("create (index|sequence|function|trigger \\w+ after) (?!concurrently).*|insert into .*");
    private static final Pattern HARMLESS_ACTION =
            Pattern.compile("add column (?!.*\\b(unique|primary|check)\\b)((?!.*not null).*|.* default .*)"
                    + "|alter column \\w+ (set storage|set default) .*");

    @Test
    void migration_onceListed_neverChanges() throws IOException {
        assertThat(migrations().entrySet())
                .map(file -> Digest.of(file.getValue().getBytes(UTF_8)).hex() + "  " + file.getKey())
                .as("Flyway refuses to start on an edited migration. Add a new one, and its line to %s", RELEASED)
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(ROOT.resolve(RELEASED)));
    }

    @Test
    void migration_onlyAdds() throws IOException {
        assertThat(migrations())
                .isNotEmpty()
                .allSatisfy((file, sql) -> assertThat(breaking(sql))
                        .as("what in %s could break the previous version", file)
                        .isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            create table t (a int); alter table t drop column a     | alter table t drop column a
            create table t (a int); create unique index on t (a)    | create unique index on t (a)
            create index on t (a)                                   | create index concurrently on t (a)
            alter table t add column a int not null default 0       | alter table t add column a int not null
            alter table t add column a numeric(9, 2), add column b int | alter table t add column a int, drop column b
            alter table t add column a int                          | alter table t add column a int unique
            alter table t alter column a set default 1              | alter table t alter column a set not null
            alter table t alter column a set storage external       | alter table t alter column a type bigint
            create trigger a after insert on t execute function f() | create trigger a before insert on t execute function f()
            insert into t values (1)                                | DELETE FROM t
            create table renamed (a int)                            | alter table t rename to renamed
            /* drop table t; */ create sequence s                   | create sequence s; truncate t
            -- compatible: unused since 0.1; so it can go\\n drop table t | -- unused\\n drop table t
            """)
    void rule_refusesWhatTheOldCodeWouldNotice(String passes, String refused) {
        assertThat(breaking(passes.replace("\\n", "\n"))).isEmpty();
        assertThat(breaking(refused.replace("\\n", "\n"))).hasSize(1);
    }

    /** Every statement that is not known to be harmless. */
    private static List<String> breaking(String sql) {
        String bare = sql.toLowerCase(Locale.ROOT)
                .replaceAll("-- compatible: \\S.*", EXPLAINED)
                .replaceAll("--.*|(?s:/\\*.*?\\*/)|('[^']*')|(?s:\\$\\$.*?\\$\\$)", " $1")
                .replaceAll("'[^']*'", "''")
                .replaceAll("\\s+", " ");
        Set<String> created = new HashSet<>();
        List<String> breaking = new ArrayList<>();
        for (String statement :
                Stream.of(bare.split(";", -1)).map(String::strip).toList()) {
            Matcher creation = CREATION.matcher(statement);
            Matcher change = CHANGE.matcher(statement);
            if (creation.matches()) {
                created.add(creation.group(1));
            } else if (change.matches()
                    ? !created.contains(change.group(1)) && !isHarmless(change.group(2))
                    : !statement.isEmpty()
                            && !statement.startsWith(EXPLAINED)
                            && !ADDITION.matcher(statement).matches()) {
                breaking.add(statement);
            }
        }
        return breaking;
    }

    private static boolean isHarmless(String actions) {
        return Stream.of(actions.replaceAll("\\([^()]*\\)", "()").split(", ?", -1))
                .allMatch(HARMLESS_ACTION.asMatchPredicate());
    }

    private static Map<String, String> migrations() throws IOException {
        Map<String, String> migrations = new TreeMap<>();
        for (Service service : Service.values()) {
            if (service.hasDatabase()) {
                try (Stream<Path> files =
                        Files.list(ROOT.resolve(service.module() + "/src/main/resources/db/migration"))) {
                    for (Path file : files.toList()) {
                        migrations.put(
                                ROOT.relativize(file).toString(),
                                Files.readString(file).replace("\r\n", "\n"));
                    }
                }
            }
        }
        return migrations;
    }
}
