package org.stridelab.protocols.settings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Problems;
import org.stridelab.protocols.files.Wording;

/** Every setting and technique, read from descriptors. Validation, pages and the reference all come from here. */
public final class Catalogue {
    public static final String TECHNIQUE = "technique";

    private static final int MOST_DESCRIPTOR_BYTES = 1 << 20;
    private static final Catalogue BUILT_IN = new Catalogue(Map.of())
            .with("arm-swing.json", Bundled.bytes(Catalogue.class, "arm-swing.json"))
            .with("common.json", Bundled.bytes(Catalogue.class, "common.json"));

    private final Map<String, Setting> byKey;

    private Catalogue(Map<String, Setting> byKey) {
        this.byKey = byKey;
    }

    public static Catalogue builtIn() {
        return BUILT_IN;
    }

    /** This catalogue with a descriptor's settings added, and its technique if it names one. */
    public Catalogue with(String source, byte[] descriptor) {
        JsonField root = JsonField.parse(source, descriptor, MOST_DESCRIPTOR_BYTES);
        root.expectObject(TECHNIQUE, "settings");
        Map<String, Setting> extended = new LinkedHashMap<>(byKey);
        if (root.get(TECHNIQUE).isPresent()) {
            extended.put(TECHNIQUE, techniqueSettingWith(root.get(TECHNIQUE)));
        }
        for (JsonField entry : root.get("settings").items(0, 200)) {
            Setting setting = declared(entry);
            if (extended.putIfAbsent(setting.key(), setting) != null) {
                entry.get("key").reject(Wording.quote(setting.key()) + " is already in the catalogue");
            }
        }
        root.problems().throwIfAny();
        return new Catalogue(extended);
    }

    public List<Setting> settings() {
        return List.copyOf(byKey.values());
    }

    public Optional<Setting> find(String key) {
        return Optional.ofNullable(byKey.get(key));
    }

    public Settings defaults() {
        return new Settings(byKey.values().stream().collect(Collectors.toMap(Setting::key, Setting::defaultValue)));
    }

    /** A plan or recording from before a setting existed gets its default, which must keep the old behaviour. */
    public Settings complete(Settings stored) {
        return defaults().with(stored);
    }

    /** The settings in an object of a file; what does not fit is noted among the file's problems. */
    public Settings read(JsonField object) {
        Map<String, Object> values = new TreeMap<>();
        object.members().forEach((key, field) -> {
            Setting setting = byKey.get(key);
            if (setting == null) {
                field.reject("is not a setting; " + Wording.didYouMean(key, byKey.keySet()));
            } else {
                field.scalar()
                        .flatMap(setting::accept)
                        .ifPresentOrElse(value -> values.put(key, value), () -> field.rejectKind(setting.allowed()));
            }
        });
        return new Settings(values);
    }

    /** The defaults, overridden by assignments of the form {@code KEY=VALUE}. */
    public Settings resolve(String source, List<String> assignments) {
        Problems problems = new Problems(source);
        Map<String, Object> values = new TreeMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            String key = parts[0].strip();
            Setting setting = byKey.get(key);
            if (parts.length < 2) {
                problems.add(0, Wording.quote(assignment), "must have the form KEY=VALUE");
            } else if (setting == null) {
                problems.add(0, Wording.quote(key), "is not a setting; " + Wording.didYouMean(key, byKey.keySet()));
            } else {
                setting.parse(parts[1].strip())
                        .ifPresentOrElse(
                                value -> values.put(key, value),
                                () -> problems.add(
                                        0, key, "must be " + setting.allowed() + ", not " + Wording.quote(parts[1])));
            }
        }
        Settings resolved = defaults().with(new Settings(values));
        conflicts(resolved).forEach(conflict -> problems.add(0, "", conflict));
        problems.throwIfAny();
        return resolved;
    }

    /** A sentence for each pair of resolved settings that are valid alone but not together. */
    public List<String> conflicts(Settings resolved) {
        return byKey.values().stream()
                .filter(setting -> !setting.above().isEmpty())
                .filter(setting -> resolved.number(setting.key()) <= resolved.number(setting.above()))
                .map(setting -> setting.key() + " (" + resolved.text(setting.key()) + ") must be above "
                        + setting.above() + " (" + resolved.text(setting.above()) + ")")
                .toList();
    }

    private Setting techniqueSettingWith(JsonField name) {
        List<String> names =
                new ArrayList<>(find(TECHNIQUE).map(Setting::choices).orElse(List.of()));
        if (names.contains(name.text(40))) {
            name.reject("is already in the catalogue");
        }
        names.add(name.text(40));
        return new Setting(
                TECHNIQUE, Setting.Type.CHOICE, "", 0, 0, "", names, names.get(0), "How the participant travels.");
    }

    private static Setting declared(JsonField entry) {
        entry.expectObject("key", "type", "unit", "min", "max", "above", "choices", "default", "description");
        String typeName = entry.get("type").choice(List.of("number", "integer", "flag", "choice", "text"));
        Setting.Type type =
                typeName.isEmpty() ? Setting.Type.FLAG : Setting.Type.valueOf(typeName.toUpperCase(Locale.ROOT));
        boolean numeric = type == Setting.Type.NUMBER || type == Setting.Type.INTEGER;
        Object given = entry.get("default").scalar().orElse("");
        Setting setting = new Setting(
                entry.get("key").text(80),
                type,
                entry.get("unit").textOr("", 20),
                numeric ? entry.get("min").number(-1e9, 1e9) : 0,
                numeric ? entry.get("max").number(-1e9, 1e9) : 0,
                entry.get("above").textOr("", 80),
                entry.get("choices").items(type == Setting.Type.CHOICE ? 1 : 0, 50).stream()
                        .map(choice -> choice.text(40))
                        .toList(),
                given instanceof Number number ? (Object) number.doubleValue() : given,
                entry.get("description").text(500));
        if (setting.accept(given).isEmpty()) {
            entry.get("default").reject("must be one of the values that the setting allows");
        }
        return setting;
    }
}
