package dev.postern.cli.importer;

import dev.postern.cli.CommandException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The bytes of an API's document, from a file or an address. */
final class DocumentSource {
    static final int MAX_BYTES = 64 << 20;
    private static final Duration FETCH_LIMIT = Duration.ofSeconds(60);

    private DocumentSource() {}

    static URI locate(String given) {
        try {
            return given.matches("(?i)https?://.+")
                    ? new URI(given)
                    : Path.of(given).toAbsolutePath().normalize().toUri();
        } catch (URISyntaxException e) {
            throw CommandException.wrongUsage("DOCUMENT is not a valid address: " + e.getReason());
        }
    }

    static boolean isFile(URI location) {
        return "file".equals(location.getScheme());
    }

    static byte[] read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new CommandException("file-error", file + ": this is a directory; give the API's document");
        }
        try (InputStream stream = Files.newInputStream(file)) {
            return bounded(stream.readNBytes(MAX_BYTES + 1));
        }
    }

    static byte[] fetch(URI url) throws InterruptedException {
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build();
        FutureTask<byte[]> download = new FutureTask<>(() -> {
            HttpResponse<InputStream> response =
                    http.send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() != 200) {
                    throw new IOException("it answered " + response.statusCode());
                }
                return body.readNBytes(MAX_BYTES + 1);
            }
        });
        Thread thread = new Thread(download);
        thread.setDaemon(true);
        thread.start();
        try {
            return bounded(download.get(FETCH_LIMIT.toSeconds(), TimeUnit.SECONDS));
        } catch (TimeoutException e) {
            throw unreachable(url, "it did not send the document within a minute");
        } catch (ExecutionException e) {
            throw unreachable(
                    url,
                    Optional.ofNullable(e.getCause()).map(Throwable::getMessage).orElse("there was no connection"));
        }
    }

    private static CommandException unreachable(URI url, String why) {
        return new CommandException(
                "document-unreachable",
                "cannot fetch from " + url.getHost() + ": " + why + ". Download the document, and give its file");
    }

    private static byte[] bounded(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new CommandException("document-invalid", "a document may have 64 MiB at most");
        }
        return bytes;
    }
}
