package org.stridelab.launcher;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.launcher.ArchitectureTest.PRODUCT;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.session.Step;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.ShapeBuilder;

/** What each module, and each technique or task, may know of the others. */
class ModulesTest {

    /** Each module may also use what the ones that it names may use. */
    private enum Module {
        MODEL("study-protocols/model"),
        FILES("study-protocols/files", MODEL),
        API("vr-runtime/api", MODEL),
        ENGINE("vr-runtime/engine", API),
        STATION("vr-runtime/station", ENGINE),
        DESKTOP("vr-runtime/desktop", STATION, FILES),
        BROWSER("vr-runtime/browser", STATION),
        ANALYSIS("analysis", FILES),
        SERVER("study-server", ANALYSIS),
        LAUNCHER("launcher", BROWSER, DESKTOP, SERVER);

        private final Path sources;
        private final List<Module> below;

        Module(String folder, Module... below) {
            sources = Path.of("..", folder, "src/main");
            this.below = List.of(below);
        }

        boolean mayUse(Module other) {
            return this == other || below.stream().anyMatch(module -> module.mayUse(other));
        }
    }

    private static final Pattern PLUG_IN = Pattern.compile("org\\.stridelab\\.runtime\\.(techniques|tasks)\\.\\w+");
    private static final String REGISTRATION = "org.stridelab.runtime.builtin";

    private static final Pattern PORTABLE = Pattern.compile(
            "(?!java\\.(awt|net|sql|nio\\.(file|channels)|security\\.cert)\\.|java\\.io\\.(RandomAccess)?File)"
                    + "(java|org\\.stridelab|org\\.jspecify|org\\.joml|com\\.fasterxml\\.jackson\\.annotation)\\..*");

    /** These read, draw or describe a course, whose file has banners, coins and docking zones. */
    private static final List<String> ROAD_WORLD =
            List.of("WorldFile", "Landings", "Scenery", "Gate", "Roadway", "BannersView", "RunView", "SessionContext");

    private static final Map<String, Module> BY_PACKAGE = new HashMap<>();

    @BeforeAll
    static void findTheOneModuleOfEachPackage() {
        for (JavaClass type : PRODUCT) {
            BY_PACKAGE.computeIfAbsent(type.getPackageName(), name -> {
                List<Module> homes = Stream.of(Module.values())
                        .filter(module -> Files.exists(
                                module.sources.resolve("java/" + name.replace('.', '/') + "/package-info.java")))
                        .toList();
                assertThat(homes).as("the modules of " + name).hasSize(1);
                return homes.get(0);
            });
        }
    }

    @Test
    void modulesDependOnlyAsDesigned() {
        assertThat(uses((from, to) -> isOurs(to) && !moduleOf(from).mayUse(moduleOf(to))))
                .isEmpty();
    }

    @Test
    void whatABrowserRunsUsesNoFileNetworkOrNativeLibrary() {
        assertThat(uses((from, to) -> Module.STATION.mayUse(moduleOf(from))
                        && !PORTABLE.matcher(to.getName()).matches()
                        && !(moduleOf(from) == Module.ENGINE && isPhysics(to))))
                .isEmpty();
    }

    @Test
    void ourTechniquesAndTasksUseOnlyWhatAnyPlugInHas() {
        assertThat(BY_PACKAGE.keySet())
                .anyMatch(name -> name.contains(".techniques."))
                .anyMatch(name -> name.contains(".tasks."));
        assertThat(uses((from, to) -> isPlugIn(from)
                        && !to.getPackageName().equals(from.getPackageName())
                        && (isPhysics(to) || (isOurs(to) && !Module.API.mayUse(moduleOf(to))))))
                .isEmpty();
    }

    @Test
    void onlyTheRegistrationNamesATechniqueOrATask() {
        assertThat(uses((from, to) -> isPlugIn(to)
                        && !from.getPackageName().equals(to.getPackageName())
                        && !from.getPackageName().equals(REGISTRATION)))
                .isEmpty();
    }

