package dev.postern.e2e.fuzz;

import java.util.List;

/** The class that Jazzer drives. It gives each input to the parsers of the target named by a system property. */
public final class Target {
    static final String PROPERTY = "postern.fuzz.target";

    private static final List<Parser> PARSERS = Parser.all().stream()
            .filter(parser -> parser.target().equals(System.getProperty(PROPERTY)))
            .toList();

    private Target() {}

    public static void fuzzerTestOneInput(byte[] input) {
        PARSERS.forEach(parser -> parser.endure(input));
    }
}
