package dev.postern.cli.assistant;

import dev.postern.cli.Arguments;
import dev.postern.spec.admission.Bindings;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.route.Pins;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The terms that a Captain may set on an install. */
final class NarrowingOptions {
    @Option(
            names = "--only",
            arity = "1..*",
            paramLabel = "ACTION",
            description = "Hide every other Action. An upgrade keeps this.")
    private List<Arguments.Id> only = new ArrayList<>();

    @Option(
            names = "--read-only",
            description = "Hide the mutating Actions, and send only GET and HEAD. An upgrade keeps this.")
    private boolean readOnly;

    @Option(
            names = "--allow-post",
            paramLabel = "ACTION",
            description = "Let this read_only Action POST, as a search may need. Give it again on each upgrade.")
    private List<Arguments.Id> allowPost = new ArrayList<>();

    @Option(
            names = "--pin",
            paramLabel = "NAME=VALUE",
            description =
                    "Fix a route parameter, such as owner=acme. Repeat it for several names or values. An upgrade keeps this.")
    private List<String> pins = new ArrayList<>();

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "Like --only, for all the imported Actions of a group. Repeat it for several.")
    private List<Arguments.Id> groups = new ArrayList<>();

    @Option(
            names = "--feature",
            paramLabel = "ACTION",
            description =
                    "List this Action as a tool, although its Assistant has too many to list. An upgrade keeps this.")
    private List<Arguments.Id> featured = new ArrayList<>();

    @Option(
            names = "--bind",
            paramLabel = "CREDENTIAL=NAME",
            description =
                    "Use a connection for a secret, or a credential set for a Service. With no NAME, unbind it. An upgrade keeps this.")
    private List<String> bindings = new ArrayList<>();

    @Option(
            names = "--clear-narrowing",
            description = "Drop the installed version's --only, --group, --read-only, --pin, --feature and --bind.")
    private boolean clear;

    Narrowing.Change change() {
        List<String> offered = Stream.concat(ids(only).stream(), groups.stream().map(group -> Narrowing.GROUP + group))
                .toList();
        return new Narrowing.Change(
                clear,
                Optional.of(offered).filter(ids -> !ids.isEmpty()),
                readOnly ? Optional.of(true) : Optional.empty(),
                ids(allowPost),
                Pins.parse(pins),
                ids(featured),
                Bindings.parse(bindings));
    }

    private static List<String> ids(List<Arguments.Id> given) {
        return given.stream().map(Arguments.Id::value).toList();
    }
}
