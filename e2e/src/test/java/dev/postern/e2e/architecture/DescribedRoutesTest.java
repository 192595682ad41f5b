package dev.postern.e2e.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.postern.e2e.harness.OpenApi;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.spec.service.ServiceManifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The routes in the code, in the OpenAPI document, in the manifest and on the interface page are the same ones. */
class DescribedRoutesTest {
    private static final String OPERATION = "dev.postern.service.access.Endpoint";

    private record Route(String method, String path, String operation, List<String> callers, List<String> parameters) {}

    @ParameterizedTest
    @EnumSource
    void routes_areDescribedExactly(Service service) throws IOException {
        Path root = Installation.current().root();
        List<Route> code = new ClassFileImporter()
                .importPath(root.resolve(service.module() + "/target/classes")).stream()
                        .flatMap(type -> type.getMethods().stream())
                        .filter(method -> method.isAnnotatedWith(OPERATION))
                        .map(DescribedRoutesTest::routeOf)
                        .toList();
        List<String> operations = code.stream().map(Route::operation).distinct().toList();

        // The Admin's routes serve its own pages, and are no interface.
        assertThat(described(service))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(code.stream()
                        .filter(route -> !route.path().startsWith("/admin"))
                        .toList());
        assertThat(ServiceManifest.parse(Files.readAllBytes(root.resolve(service.module() + "/shimpz.driver.toml")))
                        .operations())
                .containsExactlyInAnyOrderElementsOf(operations);
        assertThat(Files.readAllLines(root.resolve("docs/interfaces/postern-" + service.id() + "-v1.md")))
                .filteredOn(line -> line.matches("\\| `[a-z0-9.]+` \\| `(GET|POST|PUT|PATCH|DELETE) .*"))
                .map(line -> line.split("`", -1)[1])
                .hasSameElementsAs(operations);
    }

    private static List<Route> described(Service service) {
        List<Route> routes = new ArrayList<>();
        OpenApi.document(service)
                .path("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("operationId")) {
                        routes.add(new Route(
                                method.toUpperCase(Locale.ROOT),
                                path,
                                // A suffix keeps the ids distinct where one operation has several methods.
                                operation.path("operationId").asText().replaceFirst("-.*", ""),
                                operation
                                        .path("x-callers")
                                        .valueStream()
                                        .map(each -> each.asText())
                                        .sorted()
                                        .toList(),
                                operation
                                        .path("parameters")
                                        .valueStream()
                                        .map(each -> each.path("name").asText())
                                        .sorted()
                                        .toList()));
                    }
                }));
        return routes;
    }

    private static Route routeOf(JavaMethod method) {
        JavaAnnotation<?> operation = method.getAnnotationOfType(OPERATION);
        return new Route(
                Stream.of("GET", "POST", "PUT", "PATCH", "DELETE")
                        .filter(verb -> method.isAnnotatedWith("jakarta.ws.rs." + verb))
                        .findFirst()
                        .orElseThrow(),
                // A variable that matches one word only is that word.
                (pathOf(method.getOwner()) + pathOf(method)).replace("//", "/").replaceAll("\\{\\w+:(\\w+)}", "$1"),
                (String) operation.get("name").orElseThrow(),
                Stream.of((String[]) operation.get("callers").orElseThrow())
                        .sorted()
                        .toList(),
                method.getParameters().stream()
                        .flatMap(parameter -> parameter.getAnnotations().stream())
                        .filter(each -> each.getRawType().getSimpleName().matches("(Query|Header)Param"))
                        .map(each -> (String) each.get("value").orElseThrow())
                        .sorted()
                        .toList());
    }

    private static String pathOf(HasAnnotations<?> element) {
        return element.tryGetAnnotationOfType("jakarta.ws.rs.Path")
                .map(path -> ("/" + path.get("value").orElseThrow()).replace("//", "/"))
                .orElse("");
    }
}
