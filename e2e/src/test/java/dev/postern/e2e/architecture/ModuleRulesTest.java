package dev.postern.e2e.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static dev.postern.e2e.architecture.Modules.CLASSES;
import static dev.postern.e2e.architecture.Modules.MODULES;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.postern.local.OperatorSettings;
import java.security.SecureRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each module may know of the others, checked on the compiled classes. */
class ModuleRulesTest {
    static Stream<String> modules() {
        return MODULES.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void module_usesOnlyThoseBelowIt(String name) {
        String[] others = modules()
                .filter(other ->
                        !other.equals(name) && !MODULES.get(name).uses().contains(other))
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAnyPackage(packages(name))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(others))
                .check(CLASSES);
    }

    @Test
    void everyClass_isInItsModulesPackage() {
        for (JavaClass type : CLASSES) {
            assertThat(modules().filter(name -> type.getName().startsWith("dev.postern." + name + ".")))
                    .as(type.getName())
                    .singleElement()
                    .satisfies(name -> assertThat(
                                    type.getSource().orElseThrow().getUri().getPath())
                            .contains("/" + MODULES.get(name).directory() + "/target/"));
        }
    }

    @Test
    void rulesSandboxAndCommandLine_arePlainJava() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(
                        "spec", "api", "crypto", "chain", "review", "sandbox", "executor", "builder", "local", "cli"))
                .and()
                .resideOutsideOfPackage("dev.postern.sandbox.wiring")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.postern.service..",
                        "io.quarkus..",
                        "io.smallrye..",
                        "io.vertx..",
                        "jakarta..",
                        "org.hibernate..")
                .check(CLASSES);
    }

    @Test
    void packages_formNoCycle() {
        SlicesRuleDefinition.slices()
                .matching("dev.postern.(*).(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void eachClassName_isUsedOnce() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void adminAndMcp_callNoRestResource() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.postern.controller.admin..", "dev.postern.controller.mcp..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("dev\\.postern\\.controller\\.(?!mcp\\.).*Resource")
                .check(CLASSES);
    }

    @Test
    void egress_storesNothing() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("egress"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "jakarta.persistence..", "..sqlclient..", "dev.postern.crypto..")
                .check(CLASSES);
    }

    @Test
    void services_startNoProcessButAPackageManagerOutsideTheSandbox() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("sandbox", "local", "cli"))
                .and()
                .doNotHaveFullyQualifiedName("dev.postern.builder.dependency.PackageManager")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Process.class)
                .check(CLASSES);
    }

    @Test
    void secureRandom_isNeverStatic() {
        noFields()
                .that()
                .areStatic()
                .should()
                .haveRawType(SecureRandom.class)
                .because("a native image would freeze its seed")
                .check(CLASSES);
    }

    @Test
    void everyGroupOfSettings_canBeSetInALocalSpace() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.tryGetAnnotationOfType("io.smallrye.config.ConfigMapping").stream()))
                .extracting(mapping -> mapping.get("prefix").orElseThrow() + ".key")
                .isNotEmpty()
                .allMatch(OperatorSettings::isKnown);
    }

    private static String[] packages(String... modules) {
        return Stream.of(modules).map(name -> "dev.postern." + name + "..").toArray(String[]::new);
    }
}
