package org.stridelab.protocols.settings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;

/**
 * What is declared of a technique or a task.
 *
 * @param words its name in a paper, which for a technique can follow "by"
 * @param methods what participants did, as a clause in the past tense; it may be empty
 * @param instructions what participants are told, unless its class words that itself
 * @param className the class in a plug-in's JAR; empty for a built-in one
 * @param topSpeed the settings whose product is a technique's top speed; none where that is not known
 * @param needsRoad whether a task runs only on a course
 * @param takes what a phase of it usually takes, besides travel along a road
 * @param keys those of its settings
 * @param phrases what it says to participants, by keys under which a lab can translate it
 * @param json the whole descriptor on one line
 */
public record Descriptor(
        Kind kind,
        String name,
        String description,
        String words,
        String methods,
        String instructions,
        String className,
        Gesture gesture,
        List<OwnChannel> channels,
        List<String> topSpeed,
        boolean needsRoad,
        List<OwnList> lists,
        List<Time> takes,
        List<String> keys,
        Map<String, String> phrases,
        List<Conflict> conflicts,
        Measurements measurements,
        String json) {
    public enum Kind {
        TECHNIQUE,
        TASK,
        SIDE_TASK
    }

    /** A list that each phase of a task has, such as its targets. The fields in {@code optional} have no default, and a new phase starts with {@code example}. */
    public record OwnList(
            String name,
            String entry,
            String description,
            int min,
            int max,
            List<Setting> fields,
            Set<String> optional,
            List<Settings> example) {
        /** Such as "3 targets". */
        public String counted(int entries) {
            return entries + " " + (entries == 1 ? entry : name);
        }
    }

    /** So many seconds, times each of these: a setting's value, or the length of a list of the phase or of the world. */
    public record Time(double seconds, List<String> each) {}

    /** Settings that cannot go together, each as KEY=VALUE, and the sentence that says so. */
    public record Conflict(List<String> when, String say) {
        boolean holds(Settings resolved) {
            return when.stream()
                    .allMatch(one -> resolved.has(one.split("=", 2)[0])
                            && one.endsWith("=" + resolved.text(one.split("=", 2)[0])));
        }
    }

    /** A value that it records in every frame. */
    public record OwnChannel(String name, String unit, String description) {}

    private static final int MAX_CHANNELS = 32;
    private static final int MAX_SPEED_SETTINGS = 4;

    public static final String TASK = "task";

    /** Among resolved settings. It is infinite where they set no limit, and NaN where the descriptor does not say. */
    public double topSpeedMps(Settings settings) {
        double product = topSpeed.stream()
                .mapToDouble(settings::number)
                .reduce((a, b) -> a * b)
                .orElse(Double.NaN);
        return product == 0 ? Double.POSITIVE_INFINITY : product;
    }

    /** Such as "8 m/s", "unlimited" or "unknown". */
    public String topSpeedInWords(Settings settings) {
        double top = topSpeedMps(settings);
        return Double.isNaN(top) ? "unknown" : Double.isInfinite(top) ? "unlimited" : Decimals.format(top) + " m/s";
    }

    public boolean isPlugin() {
        return !className.isEmpty();
    }

    /** Tells one version of the descriptor from another, whatever its layout. */
    public String fingerprint() {
        return Sha256.hex(json).substring(0, 16);
    }

    public boolean owns(String key) {
        return keys.contains(key);
    }

    static Descriptor read(JsonField root, boolean plugin) {
        boolean isTask = root.get(TASK).isPresent();
        JsonField named = root.get(isTask ? TASK : Catalogue.TECHNIQUE);
        String name = named.text(30);
        if (!name.isEmpty() && !name.matches("[a-z][a-z0-9-]*")) {
            named.reject("must start with a letter, and may hold only lower-case letters, digits and -");
        }
        Map<String, String> phrases = new LinkedHashMap<>();
        root.get("phrases").members().forEach((key, text) -> phrases.put(key, text.text(2000)));
        return new Descriptor(
                !isTask ? Kind.TECHNIQUE : root.get("side").flagOr(false) ? Kind.SIDE_TASK : Kind.TASK,
                name,
                plugin
                        ? root.get("description").text(500)
                        : root.get("description").textOr("", 500),
                root.get("words").textOr("“" + name + "”", 100),
                root.get("methods").textOr("", 500),
                plugin
                        ? root.get("instructions").text(2000)
                        : root.get("instructions").textOr("", 2000),
                plugin ? root.get("class").text(200) : "",
                gesture(root.get("gesture"), plugin && !isTask),
                channels(root.get("channels"), plugin),
                root.get("topSpeed").items(0, MAX_SPEED_SETTINGS).stream()
                        .map(key -> key.text(200))
                        .toList(),
                root.get("world").isPresent()
                        && root.get("world").choice(List.of("road", "any")).equals("road"),
                DescriptorReader.lists(root.get("lists")),
                root.get("takes").items(0, 10).stream()
                        .filter(time -> time.expectObject("seconds", "each"))
                        .map(time -> new Time(
                                time.get("seconds").number(0, 7200),
                                time.get("each").items(0, 4).stream()
                                        .map(amount -> amount.text(80))
                                        .toList()))
                        .toList(),
                root.get("settings").items(0, 200).stream()
                        .map(entry -> entry.get("key").scalar().orElse("").toString())
                        .toList(),
                phrases,
                root.get("conflicts").items(0, 20).stream()
                        .map(conflict -> new Conflict(
                                conflict.get("when").items(1, 10).stream()
                                        .map(one -> one.text(200))
                                        .toList(),
                                conflict.get("say").text(500)))
                        .toList(),
                MeasurementsReader.read(root, isTask && !root.get("side").flagOr(false)),
                root.toJson());
    }

    private static Gesture gesture(JsonField field, boolean plugin) {
        // The last two follow the cart's and the teleport's own settings.
        List<Gesture> allowed = Stream.of(Gesture.values())
                .filter(gesture -> !plugin || (gesture != Gesture.DRIVE && gesture != Gesture.POINT))
                .toList();
        String label = plugin || field.isPresent()
                ? field.choice(allowed.stream().map(Gesture::label).toList())
                : "";
        return allowed.stream()
                .filter(gesture -> gesture.label().equals(label))
                .findFirst()
                .orElse(Gesture.SWING_ARMS);
    }

    private static List<OwnChannel> channels(JsonField list, boolean plugin) {
        List<OwnChannel> channels = new ArrayList<>();
        for (JsonField entry : list.items(0, MAX_CHANNELS)) {
            if (!entry.expectObject("name", "unit", "description")) {
                continue;
            }
            String name = entry.get("name").text(40);
            if (!name.isEmpty() && !name.matches("[a-z][a-z0-9_]*")) {
                entry.get("name")
                        .reject(
                                "must start with a letter, and may hold only lower-case letters, digits and _, because it becomes a column name");
            } else if ((plugin && name.matches("(gamepad|pacer|vignette|left_aim|right_aim)_.*"))
                    || channels.stream().anyMatch(other -> other.name().equals(name))) {
                entry.get("name")
                        .reject(Wording.quote(name)
                                + " is taken by another channel, or starts like one of Stridelab's own");
            }
            channels.add(new OwnChannel(
                    name,
                    entry.get("unit").textOr("", 20),
                    entry.get("description").text(500)));
        }
        return channels;
    }
}
