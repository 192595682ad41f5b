package dev.postern.e2e.architecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.postern.local.Installation;
import java.util.List;
import java.util.Map;

/** The modules of the product, and their compiled classes. */
public final class Modules {
    /** Each module's directory, and the modules it may use, by the package that each has under dev.postern. */
    static final Map<String, Module> MODULES = Map.ofEntries(
            Map.entry("spec", new Module("common/spec")),
            Map.entry("crypto", new Module("common/crypto", "spec")),
            Map.entry("chain", new Module("common/chain", "spec")),
            Map.entry("api", new Module("common/api", "spec")),
            Map.entry("review", new Module("common/review", "spec", "api")),
            Map.entry("service", new Module("common/service", "spec")),
            Map.entry("database", new Module("common/database", "spec", "crypto", "service")),
            Map.entry("audit", new Module("common/audit", "spec", "crypto", "chain", "service", "database")),
            Map.entry("sandbox", new Module("common/sandbox", "spec", "service")),
            Map.entry("executor", new Module("common/executor", "spec", "api", "sandbox")),
            Map.entry("builder", new Module("common/builder", "spec", "sandbox")),
            Map.entry("local", new Module("common/local", "spec", "crypto", "sandbox", "builder")),
            Map.entry(
                    "credential",
                    new Module("credential-svc", "spec", "crypto", "service", "database", "audit", "outbound")),
            Map.entry("outbound", new Module("common/outbound", "spec", "service")),
            Map.entry("contract", new Module("contract-svc", "spec", "service", "database", "sandbox", "builder")),
            Map.entry("egress", new Module("egress-svc", "spec", "service", "outbound")),
            Map.entry(
                    "controller",
                    new Module(
                            "controller-svc",
                            "spec",
                            "api",
                            "crypto",
                            "chain",
                            "review",
                            "service",
                            "database",
                            "audit",
                            "sandbox",
                            "executor")),
            Map.entry("postgresql", new Module("examples/postgresql-service", "spec", "service")),
            Map.entry(
                    "cli",
                    new Module(
                            "cli",
                            "spec",
                            "api",
                            "crypto",
                            "chain",
                            "review",
                            "sandbox",
                            "executor",
                            "builder",
                            "local")));

    public static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.values().stream()
                    .map(module -> Installation.current().root().resolve(module.directory() + "/target/classes"))
                    .toList());

    record Module(String directory, List<String> uses) {
        Module(String directory, String... uses) {
            this(directory, List.of(uses));
        }
    }

    private Modules() {}
}
