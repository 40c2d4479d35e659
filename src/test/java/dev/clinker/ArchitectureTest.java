package dev.clinker;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each may depend only on those before it. */
    private static final List<String> LAYERS = List.of(
            "diagnostic", "record", "batch", "spill", "yaml", "cxl", "format", "plan", "draft", "engine", "service",
            "cli");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test/"))
            .importPackages("dev.clinker");

    @Test
    void everyClassIsInALayer() {
        noClasses().should().resideOutsideOfPackages(packagesOf(LAYERS)).check(PRODUCT);
    }

    @Test
    void layersDependOneWay() {
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses().that().resideInAnyPackage(packagesOf(LAYERS.subList(0, i)))
                    .should().dependOnClassesThat().resideInAnyPackage(packagesOf(LAYERS.subList(i, i + 1)))
                    .check(PRODUCT);
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.clinker.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void everythingButTheServiceIsAPlainLibrary() {
        noClasses().that().resideOutsideOfPackage("dev.clinker.service..")
                .should().dependOnClassesThat().resideInAnyPackage("org.springframework..", "jakarta..")
                .check(PRODUCT);
    }

    @Test
    void theEngineKnowsNoFormat() {
        noClasses().that().resideInAPackage("dev.clinker.engine..")
                .should().dependOnClassesThat().resideInAPackage("dev.clinker.format.*..")
                .check(PRODUCT);
    }

    @Test
    void olderLibrariesOnTheClassPathAreNotUsed() {
        noClasses().should().dependOnClassesThat()
                .resideInAnyPackage(
                        "com.fasterxml.jackson.databind..", "com.fasterxml.jackson.dataformat..", "org.yaml..")
                .check(PRODUCT);
    }

    private static String[] packagesOf(List<String> layers) {
        return layers.stream().map(layer -> "dev.clinker." + layer + "..").toArray(String[]::new);
    }
}
