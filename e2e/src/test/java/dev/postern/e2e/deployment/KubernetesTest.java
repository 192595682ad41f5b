package dev.postern.e2e.deployment;

import static dev.postern.e2e.deployment.Rendered.name;
import static dev.postern.e2e.deployment.Rendered.namespace;
import static dev.postern.e2e.deployment.Rendered.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.demo.ThrowawayAuthority;
import dev.postern.e2e.cli.Cli;
import dev.postern.local.Installation;
import dev.postern.local.Ports;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What k8s/ promises, checked on the objects of an overlay that {@code k8s init} wrote. The sample has the same. */
class KubernetesTest {
    private static final String SPACE = "second-space";
    private static final String OVERLAY = "an \"overlay\": #1";
    private static final String[] INIT = {
        "k8s",
        "init",
        OVERLAY,
        "--json",
        "--name=" + SPACE,
        "--host=postern.example.com",
        "--registry=registry.example.com/postern",
        "--database=postgresql://db.example.com/postern",
        "--database-ca=database.pem",
        "--database-network=10.0.1.0/24",
        "--api-server-network=10.0.0.1",
        "--api-server-port=6443"
    };

    @TempDir
    static Path directory;

    private static JsonNode printed;
    private static Rendered space;

    @BeforeAll
    static void render() throws Exception {
        Files.writeString(directory.resolve("database.pem"), new ThrowawayAuthority().pem());
        printed = new Cli(directory).run(INIT).expect(0).json();
        space = Rendered.of(directory.resolve(OVERLAY), directory);
    }

    @Test
    void sample_differsFromAGeneratedOverlayOnlyInItsNameAndSecrets() throws Exception {
        Rendered sample = Rendered.of(Installation.current().root().resolve("k8s/overlays/sample"), directory);

        assertThat(space.objects())
                .filteredOn(object -> !space.all("Secret").contains(object))
                .map(object -> StrictJson.parse(object.toString()
                        .replace("\"" + SPACE, "\"postern")
                        .replaceAll("(\"secretName\":\"[a-z-]+)-[a-z0-9]{10}\"", "$1\"")))
                .containsExactlyInAnyOrderElementsOf(sample.objects());
    }

    @Test
    void everyObject_isInOneOfTheSpacesThreeRestrictedNamespaces() {
        List<String> namespaces = List.of(SPACE, SPACE + "-run", SPACE + "-build");

        assertThat(texts(printed.path("namespaces"))).isEqualTo(namespaces);
        assertThat(space.all("Namespace")).map(Rendered::name).hasSameElementsAs(namespaces);
        assertThat(space.all("Namespace"))
                .map(each -> each.at("/metadata/labels/pod-security.kubernetes.io~1enforce")
                        .asText())
                .containsOnly("restricted");
        assertThat(space.objects())
                .filteredOn(object -> !space.all("Namespace").contains(object))
                .map(Rendered::namespace)
                .hasSameElementsAs(namespaces);
    }

    @Test
    void podNamespaces_holdAQuotaARoleAndNoOpeningOrSecret() {
        Map.of("-run", "controller-svc", "-build", "contract-svc").forEach((suffix, account) -> {
            Rendered pods = new Rendered(space.objects().stream()
                    .filter(object -> namespace(object).equals(SPACE + suffix))
                    .toList());

            assertThat(pods.objects())
                    .map(object -> object.path("kind").asText())
                    .containsExactlyInAnyOrder("ResourceQuota", "Role", "RoleBinding", "NetworkPolicy");

            assertThat(pods.named("Role", "sandbox").findValues("resources"))
                    .map(Rendered::texts)
                    .containsExactly(List.of("pods"), List.of("pods/exec"));
            assertThat(pods.named("RoleBinding", "sandbox").path("subjects"))
                    .containsExactly(StrictJson.object()
                            .put("kind", "ServiceAccount")
                            .put("name", account)
                            .put("namespace", SPACE));
        });
        assertThat(space.objects())
                .filteredOn(object -> object.path("apiVersion").asText().startsWith("rbac."))
                .hasSize(4);
    }

    @Test
    void everyNamespace_deniesByDefault() {
        assertThat(space.all("NetworkPolicy"))
                .filteredOn(policy -> policy.path("spec")
                        .equals(StrictJson.parse("{\"podSelector\":{},\"policyTypes\":[\"Ingress\",\"Egress\"]}")))
                .map(Rendered::namespace)
                .containsExactlyInAnyOrder(SPACE, SPACE + "-run", SPACE + "-build");
    }

    @ParameterizedTest
    @EnumSource
    void service_hasExactlyTheOpeningsItNeeds(Service service) {
        String dns = "to kubernetes.io/metadata.name:kube-system,k8s-app:kube-dns 53";
        List<String> needed = new ArrayList<>(List.of(dns, dns + "/udp", "from postern/metrics:true health"));
        for (Service other : Service.values()) {
            if (service.peers().contains(other)) {
                needed.add("to " + other.module() + " " + port(other));
            } else if (other.peers().contains(service)) {
                needed.add("from " + other.module() + " " + port(service));
            }
        }
        if (service.hasDatabase()) {
            needed.add("to 10.0.1.0/24 5432");
        }
        if (service.hasSandbox()) {
            needed.add("to 10.0.0.1/32 6443");
        }
        needed.addAll(
                service == Service.CONTROLLER
                        ? List.of("from postern/ingress:true 8080")
                        : List.of("to 0.0.0.0/0-private 443", "to 2000::/3 443"));

        assertThat(space.openings(deployment(service))).containsExactlyInAnyOrderElementsOf(needed);
    }

