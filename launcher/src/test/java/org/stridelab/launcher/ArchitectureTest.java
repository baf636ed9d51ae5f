package org.stridelab.launcher;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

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
                        "..runtime.graphics..", "..runtime.openxr..", "..runtime.desktop..", "..runtime.sound..")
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
    void everyPackageIsCheckedForNulls() {
        classes()
                .should(be(describe(
                        "in a null-marked package", type -> type.getPackage().isAnnotatedWith(NullMarked.class))))
                .check(PRODUCT);
    }
}
