package dev.postern.cli.assistant;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.InstallView;
import dev.postern.api.ReviewView;
import dev.postern.api.Views;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Progress;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "install", description = "Show what an Assistant can reach, and install it if you agree.")
final class InstallAssistantCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "DIR|SNAPSHOT",
            description = "The directory that holds the project, or a file made by `assistant stage`.")
    private Path origin;

    @Option(names = "--team", required = true, paramLabel = "TEAM")
    private TeamId team;

    @Mixin
    private Consent consent;

    @Mixin
    private NarrowingOptions options;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Narrowing.Change limits = options.change();
        SpaceClient client = environment.client();
        List<String> warnings = new ArrayList<>();
        ReviewView review;
        try (Progress progress = new Progress(console, "Reading " + origin)) {
            if (Files.isRegularFile(origin)) {
                Artifact staged = new Snapshot(origin).read();
                progress.step("The Space is rebuilding the snapshot");
                review = client.upload(team, Submission.of(staged));
                difference(staged, review).ifPresent(warnings::add);
            } else {
                SourcePackage source = SourcePackage.collect(origin);
                warnings.addAll(source.warnings());
                progress.step("The Space is building");
                review = client.upload(team, source);
            }
        }
        warnings.addAll(Views.each(review.warnings()));

        ReviewView planned = client.plan(team, review, limits);
        List<String> terms = new ArrayList<>(ReviewText.lines(planned));
        warnings.forEach(warning -> terms.add("warning: " + warning));
        consent.require(console, terms, "Install for Team " + team + "?", "nothing was installed");

        InstallView installed = client.install(team, planned);
        ObjectNode result = installed.toJson();
        warnings.forEach(warning -> result.withArrayProperty("warnings").add(warning));
        console.result(result, InstallText.changed("Installed", team, installed));
        return true;
    }

    /** Why the Space's artifact is not the snapshot, if it is not. */
    static Optional<String> difference(Artifact staged, ReviewView review) {
        if (review.digest().equals(staged.digest().value())) {
            return Optional.empty();
        }
        String here = "Python " + staged.python() + " on " + staged.buildInfo().platform();
        String there = "Python " + review.python() + " on " + review.platform();
        return Optional.of("the Space's digest is not the snapshot's (" + staged.digest() + "): "
                + (here.equals(there)
                        ? "the snapshot was made with another SDK or release of Postern, or was altered afterwards"
                        : "the snapshot is for " + here + ", and the Space built for " + there)
                + ". The review is of the Space's build, from the snapshot's source, lock and pack");
    }
}
