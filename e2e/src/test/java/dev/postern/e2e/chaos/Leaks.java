package dev.postern.e2e.chaos;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.postern.e2e.harness.Space;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Searches whatever must hold no secret as it goes by, since a long run makes too much of it to keep. */
final class Leaks {
    /** In the forms in which the provider echoes it: plain, base64 and hexadecimal. */
    private static final List<String> FORMS = List.of(History.CANARY, "Y2FuYXJ5", "63616e617279");

    private final Set<String> places = ConcurrentHashMap.newKeySet();

    void search(String place, String text) {
        if (FORMS.stream().anyMatch(text::contains)) {
            places.add(place);
        }
    }

    void searchLogs(Space space) throws IOException {
        try (Stream<Path> files = Files.list(space.home().log("any").getParent())) {
            for (Path file : files.toList()) {
                try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
                    lines.forEach(line -> search(file.getFileName().toString(), line));
                }
            }
        }
    }

    /** A row's text has its bytes in hexadecimal. */
    void searchDatabase(Space space) throws SQLException {
        String holdsOne = FORMS.stream()
                .flatMap(form -> Stream.of(form, HexFormat.of().formatHex(form.getBytes(UTF_8))))
                .distinct()
                .map(form -> "strpos(text, '" + form + "') > 0")
                .collect(joining(" or "));
        try (Connection database = space.database();
                Statement statement = database.createStatement();
                ResultSet tables = database.getMetaData().getTables(null, "postern%", "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                String table = tables.getString("TABLE_SCHEM") + "." + tables.getString("TABLE_NAME");
                try (ResultSet found = statement.executeQuery("select 1 from (select cast(t as text) as text from "
                        + table + " t offset 0) rows where " + holdsOne + " limit 1")) {
                    if (found.next()) {
                        places.add(table);
                    }
                }
            }
        }
    }

    Set<String> places() {
        return Set.copyOf(places);
    }
}
