package dev.postern.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import io.restassured.filter.Filter;
import io.restassured.filter.FilterContext;
import io.restassured.response.Response;
import io.restassured.specification.FilterableRequestSpecification;
import io.restassured.specification.FilterableResponseSpecification;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds every answer that any suite gets, and every request that succeeded, to the service's OpenAPI document. */
public final class OpenApi implements Filter {
    private static final String BASE = "openapi:/";
    private static final Map<Integer, Service> SERVICES_BY_PORT = new ConcurrentHashMap<>();
    private static final Map<String, JsonNode> DOCUMENTS = new ConcurrentHashMap<>();
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemas(iri -> iri.startsWith(BASE) ? text(iri.substring(BASE.length())) : null));

    public static JsonNode document(Service service) {
        return document(service.id() + ".yaml");
    }

    public static void serves(URI url, Service service) {
        SERVICES_BY_PORT.put(url.getPort(), service);
    }

    @Override
    public Response filter(
            FilterableRequestSpecification request, FilterableResponseSpecification expected, FilterContext context) {
        Response response = context.next(request, expected);
        Service service = SERVICES_BY_PORT.get(URI.create(request.getBaseUri()).getPort());
        if (service != null
                && response.contentType() != null
                && response.contentType().contains("json")) {
            check(service, request, response);
        }
        return response;
    }

    private static void check(Service service, FilterableRequestSpecification request, Response response) {
        if (response.contentType().contains("problem")) {
            validate("common.yaml#/components/schemas/Problem", response.asString());
            return;
        }
        String method = request.getMethod().toLowerCase(Locale.ROOT);
        String path = request.getDerivedPath().replaceFirst("\\?.*", "");
        if (path.startsWith("/v1/capsules/") && response.statusCode() >= 400) {
            validate("common.yaml#/components/schemas/Error", response.asString());
            return;
        }
        JsonNode document = document(service);
        String template = document.path("paths")
                .propertyStream()
                .filter(item -> item.getValue().has(method)
                        && path.matches(item.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
        if (template.isEmpty()) {
            // Discovery, which the documents take from common.yaml and a suite of its own compares exactly.
            if (document.path("paths").has(path)) {
                return;
            }
            throw new AssertionError(method + " " + path + " answered, and is not in the OpenAPI document");
        }
        String operation = "/paths/" + template.replace("/", "~1") + "/" + method;
        String schema = "/content/application~1json/schema";
        String answer = operation + "/responses/" + response.statusCode() + schema;
        if (document.at(answer).isMissingNode()) {
            answer = operation + "/responses/" + response.statusCode() / 100 + "XX" + schema;
        }
        if (document.at(answer).isMissingNode()) {
            throw new AssertionError(answer + " is not in the OpenAPI document");
        }
        validate(service.id() + ".yaml#" + answer, response.asString());
        String body = operation + "/requestBody" + schema;
        if (response.statusCode() < 300
                && request.getBody() instanceof String sent
                && !document.at(body).isMissingNode()) {
            validate(service.id() + ".yaml#" + body, sent);
        }
    }

    private static void validate(String location, String json) {
        var violations = SCHEMAS.getSchema(SchemaLocation.of(BASE + location)).validate(StrictJson.parse(json));
        if (!violations.isEmpty()) {
            throw new AssertionError("not as " + location + " says: " + violations);
        }
    }

    public static JsonNode document(String file) {
        return DOCUMENTS.computeIfAbsent(file, name -> Unchecked.get(() -> new YAMLMapper().readTree(text(name))));
    }

    private static String text(String file) {
        Path path = Installation.current().root().resolve("schemas/openapi").resolve(file);
        return Unchecked.get(() -> Files.readString(path));
    }
}
