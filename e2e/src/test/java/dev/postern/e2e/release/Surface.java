package dev.postern.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.postern.cli.Postern;
import dev.postern.e2e.architecture.Modules;
import dev.postern.e2e.harness.OpenApi;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Every route, field, flag, setting and name of the SDK that a program may rely on, one to a line. */
final class Surface {
    private static final Set<String> METHODS = Set.of("get", "put", "post", "patch", "delete");
    private static final String SDK = """
            import inspect, shimpz
            for name in shimpz.__all__:
                item = getattr(shimpz, name)
                members = {name: item}
                if inspect.isclass(item):
                    names = {*vars(item), *getattr(item, "__annotations__", ())}
                    members |= {f"{name}.{n}": getattr(item, n, None) for n in names if n[0] != "_"}
                    members[f"{name}()"] = vars(item).get("__init__")
                for path, member in members.items():
                    print(path)
                    for parameter in inspect.signature(member).parameters if inspect.isfunction(member) else ():
                        print(path, parameter)
            """;

    private final SortedSet<String> lines = new TreeSet<>();

    private Surface() {}

    static SortedSet<String> current() throws IOException {
        Surface surface = new Surface();
        Stream.of(Service.values()).forEach(surface::addRoutes);
        surface.addCommand(CommandSpec.forAnnotatedObject(Postern.class, CommandLine.defaultFactory()));
        surface.addSettings();
        surface.addSdk();
        return surface.lines;
    }

    private void addRoutes(Service service) {
        String file = service.id() + ".yaml";
        OpenApi.document(service).path("paths").forEachEntry((path, item) -> {
            Node target = new Node(file, item).resolved();
            for (String method : METHODS) {
                if (target.json().has(method)) {
                    String route = "route " + service.id() + " " + method.toUpperCase(Locale.ROOT) + " " + path;
                    lines.add(route);
                    addFields(route + " ", target.at(target.json().get(method)), List.of());
                }
            }
        });
    }

    /** Walks an operation down to its schemas. How a schema is composed is no part of a field's name. */
    private void addFields(String prefix, Node reference, List<JsonNode> above) {
        Node node = reference.resolved();
        if (above.contains(node.json())) {
            return;
        }
        List<JsonNode> path =
                Stream.concat(above.stream(), Stream.of(node.json())).toList();
        if (node.json().has("in")) {
            lines.add(prefix + node.json().get("in").asText() + "."
                    + node.json().path("name").asText());
        }
        if (node.json().isArray()) {
            node.json().forEach(element -> addFields(prefix, node.at(element), path));
        }
        node.json().forEachEntry((keyword, value) -> {
            switch (keyword) {
                case "properties" ->
                    value.forEachEntry((name, schema) -> {
                        lines.add(prefix + "." + name);
                        addFields(prefix + "." + name, node.at(schema), path);
                    });
                case "enum" -> value.forEach(choice -> lines.add(prefix + "=" + choice.asText()));
                case "requestBody" -> addFields(prefix + "request", node.at(value), path);
                case "responses" -> addFields(prefix + "response", node.at(value), path);
                case "default" -> {}
                default -> addFields(prefix, node.at(value), path);
            }
        });
    }

    private void addCommand(CommandSpec command) {
        String name = "command " + command.qualifiedName();
        lines.add(name);
        command.options().forEach(option -> Stream.of(option.names()).forEach(flag -> lines.add(name + " " + flag)));
        command.positionalParameters().forEach(argument -> lines.add(name + " argument " + argument.index()));
        command.subcommands().values().forEach(below -> addCommand(below.getCommandSpec()));
    }

    private void addSettings() {
        for (JavaClass type : Modules.CLASSES) {
            type.tryGetAnnotationOfType("io.smallrye.config.ConfigMapping")
                    .ifPresent(mapping ->
                            addSettings("setting " + mapping.get("prefix").orElseThrow(), type));
        }
    }

    private void addSettings(String prefix, JavaClass group) {
        for (JavaMethod setting : group.getMethods()) {
            if (setting.getModifiers().contains(JavaModifier.ABSTRACT)) {
                String name = prefix + "."
                        + setting.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
                lines.add(name);
                setting.getReturnType().getAllInvolvedRawTypes().stream()
                        .filter(type -> type.isInterface() && type.getName().startsWith("dev.postern."))
                        .forEach(below -> addSettings(name, below));
            }
        }
    }

    private void addSdk() throws IOException {
        Process python = new ProcessBuilder(System.getenv().getOrDefault("POSTERN_PYTHON", "python3"), "-Bc", SDK)
                .directory(Installation.current().root().resolve("sdk/src").toFile())
                .redirectErrorStream(true)
                .start();
        String names = new String(python.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(python.onExit().join().exitValue()).as(names).isZero();
        names.lines().forEach(name -> lines.add("sdk " + name));
    }

    /** A place in one of the OpenAPI documents. */
    private record Node(String file, JsonNode json) {
        Node at(JsonNode below) {
            return new Node(file, below);
        }

        Node resolved() {
            if (!json.has("$ref")) {
                return this;
            }
            String[] parts = json.get("$ref").asText().split("#", -1);
            String target = parts[0].isEmpty() ? file : parts[0];
            return new Node(target, OpenApi.document(target).at(parts.length > 1 ? parts[1] : "")).resolved();
        }
    }
}
