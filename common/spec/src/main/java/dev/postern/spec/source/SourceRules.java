package dev.postern.spec.source;

import static dev.postern.spec.source.SourcePackage.ICON;
import static dev.postern.spec.source.SourcePackage.MANIFEST;
import static dev.postern.spec.source.SourcePackage.PYPROJECT;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Which paths and sizes a source package may hold. The rules run in the specification's order. */
final class SourceRules {
    static final List<String> ROOT_FILES = List.of(ICON, PYPROJECT, MANIFEST, SourcePackage.ROUTES);
    static final List<String> ROOT_DIRECTORIES = List.of("actions", "lib", "tests");
    static final int MAX_FILES = 10_000;
    static final int MAX_DEPTH = 16;
    static final int MAX_FINDINGS = 20;
    static final int MAX_FILE_BYTES = 8 << 20;

    private static final int MAX_ICON_BYTES = 1 << 20;
    private static final int MAX_PATH_BYTES = 256;

    private static final Pattern SEGMENT = Pattern.compile("[A-Za-z0-9._-]+");
    private static final Pattern ACTION_FILE = Pattern.compile("[A-Za-z0-9_-][A-Za-z0-9._-]*\\.py");

    private final Map<String, String> filesByLowercase = new HashMap<>();
    private final Set<String> directories = new HashSet<>();

    private final boolean imported;

    private SourceRules(boolean imported) {
        this.imported = imported;
    }

    /** An imported Assistant has a {@code postern.toml}, and nothing of a Python one. */
    static boolean isImported(List<String> paths) {
        return paths.contains(SourcePackage.ROUTES)
                && !paths.contains(MANIFEST)
                && paths.stream().noneMatch(path -> path.startsWith("actions/") && path.endsWith(".py"));
    }

    static void check(List<SourceFile> files) {
        List<Finding> findings = findings(files);
        if (!findings.isEmpty()) {
            throw new RejectedException(findings.stream().limit(MAX_FINDINGS).toList());
        }
    }

    static List<Finding> findings(List<SourceFile> files) {
        SourceRules rules =
                new SourceRules(isImported(files.stream().map(SourceFile::path).toList()));
        List<Finding> findings = new ArrayList<>();
        for (SourceFile file : files) {
            String path = file.path();
            checkSpelling(file)
                    .or(() -> checkFitsUstar(path))
                    .or(() -> rules.checkUnique(path))
                    .or(() -> rules.imported ? checkImportedPlace(path) : checkPlace(path))
                    .ifPresent(findings::add);
        }
        findings.addAll(checkWhole(files));
        return findings;
    }

    /** A path as it may be shown in a terminal, whatever it holds. */
    static String shown(String path) {
        return path.substring(0, Math.min(path.length(), 300)).replaceAll("[^\\p{L}\\p{N}\\x20-\\x7e]", "?");
    }

    private static Optional<Finding> checkSpelling(SourceFile file) {
        String path = file.path();
        List<String> segments = List.of(path.split("/", -1));
        if (!file.regular()) {
            return refuse(
                    "special_file",
                    path,
                    "this is a link, pipe, device or socket; replace it with a plain copy, or remove it");
        }
        if (!path.chars().allMatch(c -> c < 0x80)) {
            return refuse(
                    "non_ascii_path", path, "the path is not ASCII; rename it with A-Z, a-z, 0-9, '.', '_' and '-'");
        }
        if (path.startsWith("/")) {
            return refuse("absolute_path", path, "the path is absolute; make it relative to the project");
        }
        if (segments.contains(".") || segments.contains("..")) {
            return refuse(
                    "traversal", path, "the path has a '.' or '..' segment; name the file by its place in the project");
        }
        if (!segments.stream().allMatch(SEGMENT.asMatchPredicate())) {
            return refuse("invalid_path_segment", path, "rename it with only A-Z, a-z, 0-9, '.', '_' and '-'");
        }
        if (segments.size() > MAX_DEPTH) {
            return refuse("path_too_deep", path, "the path has more than 16 segments; move the file up");
        }
        if (path.length() > MAX_PATH_BYTES) {
            return refuse("path_too_long", path, "the path is longer than 256 characters; shorten it");
        }
        return Optional.empty();
    }

