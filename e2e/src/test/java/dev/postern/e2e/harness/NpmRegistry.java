package dev.postern.e2e.harness;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.postern.local.Installation;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.json.StrictJson;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** A registry on loopback with one package, a server from {@code e2e/src/test/clients}, whose install script would leave a file behind. */
public final class NpmRegistry implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    public NpmRegistry(String name, Path trace) throws Exception {
        ObjectNode manifest =
                StrictJson.object().put("name", name).put("version", "1.0.0").put("bin", "server.cjs");
        Stream.of("preinstall", "postinstall", "prepare", "prepack")
                .forEach(step -> manifest.withObjectProperty("scripts").put(step, "touch '" + trace + "'"));
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(archive)) {
            gzip.write(RootArchive.write(Map.of(
                    "package/package.json",
                    StrictJson.write(manifest),
                    "package/server.cjs",
                    Files.readAllBytes(
                            Installation.current().root().resolve("e2e/src/test/clients/" + name + "-server.cjs")))));
        }
        manifest.putObject("dist")
                .put("tarball", url() + "/" + name + "/-/" + name + "-1.0.0.tgz")
                .put(
                        "integrity",
                        "sha512-"
                                + Base64.getEncoder()
                                        .encodeToString(MessageDigest.getInstance("SHA-512")
                                                .digest(archive.toByteArray())));
        byte[] listing = StrictJson.write(StrictJson.object()
                .put("name", name)
                .set("versions", StrictJson.object().set("1.0.0", manifest)));
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestURI().getPath().endsWith(".tgz") ? archive.toByteArray() : listing;
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
