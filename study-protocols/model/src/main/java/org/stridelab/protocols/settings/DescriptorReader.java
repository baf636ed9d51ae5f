package org.stridelab.protocols.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;

/** Reads the settings that a descriptor declares. */
final class DescriptorReader {
    private static final String[] KEYS = {
        "key", "type", "unit", "min", "max", "above", "choices", "default", "description", "words", "when", "stated"
    };

    private DescriptorReader() {}

    /** Adds them to those that are known. A plug-in's must all lie under its name; {@code plugin} is null for any other descriptor. */
    static void addSettings(JsonField list, @Nullable Descriptor plugin, Map<String, Setting> known) {
        Map<JsonField, Setting> added = new LinkedHashMap<>();
        for (JsonField entry : list.items(0, 200)) {
            if (!entry.expectObject(KEYS)) {
                continue;
            }
            Setting setting = declared(entry, plugin != null, false);
            added.put(entry, setting);
            if (plugin != null && !setting.key().matches(Pattern.quote(plugin.name()) + "\\.\\w+")) {
                entry.get("key")
                        .reject("must be " + Wording.quote(plugin.name() + ".") + " and then letters and digits");
            } else if (known.putIfAbsent(setting.key(), setting) != null) {
                entry.get("key").reject(Wording.quote(setting.key()) + " is already in the catalogue");
            }
        }
        if (plugin != null) {
            added.forEach((entry, setting) -> checkWhen(entry.get("when"), setting, added.values()));
            added.forEach((entry, setting) -> checkAbove(entry.get("above"), setting, added.values()));
        }
    }

    /** One that depends on another cannot in turn be depended on, so there are no circles. */
    private static void checkWhen(JsonField field, Setting setting, Collection<Setting> own) {
        for (Phrasing.When when : setting.phrasing().when()) {
            if (own.stream()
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

    static List<Descriptor.OwnList> lists(JsonField given) {
        List<String> taken = new ArrayList<>(List.of(Descriptor.TASK, "text", "settings"));
        List<Descriptor.OwnList> lists = new ArrayList<>();
        for (JsonField list : given.items(0, 10)) {
            taken.add(requireKey(list.get("name"), taken));
            lists.add(list(list));
        }
        return List.copyOf(lists);
    }

    /** It becomes a key in study files. */
    private static String requireKey(JsonField given, List<String> taken) {
        String key = given.text(40);
        if (!key.isEmpty() && (!key.matches("[a-zA-Z]\\w*") || taken.contains(key))) {
            given.reject(
                    taken.contains(key)
                            ? Wording.quote(key) + " is taken"
                            : "must start with a letter, and may hold only letters, digits and _");
        }
        return key;
    }

    private static Descriptor.OwnList list(JsonField list) {
        list.expectObject("name", "entry", "description", "min", "max", "fields", "example");
        List<Setting> fields = new ArrayList<>();
        Set<String> optional = new TreeSet<>();
        for (JsonField entry : list.get("fields").items(1, 30)) {
            if (entry.expectObject(KEYS)) {
                requireKey(entry.get("key"), fields.stream().map(Setting::key).toList());
                boolean isOptional = !entry.get("default").isPresent();
                fields.add(declared(entry, true, isOptional));
                if (isOptional) {
                    optional.add(entry.get("key").text(80));
                }
            }
        }
        return new Descriptor.OwnList(
                list.get("name").text(40),
                list.get("entry").text(40),
                list.get("description").text(500),
                (int) list.get("min").numberOr(0, 0, 1000),
                (int) list.get("max").integer(1, 1000),
                List.copyOf(fields),
                Set.copyOf(optional),
                list.get("example").items(0, 20).stream()
                        .map(entry -> example(entry, fields))
                        .toList());
    }

    private static Settings example(JsonField entry, List<Setting> fields) {
        entry.expectObject(fields.stream().map(Setting::key).toArray(String[]::new));
        Map<String, Object> values = new TreeMap<>();
        fields.stream()
                .filter(field -> entry.get(field.key()).isPresent())
                .forEach(field -> values.put(field.key(), field.read(entry.get(field.key()))));
        return new Settings(values);
    }

    private static Setting declared(JsonField entry, boolean plugin, boolean optional) {
        int problemsBefore = entry.problems().count();
        String typeName = entry.get("type").choice(List.of("number", "integer", "flag", "choice", "text", "random"));
        Setting.Type type =
                typeName.isEmpty() ? Setting.Type.FLAG : Setting.Type.valueOf(typeName.toUpperCase(Locale.ROOT));
        boolean numeric = type == Setting.Type.NUMBER || type == Setting.Type.INTEGER || type == Setting.Type.RANDOM;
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
        if (!optional
                && entry.problems().count() == problemsBefore
                && setting.accept(given).isEmpty()) {
            entry.get("default").rejectKind(setting.allowed());
        }
        return setting;
    }
}
