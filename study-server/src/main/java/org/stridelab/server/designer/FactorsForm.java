package org.stridelab.server.designer;

import static org.stridelab.protocols.study.StudyFormat.ASSIGNMENT;
import static org.stridelab.protocols.study.StudyFormat.FACTOR;
import static org.stridelab.protocols.study.StudyFormat.FACTORS;
import static org.stridelab.protocols.study.StudyFormat.LEVEL;
import static org.stridelab.protocols.study.StudyFormat.LEVELS;
import static org.stridelab.protocols.study.StudyFormat.LEVEL_NAME;
import static org.stridelab.protocols.study.StudyFormat.LEVEL_SETTINGS;
import static org.stridelab.protocols.study.StudyFormat.LEVEL_WORLD;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.LikelySlips;
import org.stridelab.protocols.study.StudyFormat;

/** Factors, each with a table of its levels and the settings in which they differ. */
final class FactorsForm {
    private static final Option NO_SETTING = new Option("none", "Nothing here: the experimenter varies it");
    private static final Option WORLD = new Option("the-world", "The world or course");
    private static final Option STEPS =
            new Option("the-steps", "Steps, phases or texts, which you limit to a level under Procedure");
    private static final Option SESSION = new Option("the-session", "The session: one level for each day");
    private static final int MAX_LEVELS_OFFERED = 3;

    private final FormSource sheet;

    private final Place factors;
    private final List<Option> unvaried;

    FactorsForm(FormSource sheet) {
        this.sheet = sheet;

        factors = sheet.get(FACTORS);
        List<String> varied = factors.entries().stream()
                .flatMap(factor -> keysOf(factor).stream())
                .toList();
        boolean worldIsFree = factors.entries().stream().noneMatch(FactorsForm::variesWorld);
        unvaried = Stream.concat(
                        sheet.settings().options(key -> !varied.contains(key)).stream(),
                        Stream.of(WORLD).filter(unused -> worldIsFree))
                .toList();
    }

    /** The factor whose levels are the sessions. */
    static Optional<Place> ofSessions(Place study) {
        return study.get(FACTORS).entries().stream()
                .filter(factor -> factor.get(ASSIGNMENT).text().equals("session"))
                .findFirst();
    }

    static boolean variesWorld(Place factor) {
        return factor.get(LEVELS).entries().stream()
                .anyMatch(level -> level.get(LEVEL_WORLD).isShown());
    }

    /** The settings that any of the factor's levels has. */
    static List<String> keysOf(Place factor) {
        return factor.get(LEVELS).entries().stream()
                .flatMap(level -> level.get(LEVEL_SETTINGS).value().propertyNames().stream())
                .distinct()
                .toList();
    }

    Group form() {
        Group form = Group.page(factors)
                .help(
                        factors.entries().isEmpty()
                                ? "Nothing varies yet, so the study has one condition. Choose what its first factor varies."
                                : FACTORS.help() + " A blank cell keeps the study's value.");
        factors.entries().forEach(factor -> form.with(factor(factor)));
        List<Option> kinds = Stream.concat(unvaried.stream(), Stream.of(SESSION, STEPS, NO_SETTING))
                .filter(kind ->
                        !kind.equals(SESSION) || ofSessions(sheet.study()).isEmpty())
                .toList();
        Action add = Action.pick("add", factors, "Add factor", "What a new factor varies", kinds, this::addFactor);
        return sheet.mayChange(factors) ? form.with(add) : form;
    }

    private Group factor(Place factor) {
        String name = nameOf(factor);
        Group group = sheet.parts().entry(factor, Group.Look.COLUMNS, Wording.capitalised(name), name, LEVELS);
        Place levels = factor.get(LEVELS);
        List<String> keys = keysOf(factor);
        levels.entries().forEach(level -> group.with(level(level, keys, name)));
        if (sheet.mayChange(levels)) {
            group.with(Action.of(
                    "add",
                    levels,
                    "Add level",
                    "Add level to " + name,
                    () -> addLevel(factor).get(LEVEL_NAME)));
        }
        return group.with(Action.pick("vary", factor, "Add setting", "Another setting to vary", unvaried, key -> {
            levels.entries().forEach(level -> varied(level, key).blank());
            return varied(levels.entries().get(0), key);
        }));
    }

    private Group level(Place level, List<String> keys, String factorName) {
        String name = nameOf(level);
        Group group = sheet.parts()
                .fill(
                        new Group(level, Group.Look.ENTRY, Wording.capitalised(name)).named(name),
                        level,
                        LEVEL_SETTINGS,
                        LEVEL_WORLD);
        Place levels = level.parent();
        if (variesWorld(levels.parent())) {
            group.with(Controls.of(level.get(LEVEL_WORLD))
                    .followedBy(renamingAfterWorld(level))
                    .removableBy(Action.of("remove-world", levels, "Remove", "Stop varying the world", () -> {
                        levels.entries().forEach(each -> each.get(LEVEL_WORLD).remove());
                        return levels.parent();
                    })));
        }
        for (String key : keys) {
            Action removal =
                    Action.of("remove-" + key, levels, "Remove", "Stop varying " + SettingControls.name(key), () -> {
                        levels.entries().forEach(each -> setting(each, key).remove());
                        return levels.parent();
                    });
            Control control = sheet.settings().overriding(setting(level, key));
            group.with(control.followedBy(renaming(level, key)).removableBy(removal));
        }
        String spoken = name + " of " + factorName;
        if (sheet.mayChange(levels) && level.number() > 1) {
            group.withTools(List.of(Action.of(
                    "up",
                    level,
                    "←",
                    "Move " + spoken + " left",
                    () -> level.move(-1).get(LEVEL_NAME))));
        }
        return sheet.mayChange(levels) && levels.value().size() > 2
                ? group.withTools(List.of(Action.remove(level, spoken)))
                : group;
    }

