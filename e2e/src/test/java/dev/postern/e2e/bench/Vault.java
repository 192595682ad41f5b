package dev.postern.e2e.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Daemon;
import dev.postern.local.LocalSpace;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** HashiCorp Vault with a KV v2 engine, stored in the Space's PostgreSQL. Like Postern, it caches no secret. */
final class Vault implements AutoCloseable {
    private final int port = Daemon.freePort();
    private final Daemon daemon;
    private final String token;

    Vault(String program, Path directory, LocalSpace space) throws IOException, InterruptedException, SQLException {
        String password = Secret.randomToken().reveal();
        try (Connection database = space.connectAsAdministrator();
                Statement statement = database.createStatement()) {
            statement.execute("""
                    create role vault login password '%s'; grant connect on database postern to vault;
                    create schema authorization vault; set role vault;
                    create table vault_kv_store (
                      parent_path text collate "C" not null, path text collate "C", key text collate "C", value bytea,
                      primary key (path, key));
                    create index on vault_kv_store (parent_path)""".formatted(password));
        }
        Path configuration = Files.writeString(directory.resolve("vault.hcl"), """
                disable_mlock = true
                disable_cache = true
                listener "tcp" {
                  address = "127.0.0.1:%d"
                  tls_disable = true
                }
                storage "postgresql" {
                  connection_url = "postgres://vault:%s@127.0.0.1:%d/postern?sslmode=disable"
                  max_parallel = "32"
                  max_idle_connections = "32"
                }
                """.formatted(
                        port, password, space.ports().database()));
        daemon = Daemon.start(
                port, directory.resolve("vault.log"), program, "server", "-config", configuration.toString());
        JsonNode keys = ask("PUT", "/v1/sys/init", "", "{\"secret_shares\":1,\"secret_threshold\":1}");
        token = keys.path("root_token").asText();
        ask("PUT", "/v1/sys/unseal", "", "{\"key\":" + keys.at("/keys/0") + "}");
        try (Wire wire = new Wire(port)) {
            wire.send(Wire.request("POST", "/v1/sys/mounts/kv", token, "{\"type\":\"kv-v2\"}"), "");
        }
        // A new engine refuses calls while it sets itself up.
        Thread.sleep(2_000);
    }

    /** Each caller has a secret of its own, and names the version that it replaces. */
    Load.Callers writes() {
        Map<Integer, Long> versions = new ConcurrentHashMap<>();
        return number -> {
            Wire wire = new Wire(port);
            return new Load.Caller(
                    () -> wire.send(write("written" + number, versions.merge(number, 1L, Long::sum) - 1), "version"),
                    wire);
        };
    }

    Load.Callers reads(int secrets) throws IOException {
        List<byte[]> requests = new ArrayList<>();
        try (Wire wire = new Wire(port)) {
            for (int number = 0; number < secrets; number++) {
                wire.send(write("read" + number, 0), "version");
                requests.add(Wire.request("GET", "/v1/kv/data/read" + number, token, ""));
            }
        }
        return Load.sending(port, requests, Nginx.KEY);
    }

    @Override
    public void close() {
        daemon.close();
    }

    private byte[] write(String name, long replaces) {
        return Wire.request(
                "POST",
                "/v1/kv/data/" + name,
                token,
                "{\"options\":{\"cas\":" + replaces + "},\"data\":{\"value\":\"" + Nginx.KEY + "\"}}");
    }

    private JsonNode ask(String method, String path, String bearer, String json) throws IOException {
        try (Wire wire = new Wire(port)) {
            return StrictJson.parse(wire.send(Wire.request(method, path, bearer, json), ""));
        }
    }
}
