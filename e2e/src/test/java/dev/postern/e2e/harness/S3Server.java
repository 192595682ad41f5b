package dev.postern.e2e.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.local.PrivateFiles;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real MinIO, which checks signatures, behind a plain relay that notes which access key signed each request. */
public final class S3Server implements AutoCloseable {
    public static final String HOST = "s3.example.com";

    private static final Pattern REQUEST =
            Pattern.compile("(?s)^([A-Z]+) /\\S* HTTP/1\\.1\r\n.*?Credential=([\\w-]+)/");

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket front = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> managed = values("managed");
    private final Path directory;
    private volatile Consumer<String> onRequest = accessKey -> {};
    private final CompletableFuture<Process> minio = new CompletableFuture<>();
    private int port;

    S3Server(Path directory) throws IOException {
        this.directory = Files.createDirectories(directory);
        Files.write(directory.resolve("managed.json"), StrictJson.write(json(managed)));
    }

    /** The lines of {@code postern.properties} that make this a Space's R2, with a managed credential. */
    String settings() {
        return "postern.egress.host-map.\"" + HOST + "\"=127.0.0.1:" + front.getLocalPort()
                + "\npostern.r2.endpoint=http://127.0.0.1:" + front.getLocalPort()
                + "\npostern.r2.managed-credential-file=" + directory.resolve("managed.json") + "\n";
    }

    /** Started only when a test first asks for it. */
    synchronized S3Server started() throws IOException {
        if (!minio.isDone()) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            // It dies with the test run, however that ends.
            ProcessBuilder server = command("minio", "server", "--quiet", "--address", "127.0.0.1:" + port, "data");
            server.environment()
                    .putAll(Map.of(
                            "MINIO_ROOT_USER", managed.get("access_key_id"),
                            "MINIO_ROOT_PASSWORD", managed.get("secret_access_key"),
                            "MINIO_SITE_REGION", "auto",
                            "MINIO_BROWSER", "off",
                            "MINIO_UPDATE", "off"));
            minio.complete(
                    server.redirectOutput(directory.resolve("log").toFile()).start());
            threads.execute(this::accept);
            Eventually.get(() -> run("mb", "--ignore-existing", "s3/managed"), done -> done.exitValue() == 0);
        }
        return this;
    }

    /** The values of a new access key, with a new bucket. */
    public Map<String, String> newKey() {
        Map<String, String> key = values("own-" + Secret.randomToken().reveal().substring(0, 12));
        mc("mb", "s3/" + key.get("bucket"));
        mc("admin", "user", "add", "s3", key.get("access_key_id"), key.get("secret_access_key"));
        mc("admin", "policy", "attach", "s3", "readwrite", "--user", key.get("access_key_id"));
        return key;
    }

    public void revoke(Map<String, String> key) {
        mc("admin", "user", "rm", "s3", key.get("access_key_id"));
    }

    public String managedKeyId() {
        return managed.get("access_key_id");
    }

    /** The methods of the requests that were signed with an access key. */
    public List<String> signedWith(String accessKeyId) {
        return requests.stream()
                .filter(request -> request.endsWith(" " + accessKeyId))
                .map(request -> request.split(" ", -1)[0])
                .toList();
    }

    /** Runs before each request is passed on, and can hold it up. */
    public void onRequest(Consumer<String> withAccessKeyId) {
        onRequest = withAccessKeyId;
    }

    /** Every key in a bucket, one a line, as the server's own client lists them. */
    public String keysIn(String bucket) {
        return mc("find", "s3/" + bucket);
    }

    @Override
    public void close() throws IOException {
        front.close();
        threads.shutdownNow();
        if (minio.isDone()) {
            minio.join().destroyForcibly().onExit().join();
        }
        PrivateFiles.delete(directory);
    }

    private void accept() {
        try {
            while (true) {
                Socket client = front.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                threads.execute(() -> copy(client, server));
                threads.execute(() -> copy(server, client));
            }
        } catch (IOException e) {
            // The relay was closed.
        }
    }

    private void copy(Socket from, Socket to) {
        byte[] chunk = new byte[65_536];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(chunk)) > 0; ) {
                Matcher request = REQUEST.matcher(new String(chunk, 0, Math.min(count, 4_096), ISO_8859_1));
                if (request.lookingAt()) {
                    requests.add(request.group(1) + " " + request.group(2));
                    onRequest.accept(request.group(2));
                }
                to.getOutputStream().write(chunk, 0, count);
            }
        } catch (IOException | UncheckedIOException e) {
            // Either side hung up, or the test did.
        }
    }

    private String mc(String... arguments) {
        Process done = run(arguments);
        String output = Unchecked.get(() -> Files.readString(directory.resolve("mc.log"), UTF_8));
        if (done.exitValue() != 0) {
            throw new AssertionError("mc failed: " + output);
        }
        return output;
    }

    private Process run(String... arguments) {
        ProcessBuilder mc = command("mc", arguments)
                .redirectOutput(directory.resolve("mc.log").toFile());
        mc.environment().put("MC_CONFIG_DIR", directory.resolve("mc").toString());
        mc.environment().put("MC_REGION", "auto");
        mc.environment()
                .put(
                        "MC_HOST_s3",
                        "http://" + managedKeyId() + ":" + managed.get("secret_access_key") + "@127.0.0.1:" + port);
        return Unchecked.get(() -> mc.start().onExit().join());
    }

    private ProcessBuilder command(String program, String... arguments) {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        "setpriv",
                                        "--pdeathsig",
                                        "KILL",
                                        System.getenv("POSTERN_MINIO") + "/" + program),
                                Stream.of(arguments))
                        .toList())
                .directory(directory.toFile())
                .redirectErrorStream(true);
    }

    private static Map<String, String> values(String bucket) {
        return Map.of(
                "account_id", "0".repeat(32),
                "bucket", bucket,
                "access_key_id", Secret.randomToken().reveal().substring(0, 20),
                "secret_access_key", Secret.randomToken().reveal());
    }

    private static JsonNode json(Map<String, String> values) {
        var json = StrictJson.object();
        values.forEach(json::put);
        return json;
    }
}
