package org.stridelab.server.designer;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Setting;
import tools.jackson.databind.node.ObjectNode;

/** Factors, each with a table of its levels and the settings in which they differ. */
final class FactorsForm {
    private static final List<Option> ASSIGNMENTS =
            List.of(new Option("within", "within subjects"), new Option("between", "between subjects"));
    private static final Option NO_SETTING = new Option("none", "Nothing here: the experimenter varies it");
    private static final int MOST_LEVELS_OFFERED = 3;

    private final Sheet sheet;
    private final Place factors;
    private final List<Option> unvaried;

    FactorsForm(Sheet sheet) {
        this.sheet = sheet;
        factors = sheet.study().get("factors");
        unvaried = sheet.settings()
                .options(factors.items().stream()
                        .flatMap(factor -> keysOf(factor).stream())
                        .toList());
    }

    /** The settings that any of the factor's levels has. */
    static List<String> keysOf(Place factor) {
        return factor.get("levels").items().stream()
                .flatMap(level -> level.get("settings").keys().stream())
                .distinct()
                .toList();
    }

    Group form() {
        Group form = new Group(factors, Group.Look.PLAIN, "")
                .help(
                        factors.items().isEmpty()
                                ? "Nothing varies yet, so the study has one condition. Choose what its first factor varies."
                                : "A condition is one level of every factor. A blank cell keeps the study's value.");
        factors.items().forEach(factor -> form.with(factor(factor)));
        if (!sheet.fixed()) {
            form.with(Action.pick(
                    "add",
                    factors,
                    "Add factor",
                    "What a new factor varies",
                    Stream.concat(unvaried.stream(), Stream.of(NO_SETTING)).toList(),
                    this::addFactor));
        }
        return form;
    }

    private Group factor(Place factor) {
        String name = "factor " + nameOf(factor);
        Group group = new Group(factor, Group.Look.COLUMNS, Typed.capitalised(name))
                .entry("factor", name)
                .with(
                        sheet.structural(Field.line(factor.get("name"), "Name")
                                .help("A column of the exports: lower-case letters, digits and _.")),
                        sheet.structural(Field.select(factor.get("assignment"), "Assignment", ASSIGNMENTS)
                                .help("Within: everybody meets every level. Between: each meets one.")),
                        sheet.structural(Field.checkbox(factor.get("blocked"), "Blocked")
                                .help("Held constant while the other within-subject factors vary.")));
        List<String> keys = keysOf(factor);
        factor.get("levels").items().forEach(level -> group.with(level(level, keys, name)));
        if (!sheet.fixed()) {
            group.withTools(Action.forEntry(factor, name))
                    .with(Action.of(
                            "add", factor.get("levels"), "Add level", "Add level to " + name, () -> addLevel(factor)));
        }
        return group.with(Action.pick("vary", factor, "Add setting", "Another setting to vary", unvaried, key -> {
            factor.get("levels")
                    .items()
                    .forEach(level -> level.get("settings").get(key).blank());
            return factor.get("levels").get(0).get("settings").get(key);
        }));
    }

    private Group level(Place level, List<String> keys, String factorName) {
        String name = "level " + nameOf(level);
        Group group = new Group(level, Group.Look.ENTRY, Typed.capitalised(name))
                .entry("level", name)
                .with(sheet.structural(Field.line(level.get("name"), "Name")
                        .mentionedIn(() ->
                                sheet.study().get("order").items().stream().flatMap(row -> row.items().stream()))));
        Place levels = level.parent();
        for (String key : keys) {
            group.with(sheet.settings()
                    .overriding(level.get("settings").get(key))
                    .removableBy(Action.of(
                            "remove-" + key, levels, "Remove", "Stop varying " + SettingFields.name(key), () -> {
                                levels.items()
                                        .forEach(each ->
                                                each.get("settings").get(key).remove());
                                return levels.parent();
                            })));
        }
        if (sheet.fixed()) {
            return group;
        }
        String spoken = name + " of " + factorName;
        if (level.number() > 1) {
            group.withTools(List.of(Action.of(
                    "up",
                    level,
                    "←",
                    "Move " + spoken + " left",
                    () -> Action.swap(level, level.neighbour(-1)).get("name"))));
        }
        return levels.items().size() > 2 ? group.withTools(List.of(Action.remove(level, spoken))) : group;
    }

    private Place addFactor(String key) {
        Optional<Setting> setting = sheet.settings().catalogue().find(key);
        String name = Typed.slug(setting.isEmpty() ? "factor" : SettingFields.shortName(key), "_", 30);
        // Several settings are called "mode", and some like a column of the exports.
        boolean vague = setting.isPresent() && key.contains(".") && !key.endsWith(".enabled") && !name.contains("_");
        ObjectNode node = Trees.template("{'name': '', 'assignment': 'within', 'levels': []}")
                .put(
                        "name",
                        unusedName(
                                vague ? Typed.slug(SettingFields.topic(key) + " " + name, "_", 36) : name,
                                "_",
                                factors));
        Place factor = factors.add(node);
        List<String> values = setting.map(FactorsForm::valuesOf).orElse(List.of());
        if (values.size() > 1) {
            values.stream()
                    .limit(values.size() > MOST_LEVELS_OFFERED ? 2 : values.size())
                    .forEach(value -> addLevel(factor, setting.orElseThrow(), value));
            return factor;
        }
        for (String level : setting.isEmpty() ? List.of("a", "b") : List.of("low", "high")) {
            Place added = factor.get("levels").add(Trees.template("{}").put("name", level));
            setting.ifPresent(varied -> added.get("settings").get(key).blank());
        }
        return setting.isEmpty()
                ? factor
                : factor.get("levels").get(0).get("settings").get(key);
    }

    /** Where the factor varies a choice, the new level has the next one that no level has. */
    private Place addLevel(Place factor) {
        Place levels = factor.get("levels");
        Setting first = keysOf(factor).stream()
                .findFirst()
                .flatMap(sheet.settings().catalogue()::find)
                .orElse(null);
        if (first != null) {
            for (String value : valuesOf(first)) {
                if (levels.items().stream()
                        .map(level -> level.get("settings").get(first.key()).text())
                        .noneMatch(value::equals)) {
                    return addLevel(factor, first, value).get("name");
                }
            }
        }
        String name = unusedName("level-" + (levels.items().size() + 1), "-", levels);
        return levels.add(Trees.template("{}").put("name", name)).get("name");
    }

    private static Place addLevel(Place factor, Setting setting, String value) {
        boolean flag = setting.type() == Setting.Type.FLAG;
        String name = flag ? (value.equals("true") ? "on" : "off") : value;
        Place levels = factor.get("levels");
        Place level = levels.add(Trees.template("{}").put("name", unusedName(name, "-", levels)));
        level.get("settings").get(setting.key()).set(flag ? Typed.flag(value) : Typed.words(value));
        return level;
    }

    private static List<String> valuesOf(Setting setting) {
        return setting.type() == Setting.Type.FLAG ? List.of("false", "true") : setting.choices();
    }

    private static String unusedName(String name, String joint, Place list) {
        return Typed.unused(
                name,
                joint,
                tried -> list.items().stream().anyMatch(other -> nameOf(other).equalsIgnoreCase(tried)));
    }

    private static String nameOf(Place entry) {
        String name = entry.get("name").text();
        return name.isEmpty() ? Integer.toString(entry.number()) : name;
    }
}