    /** A level that is named after its value must not keep that name with another value. */
    private Runnable renaming(Place level, String key) {
        String before = LikelySlips.levelNamedAfter(inEffect(level, key));
        return () -> {
            if (level.name().equals(before) && sheet.mayChange(level.get(LEVEL_NAME))) {
                level.get(LEVEL_NAME).set(LikelySlips.levelNamedAfter(inEffect(level, key)));
            }
        };
    }

    /** The same for a level that is named after its built-in world. */
    private Runnable renamingAfterWorld(Place level) {
        Place world = level.get(LEVEL_WORLD);
        String before = world.text();
        return () -> {
            if (level.name().equals(before) && world.isPresent() && sheet.mayChange(level.get(LEVEL_NAME))) {
                level.get(LEVEL_NAME).set(References.naming(world).apply(world.text()));
            }
        };
    }

    private Place addWorlds() {
        Place factor = factors.add(FACTOR, "environment", "_");
        factor.get(ASSIGNMENT).set("within");
        boolean onRoad = WorldControls.read(sheet.get(StudyFormat.WORLD))
                .filter(Course.class::isInstance)
                .isPresent();
        (onRoad ? List.of("parkour", "obstacle") : List.of("arena", "pillars"))
                .forEach(world -> addLevel(factor, world).get(LEVEL_WORLD).set(world));
        return factor;
    }

    /** The number of sessions follows from its levels from now on. */
    private Place addSessions() {
        Place sessions = sheet.get(StudyFormat.SESSIONS);
        String count = sessions.get(StudyFormat.SESSION_COUNT).text();
        sessions.get(StudyFormat.SESSION_COUNT).remove();
        sessions.get(StudyFormat.SESSION_CONDITIONS).set("repeat");
        Place factor = factors.add(FACTOR, "day", "_");
        factor.get(ASSIGNMENT).set("session");
        IntStream.rangeClosed(1, count.matches("[2-9]|[1-5]\\d") ? Integer.parseInt(count) : 2)
                .forEach(unused -> addLevel(factor));
        return factor;
    }

    private Place addFactor(String key) {
        if (key.equals(WORLD.value()) || key.equals(SESSION.value())) {
            return key.equals(WORLD.value()) ? addWorlds() : addSessions();
        }
        Optional<Setting> setting = sheet.settings().catalogue().find(key);
        String name = Typed.slug(setting.isEmpty() ? "factor" : SettingControls.shortName(key), "_", 30);
        // Several settings are called "mode", and some like a column of the exports.
        boolean vague = setting.isPresent() && key.contains(".") && !key.endsWith(".enabled") && !name.contains("_");
        Place factor =
                factors.add(FACTOR, vague ? Typed.slug(SettingControls.topic(key) + " " + name, "_", 36) : name, "_");
        factor.get(ASSIGNMENT).set("within");
        List<String> values = setting.map(Setting::values).orElse(List.of());
        if (values.size() > 1) {
            values.stream()
                    .limit(values.size() > MAX_LEVELS_OFFERED ? 2 : values.size())
                    .forEach(value -> addLevel(factor, setting.orElseThrow(), value));
            return factor;
        }
        for (String level : setting.isEmpty() ? List.of("a", "b") : List.of("low", "high")) {
            Place added = addLevel(factor, level);
            setting.ifPresent(varied -> setting(added, key).blank());
        }
        return setting.isEmpty() ? factor : setting(factor.get(LEVELS).entries().get(0), key);
    }

    /** Where the factor varies a choice, the new level has the next one that no level has. */
    private Place addLevel(Place factor) {
        List<Place> levels = factor.get(LEVELS).entries();
        Optional<Setting> first =
                keysOf(factor).stream().findFirst().flatMap(sheet.settings().catalogue()::find);
        for (String value : first.map(Setting::values).orElse(List.of())) {
            String key = first.orElseThrow().key();
            if (levels.stream().noneMatch(level -> inEffect(level, key).equals(value))) {
                return addLevel(factor, first.orElseThrow(), value);
            }
        }
        return addLevel(
                factor, (factor.get(ASSIGNMENT).text().equals("session") ? "day" : "level-") + (levels.size() + 1));
    }

    private String inEffect(Place level, String key) {
        return sheet.settings().inEffect(setting(level, key));
    }

    private static Place addLevel(Place factor, Setting setting, String value) {
        Place level = addLevel(factor, LikelySlips.levelNamedAfter(value));
        setting(level, setting.key()).set(setting.type() == Setting.Type.FLAG ? Typed.flag(value) : Typed.words(value));
        return level;
    }

    private static Place addLevel(Place factor, String name) {
        return factor.get(LEVELS).add(LEVEL, name, "-");
    }

    private static Place varied(Place level, String key) {
        return key.equals(WORLD.value()) ? level.get(LEVEL_WORLD) : setting(level, key);
    }

    private static Place setting(Place level, String key) {
        return level.get(LEVEL_SETTINGS).setting(key);
    }

    private static String nameOf(Place entry) {
        return entry.part().noun() + " " + entry.nameOrNumber();
    }
}
