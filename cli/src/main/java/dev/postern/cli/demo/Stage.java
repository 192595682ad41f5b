package dev.postern.cli.demo;

import dev.postern.local.Home;
import dev.postern.local.Installation;
import dev.postern.local.LocalSpace;
import dev.postern.local.Ports;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;

/**
 * A throwaway Space whose api.github.com is a stand-in. Closing it removes its home; a home that failed to start stays,
 * for its logs.
 */
record Stage(LocalSpace space, StandInGitHub github) implements AutoCloseable {
    static Stage open() throws IOException {
        Home home = new Home(Files.createTempDirectory("postern-demo-"));
        home.claim();
        StandInGitHub github = standIn(home);
        try {
            return new Stage(
                    LocalSpace.start(Installation.current(), home, Ports.free(), List.of(Service.values())), github);
        } catch (IOException | RuntimeException e) {
            github.close();
            throw e;
        }
    }

    Venue venue() {
        Home home = space.home();
        return new Venue(space.ports().url(Service.CONTROLLER), home.operatorToken(), home.directory(), github);
    }

    @Override
    public synchronized void close() {
        space.close();
        github.close();
        try {
            PrivateFiles.delete(space.home().directory());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the stand-in, and leads the Space to it with the settings that any operator has. */
    private static StandInGitHub standIn(Home home) throws IOException {
        try {
            ThrowawayAuthority authority = new ThrowawayAuthority();
            Path certificate = Files.writeString(home.directory().resolve("stand-in-ca.pem"), authority.pem());
            StandInGitHub github = new StandInGitHub(
                    authority.serverContext(List.of(StandInGitHub.HOST)),
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Files.write(
                    home.settings(),
                    List.of(
                            "postern.egress.host-map.\"" + StandInGitHub.HOST + "\"=" + Ports.HOST + ":"
                                    + github.port(),
                            "postern.egress.ca-files=" + certificate));
            return github;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has P-256 and TLS", e);
        }
    }
}
