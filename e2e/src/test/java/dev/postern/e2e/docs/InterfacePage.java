package dev.postern.e2e.docs;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.postern.spec.service.ServiceManifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The index of one Service's operations, made from its compiled routes. */
record InterfacePage(String interfaceName, List<String> rows) {
    private static final String OPERATION = "dev.postern.service.access.Endpoint";

    static InterfacePage of(Path manifest) throws IOException {
        return new InterfacePage(
                ServiceManifest.parse(Files.readAllBytes(manifest))
                        .toJson()
                        .path("interface")
                        .asText(),
                new ClassFileImporter()
                        .importPath(manifest.resolveSibling("target/classes")).stream()
                                .flatMap(type -> type.getMethods().stream())
                                .filter(method -> method.isAnnotatedWith(OPERATION))
                                .map(InterfacePage::row)
                                .sorted()
                                .toList());
    }

    String fileName() {
        return interfaceName.replace("shimpz.", "").replace('/', '-') + ".md";
    }

    String text() {
        return """
                # `%s`

                Each route runs as a named operation. The Service's manifest, its metrics and its audit records use these names.
                [Service interfaces](../services.md) gives the transport, authorities, statuses and retries, and links to the
                OpenAPI document with the fields.

                | Operation | Route | Callers |
                |---|---|---|
                %s
                """.formatted(interfaceName, String.join("\n", rows));
    }

    private static String row(JavaMethod method) {
        JavaAnnotation<?> operation = method.getAnnotationOfType(OPERATION);
        return "| `%s` | `%s %s` | %s |"
                .formatted(
                        operation.get("name").orElseThrow(),
                        Stream.of("GET", "POST", "PUT", "PATCH", "DELETE")
                                .filter(verb -> method.isAnnotatedWith("jakarta.ws.rs." + verb))
                                .findFirst()
                                .orElseThrow(),
                        (path(method.getOwner()) + path(method))
                                .replace("//", "/")
                                .replace("|", "\\|"),
                        Stream.of((String[]) operation.get("callers").orElseThrow())
                                .sorted()
                                .collect(joining(", ")));
    }

    private static String path(HasAnnotations<?> element) {
        return element.tryGetAnnotationOfType("jakarta.ws.rs.Path")
                .map(path -> ("/" + path.get("value").orElseThrow()).replace("//", "/"))
                .orElse("");
    }
}
