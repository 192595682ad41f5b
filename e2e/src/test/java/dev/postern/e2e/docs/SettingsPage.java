package dev.postern.e2e.docs;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * The settings reference, made from every {@code @ConfigMapping} interface and the groups nested in it. It parses the
 * sources, because class files have no Javadoc.
 */
final class SettingsPage {
    private final StringBuilder page = new StringBuilder("""
            # Settings

            The operator puts settings in `postern.properties`. [Change a setting](operating.md#change-a-setting) shows where
            that file is. Durations are written as `30s`, `5m`, `8h` or `30d`, and lists are separated by commas. `NAME` stands
            for a name of your own, which needs double quotes if it has a dot. A local Space, Compose and the Kubernetes overlay
            already supply the settings that connect the services, such as the database and the token files.
            """);
    private final Trees trees;

    private SettingsPage(Trees trees) {
        this.trees = trees;
    }

    static String text(List<Path> sources) throws IOException {
        List<Path> mappings = new ArrayList<>();
        for (Path source : sources) {
            if (Files.readString(source).contains("@ConfigMapping")) {
                mappings.add(source);
            }
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask) compiler.getTask(
                    null, files, null, List.of("-proc:none"), null, files.getJavaFileObjectsFromPaths(mappings));
            Map<String, List<TreePath>> byPrefix = new TreeMap<>();
            for (CompilationUnitTree unit : task.parse()) {
                for (Tree declaration : unit.getTypeDecls()) {
                    if (declaration instanceof ClassTree type) {
                        argument(type.getModifiers(), "ConfigMapping")
                                .ifPresent(prefix -> byPrefix.computeIfAbsent(prefix, key -> new ArrayList<>())
                                        .add(TreePath.getPath(unit, type)));
                    }
                }
            }
            SettingsPage settings = new SettingsPage(Trees.instance(task));
            byPrefix.forEach(settings::addSection);
            return settings.page.toString();
        }
    }

    private void addSection(String prefix, List<TreePath> mappings) {
        page.append("\n## ").append(prefix).append("\n");
        for (TreePath mapping : mappings) {
            page.append("\n").append(javadoc(mapping)).append("\n\n| Setting | Default | Meaning |\n|---|---|---|\n");
            addGroup(prefix, mapping, Map.of());
        }
    }

    private void addGroup(String prefix, TreePath group, Map<String, TreePath> outerGroups) {
        List<? extends Tree> members = ((ClassTree) group.getLeaf()).getMembers();
        Map<String, TreePath> groups = new HashMap<>(outerGroups);
        for (Tree member : members) {
            if (member instanceof ClassTree type && type.getKind() == Tree.Kind.INTERFACE) {
                groups.put(type.getSimpleName().toString(), new TreePath(group, type));
            }
        }
        for (Tree member : members) {
            if (member instanceof MethodTree method && method.getBody() == null) {
                addSetting(prefix, new TreePath(group, method), groups);
            }
        }
    }

    private void addSetting(String prefix, TreePath path, Map<String, TreePath> groups) {
        MethodTree method = (MethodTree) path.getLeaf();
        String name = prefix + "."
                + argument(method.getModifiers(), "WithName")
                        .orElse(method.getName()
                                .toString()
                                .replaceAll("[A-Z]", "-$0")
                                .toLowerCase(Locale.ROOT));
        Tree type = method.getReturnType();
        boolean optional = type.toString().matches("(Optional|Map).*");
        while (type instanceof ParameterizedTypeTree container) {
            name += container.getType().toString().equals("Map") ? ".NAME" : "";
            type = container.getTypeArguments().get(container.getTypeArguments().size() - 1);
        }
        TreePath group = groups.get(type.toString());
        if (group == null) {
            addRow(
                    name,
                    argument(method.getModifiers(), "WithDefault")
                            .map(value -> "`" + value + "`")
                            .orElse(optional ? "not set" : "required"),
                    javadoc(path));
            return;
        }
        if (!javadoc(path).isEmpty()) {
            addRow(name + ".*", "", javadoc(path));
        }
        addGroup(name, group, groups);
    }

    private void addRow(String name, String byDefault, String meaning) {
        page.append("| `%s` | %s | %s |\n".formatted(name, byDefault, meaning.replace("|", "\\|")));
    }

    private String javadoc(TreePath declaration) {
        return Objects.requireNonNullElse(trees.getDocComment(declaration), "")
                .replace("<p>", " ")
                .replaceAll("\\s+", " ")
                .replaceAll("\\{@(?:code|link) #?((?:[^{}]|\\{[^{}]*})*)}", "`$1`")
                .strip();
    }

    /** The first argument of the annotation with this name. */
    private static Optional<String> argument(ModifiersTree modifiers, String annotation) {
        return modifiers.getAnnotations().stream()
                .filter(each -> each.getAnnotationType().toString().equals(annotation))
                .<Tree>flatMap(each -> each.getArguments().stream())
                .findFirst()
                .map(value -> value instanceof AssignmentTree named ? named.getExpression() : value)
                .map(value -> String.valueOf(value instanceof LiteralTree literal ? literal.getValue() : value));
    }
}
