package org.stridelab.protocols.settings;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;

/** Reads the settings that a descriptor declares. */
final class DescriptorReader {
    private DescriptorReader() {}

    /** Adds them to those that are known. A plug-in's must all lie under its name; {@code plugin} is null for any other descriptor. */
    static void addSettings(JsonField list, @Nullable TechniqueDescriptor plugin, Map<String, Setting> known) {
        Map<JsonField, Setting> added = new LinkedHashMap<>();
        for (JsonField entry : list.items(0, 200)) {
            if (!entry.expectObject(
                    "key",
                    "type",
                    "unit",
                    "min",
                    "max",
                    "above",
                    "choices",
                    "default",
                    "description",
                    "words",
                    "when",
                    "stated")) {
                continue;
            }
            Setting setting = declared(entry, plugin != null);
            added.put(entry, setting);
            if (plugin != null && !setting.key().matches(Pattern.quote(plugin.name()) + "\\.\\w+")) {
                entry.get("key")
                        .reject("must be " + Wording.quote(plugin.name() + ".") + " and then letters and digits");
            } else if (known.putIfAbsent(setting.key(), setting) != null) {
                entry.get("key").reject(Wording.quote(setting.key()) + " is already in the catalogue");
            }
        }
        added.forEach((entry, setting) -> checkWhen(entry.get("when"), setting, added.values(), plugin != null));
        if (plugin != null) {
            added.forEach((entry, setting) -> checkAbove(entry.get("above"), setting, added.values()));
        }
    }

    /** One that depends on another cannot in turn be depended on, so there are no circles. */
    private static void checkWhen(JsonField field, Setting setting, Collection<Setting> own, boolean plugin) {
        for (Phrasing.When when : setting.phrasing().when()) {
            if ((plugin || !when.key().equals(Catalogue.TECHNIQUE))
                    && own.stream()
                            .noneMatch(other -> other.key().equals(when.key())
                                    && other.phrasing().when().isEmpty()
                                    && other.parse(when.value()).isPresent())) {
                field.reject("must name a value of another of this file's settings, which has no \"when\" itself");
            }
        }
    }

    private static void checkAbove(JsonField field, Setting setting, Collection<Setting> own) {
        if (!setting.above().isEmpty()
                && own.stream()
                        .noneMatch(other -> other.key().equals(setting.above())
                                && setting.defaultValue() instanceof Double higher
                                && other.defaultValue() instanceof Double lower
                                && higher > lower)) {
            field.reject("must be the key of another number of this plug-in, whose default is lower");
        }
    }

    private static Setting declared(JsonField entry, boolean plugin) {
        int problemsBefore = entry.problems().count();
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
                entry.get("description").text(500),
                Phrasing.read(entry, plugin));
        // With a bad type or range, nothing can be said of the default.
        if (entry.problems().count() == problemsBefore && setting.accept(given).isEmpty()) {
            entry.get("default").rejectKind(setting.allowed());
        }
        return setting;
    }
}
