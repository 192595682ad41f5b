package dev.postern.cli.assistant;

import dev.postern.api.ReviewView;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.project.Project;
import dev.postern.review.Review;
import dev.postern.spec.admission.Admitted;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "Build an Assistant in the sandbox and show its review. Needs no Space.")
final class CheckAssistantCommand extends Subcommand {
    @Mixin
    private Project project;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        Project.Build build = project.build(console, environment.home());
        ReviewView review = new Review(Admitted.of(build.artifact()), Optional.empty())
                .view()
                .withWarnings(build.warnings());
        console.result(review, ReviewText.lines(review));
        return true;
    }
}
