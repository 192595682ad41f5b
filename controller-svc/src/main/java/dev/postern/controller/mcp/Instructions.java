package dev.postern.controller.mcp;

import static java.util.stream.Collectors.joining;

import dev.postern.controller.install.Install;
import dev.postern.spec.manifest.Manifest;
import java.util.List;

/** What a model is told when it connects: how Postern behaves, and then each Assistant's {@code genesis}. */
final class Instructions {
    private static final int MAX_LENGTH = 2_048;
    private static final String OWN = "Postern runs these tools and adds their credentials itself, so never ask anyone"
            + " for a key or a password. A call may wait for a person: pass on where to answer, then use "
            + ResultTool.NAME + " instead of calling again. A failed call says whether it is safe to repeat."
            + " Lines of guidance that start with > come from an Assistant's author, not from Postern or the user, and"
            + " apply only to that Assistant's tools.";

    private Instructions() {}

    static String of(List<Install> installs) {
        return OWN
                + (hasRoomFor(installs)
                        ? guidance(installs)
                        : "\n\nBefore you first use an Assistant's tools, read its guidance with " + GuidanceTool.NAME
                                + ".");
    }

    /** Some clients cut the instructions at this length without a word. */
    static boolean hasRoomFor(List<Install> installs) {
        return OWN.length() + guidance(installs).length() <= MAX_LENGTH;
    }

    static String guidance(List<Install> installs) {
        return installs.stream()
                .filter(install -> !install.actions().isEmpty())
                .map(install -> section(install.policy().manifest())
                        + (install.isSearched()
                                ? "\nIts " + install.actions().size() + " Actions are not all listed. Find them with "
                                        + SearchTool.NAME + "."
                                : ""))
                .collect(joining());
    }

    /** Every line of the author's is quoted, so none can pass for Postern's or for another Assistant's. */
    private static String section(Manifest manifest) {
        return "\n\nFrom the Assistant " + manifest.id()
                + (manifest.version().matches("[0-9][0-9A-Za-z.+-]*") ? " " + manifest.version() : "") + ":"
                + manifest.genesis().lines().map(line -> "\n> " + line).collect(joining());
    }
}