    private static Optional<Finding> checkFitsUstar(String path) {
        if (path.lastIndexOf('/') > Ustar.PREFIX_BYTES) {
            return refuse(
                    "ustar_prefix_too_long", path, "its directory's path is longer than 155 characters; shorten it");
        }
        // Directories get records of their own, so each of their names has to fit too.
        if (Pattern.compile("/").splitAsStream(path).anyMatch(name -> name.length() > Ustar.NAME_BYTES)) {
            return refuse("ustar_name_too_long", path, "a name in the path is longer than 100 characters; shorten it");
        }
        return Optional.empty();
    }

    private Optional<Finding> checkUnique(String path) {
        List<String> ancestors = Ustar.ancestors(path);
        if (directories.contains(path) || ancestors.stream().anyMatch(this::isFile) || isFile(path)) {
            return refuse("duplicate_path", path, "the package holds this path twice; keep one");
        }
        directories.addAll(ancestors);
        String twin = filesByLowercase.putIfAbsent(path.toLowerCase(Locale.ROOT), path);
        return twin == null
                ? Optional.empty()
                : refuse("case_collision", path, "the path differs from " + twin + " only in case; rename one");
    }

    private boolean isFile(String path) {
        return path.equals(filesByLowercase.get(path.toLowerCase(Locale.ROOT)));
    }

    private static Optional<Finding> checkImportedPlace(String path) {
        return path.equals(SourcePackage.ROUTES) || path.matches("actions/[^/]+\\.json")
                ? Optional.empty()
                : refuse(
                        "invalid_entry",
                        path,
                        "an imported Assistant holds only postern.toml and actions/*.json; remove this, or add shimpz.toml if it is a Python one");
    }

    private static Optional<Finding> checkPlace(String path) {
        String[] segments = path.split("/", -1);
        if (segments[0].equals("actions")) {
            if (segments.length != 2) {
                return refuse("nested_action", path, "Action files sit directly in actions/; move shared code to lib/");
            }
            if (!ACTION_FILE.matcher(segments[1]).matches()) {
                return refuse(
                        "invalid_entry",
                        path,
                        "actions/ holds only files such as list_issues.py; move this to lib/, or remove it");
            }
        }
        if (!(segments.length == 1 ? ROOT_FILES : ROOT_DIRECTORIES).contains(segments[0])) {
            return refuse(
                    "unknown_root",
                    path,
                    "a package holds only " + String.join(", ", ROOT_FILES)
                            + ", actions/, lib/ and tests/; move this to lib/, or remove it");
        }
        return Optional.empty();
    }

    private static List<Finding> checkWhole(List<SourceFile> files) {
        List<String> paths = files.stream().map(SourceFile::path).toList();
        List<Finding> findings = new ArrayList<>();
        for (String required : isImported(paths) ? List.<String>of() : List.of(ICON, PYPROJECT, MANIFEST)) {
            if (!paths.contains(required)) {
                String what = required.equals(ICON) ? "a 1024x1024 PNG" : "it";
                findings.add(new Finding(
                        "missing_required_file",
                        required,
                        "every Assistant needs this file; add " + what + " at the top of the project"));
            }
        }
        if (paths.stream().noneMatch(path -> path.startsWith("actions/"))) {
            findings.add(new Finding(
                    "missing_action", "actions", "there is no Action; add a file such as actions/list_issues.py"));
        }
        if (files.size() > MAX_FILES) {
            findings.add(tooManyFiles());
        }
        for (SourceFile file : files) {
            if (file.size() > MAX_FILE_BYTES) {
                findings.add(new Finding(
                        "single_file_too_large", file.path(), "the file is larger than 8 MiB; shrink or split it"));
            } else if (file.path().equals(ICON) && file.size() > MAX_ICON_BYTES) {
                findings.add(new Finding("icon_too_large", ICON, "the icon is larger than 1 MiB; compress it"));
            }
        }
        return findings;
    }

    static Finding tooManyFiles() {
        return new Finding(
                "file_count_exceeded", ".", "the project has more than 10,000 files; remove some from lib/ or tests/");
    }

    private static Optional<Finding> refuse(String code, String path, String message) {
        return Optional.of(new Finding(code, shown(path), message));
    }
}