    @Test
    void ingress_isTheOnlyWayInAndLeadsToThePublicPort() {
        assertThat(space.all("Service"))
                .noneMatch(service -> service.path("spec").has("type"));
        assertThat(space.all("Ingress")).hasSize(1);
        assertThat(space.named("Ingress", "postern").findValues("service"))
                .containsExactly(StrictJson.parse("{\"name\":\"controller-svc\",\"port\":{\"name\":\"public\"}}"));
        assertThat(space.named("Service", "controller-svc").at("/spec/ports"))
                .containsExactly(StrictJson.parse("{\"name\":\"public\",\"port\":8080}"));
    }

    @ParameterizedTest
    @EnumSource
    void pod_isConfinedAndSurvivesTheLossOfAReplica(Service service) {
        JsonNode deployment = deployment(service);
        JsonNode pod = deployment.at("/spec/template/spec");
        JsonNode container = pod.at("/containers/0");

        assertThat(pod.path("containers")).hasSize(1);
        assertThat(pod.fieldNames()).toIterable().noneMatch(field -> field.matches("host.*|initContainers"));
        assertThat(pod.path("securityContext")).isEqualTo(StrictJson.parse("""
                {"runAsNonRoot": true, "runAsUser": 10001, "runAsGroup": 10001, "fsGroup": 10001,
                 "seccompProfile": {"type": "RuntimeDefault"}}"""));
        assertThat(container.path("securityContext")).isEqualTo(StrictJson.parse("""
                {"allowPrivilegeEscalation": false, "readOnlyRootFilesystem": true,
                 "capabilities": {"drop": ["ALL"]}}"""));
        assertThat(pod.path("volumes")).allMatch(v -> v.has("secret") || v.has("configMap") || v.has("emptyDir"));
        assertThat(pod.path("automountServiceAccountToken").asBoolean(true)).isEqualTo(service.hasSandbox());
        assertThat(container.toString()).doesNotContain("secretKeyRef", "envFrom", "hostPort", "\"postern/");
        assertThat(container.path("image").asText())
                .isEqualTo("registry.example.com/postern/" + service.module() + ":" + Installation.VERSION);
        assertThat(container.at("/resources/limits/memory").isTextual()).isTrue();
        assertThat(container.fieldNames()).toIterable().contains("startupProbe", "livenessProbe", "readinessProbe");

        assertThat(deployment.at("/spec/replicas").asInt()).isEqualTo(2);
        assertThat(deployment.at("/spec/strategy/rollingUpdate/maxUnavailable")).hasToString("0");
        assertThat(space.all("PodDisruptionBudget"))
                .filteredOn(budget -> Rendered.selects(budget.at("/spec/selector"), deployment))
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void settings_nameMountedFilesAndUseTls(Service service) throws Exception {
        Map<String, String> files = mounted(service);
        Properties settings = new Properties();
        for (String file : List.of("settings/common", "settings/" + service.module(), "operator/postern")) {
            settings.load(new StringReader(files.getOrDefault("/etc/postern/" + file + ".properties", "")));
        }

        assertThat(settings.values())
                .map(Object::toString)
                .filteredOn(value -> value.matches("/etc/postern/.*/.*"))
                .isNotEmpty()
                .isSubsetOf(files.keySet());
        assertThat(settings).containsKeys("postern.service.ca-file", "postern.database.ca-file");
        for (Service peer : service.peers()) {
            assertThat(settings)
                    .containsEntry("postern.service.peers." + peer.id(), "https://" + peer.module() + ":" + port(peer));
            Secret token = Secret.token(files.getOrDefault("/etc/postern/secrets/token", ""));
            assertThat(mounted(peer))
                    .containsEntry(
                            "/etc/postern/secrets/" + service.id() + ".sha256",
                            token.digest().hex() + "\n");
        }
        if (service != Service.CONTROLLER) {
            assertThat(settings)
                    .containsEntry("quarkus.http.insecure-requests", "disabled")
                    .containsEntry("quarkus.http.ssl-port", port(service));
        }
    }

    @Test
    void secret_reachesOneServiceOrNone() throws Exception {
        List<String> checked = new ArrayList<>();
        Path secrets = directory.resolve(OVERLAY).resolve("secrets");
        for (String name : secrets.toFile().list()) {
            if (name.matches(".*\\.(token|password|key|keys\\.json)")) {
                String content = Files.readString(secrets.resolve(name));
                assertThat(Service.values())
                        .filteredOn(service -> mounted(service).containsValue(content))
                        .as(name)
                        .containsExactlyElementsOf(List.of(Service.values()).stream()
                                .filter(service -> name.contains(service.id()))
                                .toList());
                checked.add(name);
            }
        }
        assertThat(checked).contains("operator.token", "authority.key", "credential.keys.json");
    }

    @Test
    void eventsComponent_addsABrokerThatOnlyTheControllerAndLabelledConsumersReach() throws Exception {
        new Cli(directory)
                .execute("", List.of("cp", "-a", Installation.current().root() + "/k8s", "k8s"))
                .expect(0);
        Path overlay = directory.resolve("k8s/overlays/sample/kustomization.yaml");
        Files.writeString(overlay, Files.readString(overlay).replace("components:", "components:\n  - ../../events"));

        Rendered with = Rendered.of(overlay.getParent(), directory);

        JsonNode broker = with.named("StatefulSet", "redpanda");
        assertThat(namespace(broker)).isEqualTo("postern");
        assertThat(with.openings(broker)).containsExactly("from controller-svc 9092", "from postern/events:true 9092");
        assertThat(with.named(
                                "ConfigMap",
                                broker.findValue("configMap").path("name").asText())
                        .toString())
                .contains("kafka_enable_authorization: true");
        assertThat(with.all("Deployment"))
                .filteredOn(each -> each.toString().contains("POSTERN_EVENTS_BROKERS"))
                .map(Rendered::name)
                .containsExactlyInAnyOrder("controller-svc", "credential-svc");
    }

    @Test
    void components_forCiliumCertManagerAndIngressTls_fitAGeneratedOverlay() throws Exception {
        Cli cli = new Cli(directory);
        cli.execute("", List.of("cp", "-a", OVERLAY, "components")).expect(0);
        Path overlay = directory.resolve("components/kustomization.yaml");
        Files.writeString(
                overlay,
                Files.readString(overlay)
                        .replaceFirst("(  - \".*/)naming\"", "$1cilium\"\n$1cert-manager\"\n$1ingress-tls\"\n$0"));
        Rendered with = Rendered.of(overlay.getParent(), directory);
        JsonNode policy = with.named("CiliumNetworkPolicy", "api-server");
        assertThat(namespace(policy)).isEqualTo(SPACE);
        assertThat(texts(policy.findValue("toEntities"))).containsExactly("kube-apiserver");
        for (Service service : Service.values()) {
            JsonNode volumes = with.named("Deployment", service.module()).at("/spec/template/spec/volumes");
            JsonNode certificate = with.named("Certificate", service.module()).path("spec");
            assertThat(volumes.findValuesAsText("secretName"))
                    .contains(certificate.path("secretName").asText());
            assertThat(texts(certificate.path("dnsNames"))).containsExactly(service.module());
            assertThat(volumes.findValuesAsText("key")).containsExactly("ca.crt", "database.crt");
            assertThat(with.all("Secret"))
                    .map(Rendered::name)
                    .contains(volumes.findValue("sources").at("/1/secret/name").asText());
        }
        assertThat(with.all("ConfigMap").toString()).contains("quarkus.tls.public.reload-period");
    }

    @Test
    void init_againIsRefused_andRenewRollsOnlyTheServers() throws Exception {
        Cli cli = new Cli(directory);

        assertThat(cli.run(INIT).expect(1).json().path("code").asText()).isEqualTo("overlay-exists");
        cli.execute("", List.of("cp", "-a", OVERLAY, "renewed")).expect(0);
        cli.run("k8s", "renew", "renewed").expect(0);

        assertThat(Rendered.of(directory.resolve("renewed"), directory).objects())
                .filteredOn(object -> !space.objects().contains(object))
                .map(object -> name(object).replaceFirst("-tls-.*", "-tls"))
                .containsExactlyInAnyOrder(
                        "contract-svc", "contract-svc-tls",
                        "egress-svc", "egress-svc-tls",
                        "credential-svc", "credential-svc-tls");
    }

    private static JsonNode deployment(Service service) {
        return space.named("Deployment", service.module());
    }

    private static String port(Service service) {
        return Integer.toString(new Ports(0).url(service).getPort());
    }

    /** The content of each file in a service's container, by path. */
    private static Map<String, String> mounted(Service service) {
        JsonNode pod = deployment(service).at("/spec/template/spec");
        Map<String, String> paths = new HashMap<>();
        pod.at("/containers/0/volumeMounts")
                .forEach(mount -> paths.put(
                        mount.path("name").asText(), mount.path("mountPath").asText()));
        Map<String, String> files = new HashMap<>();
        for (JsonNode volume : pod.path("volumes")) {
            String path = paths.get(volume.path("name").asText()) + "/";
            if (volume.has("secret")) {
                space.named("Secret", volume.at("/secret/secretName").asText())
                        .path("data")
                        .forEachEntry((key, value) -> files.put(
                                path + key, new String(Base64.getMimeDecoder().decode(value.asText()), UTF_8)));
            } else if (volume.has("configMap")) {
                space.named("ConfigMap", volume.at("/configMap/name").asText())
                        .path("data")
                        .forEachEntry((key, value) -> files.put(path + key, value.asText()));
            }
        }
        return files;
    }
}
