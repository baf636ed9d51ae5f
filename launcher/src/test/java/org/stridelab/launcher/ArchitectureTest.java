package org.stridelab.launcher;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.stridelab.server.web.Audit;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.stridelab");
    private static final String[] SIMULATION = {
        "..runtime.input..",
        "..runtime.physics..",
        "..runtime.locomotion..",
        "..runtime.parkour..",
        "..runtime.docking..",
        "..runtime.gamepad..",
        "..runtime.trial..",
        "..protocols.course..",
        "..protocols.orders..",
        "..protocols.recording..",
        "..protocols.study.."
    };

    /** Previews, edits of a draft, single answers, and what stations send. */
    private static final String UNLOGGED = ".*/(preview|drafts?(/.*)?|item|heartbeats|records|pairing-requests)";

    private static void forbidCalls(String pattern, String... packages) {
        noClasses()
                .that()
                .resideInAnyPackage(packages)
                .should()
                .accessTargetWhere(describe(
                        pattern,
                        access -> access instanceof JavaCodeUnitAccess<?>
                                && access.getTarget().getFullName().matches(pattern)))
                .check(PRODUCT);
    }

    @Test
    void modulesDependOnlyAsDesigned() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("protocols")
                .definedBy("org.stridelab.protocols..")
                .layer("analysis")
                .definedBy("org.stridelab.analysis..")
                .layer("runtime")
                .definedBy("org.stridelab.runtime..")
                .layer("server")
                .definedBy("org.stridelab.server..")
                .layer("launcher")
                .definedBy("org.stridelab.launcher..")
                .whereLayer("protocols")
                .mayNotAccessAnyLayer()
                .whereLayer("analysis")
                .mayOnlyAccessLayers("protocols")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("protocols")
                .whereLayer("server")
                .mayOnlyAccessLayers("protocols", "analysis")
                .check(PRODUCT);
    }

    @Test
    void featuresDoNotDependOnEachOtherInCircles() {
        slices().matching("org.stridelab.(*).(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheServerKnowsSpringAndTheDatabase() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.stridelab.server..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..", "java.sql..")
                .check(PRODUCT);
    }

    @Test
    void theSimulationReadsNoClockNoGlobalChanceAndNoDisk() {
        forbidCalls(
                "java.lang.System.(nanoTime|currentTimeMillis|getenv|getProperty).*|java.time.*\\.now\\(.*|java.time.Clock.*"
                        + "|java.lang.Math.random.*|java.util.Random.<init>\\(\\)|.*ThreadLocalRandom.*|java.util.UUID.randomUUID.*"
                        + "|java.lang.Thread.*|java.nio.file.*|java.net.*",
                SIMULATION);
    }

    @Test
    void theSimulationUsesNoMathsThatDiffersBetweenProcessors() {
        forbidCalls(
                "java.lang.Math.(a?(sin|cos|tan)[h2]?|exp(m1)?|log(10|1p)?|pow|cbrt|hypot)\\(.*|org.joml.*\\.(rotat|slerp|angle|fromAxis).*",
                SIMULATION);
    }

    @Test
    void aSimulatedParticipantCanOnlyLook() {
        noClasses()
                .that()
                .resideInAPackage("..runtime.simulated..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        ".*\\.(Locomotion|Parkour|GamepadHands|DockingTask|EventLog|Simulation|TrialEvent|Chunk|Frame)")
                .check(PRODUCT);
    }

    @Test
    void onlyDisplaysCallNativeLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "..runtime.window..", "..runtime.openxr..", "..runtime.desktop..", "..runtime.sound..")
                .should()
                .accessClassesThat()
                .resideInAPackage("org.lwjgl..")
                .check(PRODUCT);
    }

    @Test
    void onlyOnePackageKnowsAnHttpClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.stridelab.runtime.http")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "(okhttp3|okio|java\\.net\\.http|org\\.apache\\.(hc|http)|org\\.springframework\\.(web|http)\\.client)\\..*"
                                + "|javax?\\.net\\..*Https?URLConnection")
                .check(PRODUCT);
    }

    @Test
    void everyRouteThatChangesSomethingTellsTheAuditLog() {
        List<JavaMethod> routes = PRODUCT.stream()
                .flatMap(type -> type.getMethods().stream())
                .filter(method -> method.getAnnotations().stream()
                        .anyMatch(mark -> mark.getRawType().getSimpleName().matches("(Post|Put|Patch|Delete)Mapping")))
                .toList();
        assertThat(routes).hasSizeGreaterThan(50);
        assertThat(routes.stream()
                        .filter(route -> !reachesAudit(route, new HashSet<>()))
                        .map(ArchitectureTest::pathOf))
                .as(
                        "Call Audit.record where the change is made, or add a route that changes nothing of note to UNLOGGED")
                .allMatch(path -> path.matches(UNLOGGED));
    }

    private static boolean reachesAudit(JavaCodeUnit from, Set<JavaCodeUnit> seen) {
        return (from.getOwner().isEquivalentTo(Audit.class) && from.getName().equals("record"))
                || (from.getOwner().getName().startsWith("org.stridelab.server.")
                        && seen.add(from)
                        && Stream.concat(
                                        from.getMethodCallsFromSelf().stream(),
                                        from.getMethodReferencesFromSelf().stream())
                                .flatMap(call -> call.getTarget().resolveMember().stream())
                                .anyMatch(target -> reachesAudit(target, seen)));
    }

    private static String pathOf(JavaMethod route) {
        return Stream.concat(route.getOwner().getAnnotations().stream(), route.getAnnotations().stream())
                .filter(mark -> mark.getRawType().getName().endsWith("Mapping"))
                .flatMap(mark ->
                        Stream.of((String[]) mark.get("value").orElseThrow()).limit(1))
                .collect(Collectors.joining());
    }

    @Test
    void aStationCarriesNoReaderOfTablesOrEncodings() {
        noClasses()
                .that()
                .resideInAnyPackage("org.stridelab.runtime..", "org.stridelab.protocols..")
                .and()
                .resideOutsideOfPackage("..protocols.tables..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..protocols.tables..", "org.apache.poi..", "de.siegmar..", "org.mozilla..")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        classes()
                .should(be(describe(
                        "in a null-marked package", type -> type.getPackage().isAnnotatedWith(NullMarked.class))))
                .check(PRODUCT);
    }
}
