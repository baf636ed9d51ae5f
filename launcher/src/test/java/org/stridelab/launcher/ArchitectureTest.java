package org.stridelab.launcher;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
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
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.stridelab");

    private static final String API = "org.stridelab.runtime.[task|locomotion|scene|behaviour]";

    /** Previews, edits of a draft, single answers, and what stations send. */
    private static final String UNLOGGED = ".*/(preview|drafts?(/.*)?|item|heartbeats|records|pairing-requests)";

    @Test
    void featuresDoNotDependOnEachOtherInCircles() {
        slices().matching("org.stridelab.(*).(*)..")
                .should()
                .beFreeOfCycles()
                // A course is a kind of world, and the plug-in API is one vocabulary.
                .ignoreDependency(resideInAPackage("..protocols.world"), resideInAPackage("..protocols.course"))
                .ignoreDependency(resideInAPackage(API), resideInAPackage(API))
                .check(PRODUCT);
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
    void aSimulatedParticipantCanOnlyLook() {
        noClasses()
                .that()
                .resideInAnyPackage("..runtime.simulated..", "..runtime.actor..", "..runtime.behaviour..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(MovableBody|EventLog|Simulation|TrialEvent|Chunk|Frame)")
                .orShould()
                .callMethodWhere(describe(
                        "changes the trial",
                        call -> call.getTargetOwner().getSimpleName().matches("Locomotion|Phases|GamepadHands")
                                && call.getTarget().getRawReturnType().getName().equals("void")))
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
    void everyPackageIsCheckedForNulls() {
        classes()
                .should(be(describe(
                        "in a null-marked package", type -> type.getPackage().isAnnotatedWith(NullMarked.class))))
                .check(PRODUCT);
    }
}
