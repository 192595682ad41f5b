package dev.postern.controller.driver;

import dev.postern.controller.ControllerConfig;
import dev.postern.service.ServiceConfig;
import dev.postern.service.SettingFile;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.tls.TrustedAuthorities;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.service.ServiceManifest;
import dev.postern.spec.value.Secret;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The Services that the operator lists. Nothing is sent to one until its health and metadata have been checked. */
@Startup
@Singleton
final class Drivers {
    private record Listed(ServiceClient client, String metadataPath, Secret provisioner) {}

    private final Map<String, Listed> listed = new TreeMap<>();

    Drivers(ControllerConfig config, ServiceConfig own) {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(5));
        TrustedAuthorities.ofServices(own).map(TrustedAuthorities::context).ifPresent(builder::sslContext);
        HttpClient http = builder.build();
        config.services().forEach((id, service) -> {
            String property = "postern.controller.services." + id;
            if (!service.url().toString().matches("https?://[^/?#@]+/?")
                    || !service.metadataPath().matches("/[a-z0-9][a-z0-9/-]*")) {
                throw new ConfigurationException(property + " needs a url without a path, and a plain metadata-path");
            }
            Secret provisioner = new SettingFile(property + ".token-file", service.tokenFile()).token();
            listed.put(id, new Listed(new ServiceClient(http, service.url()), service.metadataPath(), provisioner));
        });
    }

    Set<String> ids() {
        return listed.keySet();
    }

    Driver discover(String id) {
        Listed service = listed.get(id);
        if (service == null) {
            throw new ProblemException(404, "service-not-found", "The operator lists no such Service: " + ids() + ".");
        }
        ServiceManifest manifest;
        try {
            manifest = ServiceManifest.fromJson(service.client().discover(service.metadataPath()));
        } catch (RejectedException e) {
            throw ServiceClient.failed("has invalid metadata; `postern service check` says why");
        }
        if (!manifest.id().equals(id)) {
            throw ServiceClient.failed("at this address has another id than the one that the operator lists");
        }
        if (!service.client()
                .discover(manifest.healthPath())
                .path("status")
                .asText()
                .equals("ok")) {
            throw ServiceClient.failed("is not healthy");
        }
        return new Driver(service.client(), manifest, service.provisioner());
    }
}
