package dev.postern.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * Writes the configuration of one process of a service. Secrets are named by file, never by value.
 *
 * @param ports where the Space's database and services listen
 * @param operator the operator's settings, which may replace a default but none of the wiring
 */
record ServiceSettings(Home home, Ports ports, List<Path> pythons, Map<String, String> operator) {
    static final String FILE = "service.properties";

    /** Configures the process called {@code name} to listen on {@code own}; {@code overrides} replace anything. */
    void write(Service service, String name, Ports own, Map<String, String> overrides) throws IOException {
        Map<String, String> wiring = wiring(service, name, own);
        for (String key : operator.keySet()) {
            if (wiring.containsKey(key)) {
                throw new SpaceException(home.settings() + ": a local Space sets " + key
                        + " itself, so remove it. POSTERN_PORT_OFFSET moves the ports");
            }
        }
        Map<String, String> settings = defaults(service, name);
        settings.putAll(operator);
        settings.putAll(wiring);
        settings.putAll(overrides);
        store(home.instance(name), settings);
    }

    static void store(Path instance, Map<String, String> values) throws IOException {
        Properties settings = new Properties();
        settings.putAll(values);
        StringWriter text = new StringWriter();
        settings.store(text, "Rewritten at every start. Your own settings belong in postern.properties.");
        PrivateFiles.write(instance.resolve(FILE), text.toString().getBytes(UTF_8));
    }

    private Map<String, String> defaults(Service service, String name) {
        Map<String, String> settings = new HashMap<>();
        if (service.hasSandbox()) {
            settings.put(BuildTools.NODE, BuildTools.provided("node").toString());
            settings.put(
                    Pythons.SETTING,
                    pythons.stream()
                            .map(python -> python.toString().replace(",", "\\,"))
                            .collect(joining(",")));
            settings.put(
                    "postern.sandbox.work-dir",
                    home.instance(name).resolve("sandbox").toString());
        }
        if (service == Service.CONTRACT) {
            settings.putAll(BuildTools.defaults(pythons));
        }
        if (service == Service.CONTROLLER) {
            settings.put("postern.controller.public-url", ports.url(service).toString());
        }
        return settings;
    }

    private Map<String, String> wiring(Service service, String name, Ports own) throws IOException {
        Map<String, Object> settings = new HashMap<>();
        settings.put("quarkus.http.host", Ports.HOST);
        settings.put("quarkus.http.port", own.url(service).getPort());
        settings.put("postern.service.audit-file", PrivateFiles.touch(home.audit(name)));
        Path callers = home.instance(name).resolve("callers");
        SpaceSecrets.admitCallers(home, service, callers);
        settings.put("postern.service.callers-dir", callers);
        for (Service peer : service.peers()) {
            settings.put("postern.service.token-file", home.tokenFile(service));
            settings.put("postern.service.peers." + peer.id(), ports.url(peer));
        }
        if (service.hasDatabase()) {
            settings.put("postern.database.url", Postgres.url(ports.database(), Postgres.DATABASE));
            settings.put("postern.database.password-file", home.passwordFile(service));
        }
        if (service.hasKeys()) {
            settings.put("postern.keys.file", home.keysFile(service));
        }
        if (service == Service.CONTROLLER) {
            settings.put("quarkus.management.host", Ports.HOST);
            settings.put("quarkus.management.port", own.discoveryUrl(service).getPort());
        }
        Map<String, String> texts = new HashMap<>();
        settings.forEach((key, value) -> texts.put(key, value.toString()));
        return texts;
    }
}
