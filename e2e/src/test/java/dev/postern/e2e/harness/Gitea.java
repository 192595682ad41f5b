package dev.postern.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.local.PrivateFiles;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A real Gitea on loopback, with one user. It starts when a test first asks for it. */
public final class Gitea implements AutoCloseable {
    public static final String HOST = "git.example.com";
    public static final String USER = "acme";

    private final int port = Daemon.freePort();
    private Path directory;
    private Daemon server;
    private String token;

    /** The lines of {@code postern.properties} that lead a Space here. */
    public String settings() {
        return "postern.egress.host-map.\"" + HOST + "\"=127.0.0.1:" + port + "\n";
    }

    public synchronized Gitea started() throws IOException, InterruptedException {
        assumeTrue(
                System.getenv("POSTERN_GITEA") != null || "true".equals(System.getenv("CI")),
                "needs Gitea, which ./postern test provides");
        if (server == null) {
            directory = Files.createTempDirectory("postern-gitea-");
            Files.writeString(directory.resolve("app.ini"), """
                    RUN_USER = nobody
                    [server]
                    HTTP_ADDR = 127.0.0.1
                    HTTP_PORT = %d
                    ROOT_URL = https://%s/
                    DISABLE_SSH = true
                    OFFLINE_MODE = true
                    [database]
                    DB_TYPE = sqlite3
                    [security]
                    INSTALL_LOCK = true
                    [cron.update_checker]
                    ENABLED = false
                    [log]
                    LEVEL = Warn
                    """.formatted(port, HOST));
            run("migrate");
            run(
                    "admin",
                    "user",
                    "create",
                    "--username",
                    USER,
                    "--email",
                    "acme@example.com",
                    "--random-password",
                    "--must-change-password=false");
            token = run("admin", "user", "generate-access-token", "--username", USER, "--scopes", "all", "--raw")
                    .strip()
                    .replaceFirst("(?s).*\\s", "");
            server = Daemon.start(port, directory.resolve("log"), command("web"));
        }
        return this;
    }

    public String token() {
        return token;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** A request that goes to its API directly. */
    public RequestSpecification api() {
        return RestAssured.given()
                .baseUri(url() + "/api/v1")
                .urlEncodingEnabled(false)
                .contentType("application/json")
                .header("Authorization", "token " + token);
    }

    /** Creates a repository that has one commit on {@code main}, and returns its path in the API. */
    public String repository(String name) {
        api().body(Map.of("name", name, "auto_init", true, "default_branch", "main", "private", true))
                .post("/user/repos")
                .then()
                .statusCode(201);
        return "/repos/" + USER + "/" + name;
    }

    @Override
    public synchronized void close() throws IOException {
        if (server != null) {
            server.close();
            PrivateFiles.delete(directory);
        }
    }

    private String run(String... arguments) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(command(arguments)).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** Gitea refuses to be root, so it runs as another user of a namespace of its own. */
    private String[] command(String... arguments) {
        String programs = System.getenv("POSTERN_GITEA");
        return Stream.concat(
                        Stream.of(
                                "unshare",
                                "--map-user=65534",
                                "--map-group=65534",
                                "env",
                                "-i",
                                "USER=nobody",
                                "HOME=" + directory,
                                "PATH=" + programs + ":/usr/bin:/bin",
                                "gitea",
                                "--work-path",
                                directory.toString(),
                                "--config",
                                directory.resolve("app.ini").toString()),
                        Stream.of(arguments))
                .toArray(String[]::new);
    }
}