    @Test
    void onlyTheLapAndTheRoadWorldSpeakOfCoinsBannersOrDocking() throws IOException {
        Pattern words = Pattern.compile("(?i)coin(?!cid)|banner|dock(?!er)");
        List<Path> speakers = new ArrayList<>();
        for (Module module : Module.values()) {
            try (Stream<Path> files = Files.walk(module.sources)) {
                for (Path file : files.filter(each -> each.toString().matches(".*\\.(java|js)"))
                        .toList()) {
                    if (words.matcher(Files.readString(file)).find()) {
                        speakers.add(file);
                    }
                }
            }
        }
        assertThat(speakers).anyMatch(file -> file.getParent().endsWith("tasks/parkour"));
        assertThat(speakers)
                .filteredOn(file -> !file.getParent().endsWith("tasks/parkour")
                        && !file.getParent().endsWith("protocols/course"))
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .isSubsetOf(ROAD_WORLD);
    }

    @Test
    void onlyTheDesktopCallsNativeLibraries() {
        assertThat(uses((from, to) -> to.getName().startsWith("org.lwjgl.") && moduleOf(from) != Module.DESKTOP))
                .isEmpty();
    }

    @Test
    void theSimulationReadsNoClockNoGlobalChanceAndNoDisk() {
        forbidInTheSimulation(
                "java.lang.System.(nanoTime|currentTimeMillis|getenv|getProperty).*|java.time.*\\.now\\(.*|java.time.Clock.*"
                        + "|java.lang.Math.random.*|java.util.Random.<init>\\(\\)|.*ThreadLocalRandom.*|java.util.UUID.randomUUID.*"
                        + "|java.lang.Thread.*|java.nio.file.*|java.net.*");
    }

    @Test
    void theSimulationUsesNoMathsThatDiffersBetweenProcessors() {
        forbidInTheSimulation(
                "java.lang.Math.(a?(sin|cos|tan)[h2]?|exp(m1)?|log(10|1p)?|pow|cbrt|hypot)\\(.*|org.joml.*\\.(rotat|slerp|angle|fromAxis).*");
    }

    @Test
    void stepsAreToldApartByTheirVisitor() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.isAssignableTo(Step.class))
                        .flatMap(type -> type.getInstanceofChecks().stream())
                        .filter(check -> check.getRawType().isAssignableTo(Step.class)))
                .isEmpty();
    }

    private static void forbidInTheSimulation(String calls) {
        noClasses()
                .that(describe("decide how a trial goes", ModulesTest::decidesATrial))
                .should()
                .accessTargetWhere(describe(
                        calls,
                        access -> access instanceof JavaCodeUnitAccess<?>
                                && access.getTarget().getFullName().matches(calls)))
                .check(PRODUCT);
    }

    private static List<String> uses(BiPredicate<JavaClass, JavaClass> which) {
        return PRODUCT.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> !use.getTargetClass().getBaseComponentType().isPrimitive())
                .filter(use ->
                        which.test(use.getOriginClass(), use.getTargetClass().getBaseComponentType()))
                .map(Dependency::getDescription)
                .toList();
    }

    /** What only draws is left out. */
    private static boolean decidesATrial(JavaClass type) {
        return (moduleOf(type) == Module.API
                        || moduleOf(type) == Module.ENGINE
                        || type.getPackageName()
                                .matches(".*\\.protocols\\.(course|world|orders|recording|settings|study)"))
                && !type.getPackageName().equals(Scene.class.getPackageName())
                && type.getDirectDependenciesFromSelf().stream()
                        .map(Dependency::getTargetClass)
                        .noneMatch(used -> used.isEquivalentTo(Scene.class) || used.isEquivalentTo(ShapeBuilder.class));
    }

    private static Module moduleOf(JavaClass type) {
        return BY_PACKAGE.get(type.getPackageName());
    }

    private static boolean isOurs(JavaClass type) {
        return BY_PACKAGE.containsKey(type.getPackageName());
    }

    private static boolean isPlugIn(JavaClass type) {
        return PLUG_IN.matcher(type.getPackageName()).lookingAt();
    }

    private static boolean isPhysics(JavaClass type) {
        return type.getName().matches("(com\\.bulletphysics|javax\\.vecmath)\\..*");
    }
}
