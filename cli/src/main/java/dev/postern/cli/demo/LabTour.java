package dev.postern.cli.demo;

import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Postern;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The demo's scenes against a Space that a lab has deployed; scripts/lab/tour.sh starts it. The stand-in's certificate
 * is the JVM's default one, since the Space had to trust it before this process existed.
 */
@Command(name = "tour")
public final class LabTour extends Subcommand {
    private static final int PAUSE_MILLISECONDS = 500;

    @Option(names = "--downtime")
    private boolean downtime;

    @Parameters(index = "0")
    private String standInAddress = "";

    @Parameters(index = "1")
    private int standInPort;

    @Parameters(index = "2")
    private String url = "";

    @Parameters(index = "3")
    private String operatorTokenFile = "";

    @Parameters(index = "4..*")
    private List<String> disturbance = new ArrayList<>();

    public static void main(String[] arguments) {
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        System.exit(Postern.commandLine(new Environment(System.getenv()))
                .addSubcommand(new LabTour())
                .setExpandAtFiles(false)
                .execute(arguments));
    }

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Path tokenFile = Path.of(operatorTokenFile).toAbsolutePath();
        Secret operator = new Secret(Files.readString(tokenFile).strip());
        try (StandInGitHub github = new StandInGitHub(tls(), new InetSocketAddress(standInAddress, standInPort))) {
            Tour tour = new Tour(new Venue(URI.create(url), operator, tokenFile.resolveSibling(""), github), console);
            tour.run();
            if (downtime) {
                console.show("");
                console.show("9. The Space is taken down, and brought up again.");
                requireSuccess(new ProcessBuilder(disturbance).inheritIO().start());
                tour.quietCall();
                console.show("   The agent's token, the install and its secret still work");
            } else if (!disturbance.isEmpty()) {
                console.show("");
                console.show("9. The agent keeps calling while the Space is disturbed.");
                console.show("   " + callsDuringDisturbance(tour) + " calls, and every one succeeded");
            }
        }
        return true;
    }

    private int callsDuringDisturbance(Tour tour) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(disturbance).inheritIO().start();
        try {
            int calls = 0;
            boolean over;
            do {
                over = process.waitFor(PAUSE_MILLISECONDS, TimeUnit.MILLISECONDS);
                tour.quietCall();
                calls++;
            } while (!over);
            requireSuccess(process);
            return calls;
        } finally {
            process.destroy();
        }
    }

    private void requireSuccess(Process process) throws InterruptedException {
        if (process.waitFor() != 0) {
            throw new CommandException("demo-failed", disturbance.get(0) + " ended with " + process.exitValue());
        }
    }

    private static SSLContext tls() throws IOException {
        try {
            return SSLContext.getDefault();
        } catch (NoSuchAlgorithmException e) {
            throw new IOException("javax.net.ssl.keyStore does not hold the stand-in's certificate", e);
        }
    }
}
