package org.stridelab.protocols.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;

/**
 * What is declared of a technique besides its settings.
 *
 * @param words its name in a paper, which can follow "by"
 * @param methods what participants did, as a clause in the past tense; it may be empty
 * @param instructions what a plug-in's participants are told; the built-in techniques have phrases
 * @param className a plug-in's class; empty for a built-in technique
 * @param topSpeed the settings whose product is its top speed; none where that is not known
 * @param json the whole descriptor on one line
 */
public record TechniqueDescriptor(
        String name,
        String description,
        String words,
        String methods,
        String instructions,
        String className,
        Gesture gesture,
        List<OwnChannel> channels,
        List<String> topSpeed,
        String json) {
    /** A value that the technique records in every frame. */
    public record OwnChannel(String name, String unit, String description) {}

    private static final int MOST_CHANNELS = 32;
    private static final int MOST_SPEED_SETTINGS = 4;

    public TechniqueDescriptor {
        channels = List.copyOf(channels);
        topSpeed = List.copyOf(topSpeed);
    }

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

    /** Whether a key lies under this technique's name, as all of a plug-in's do. */
    public boolean owns(String key) {
        return key.startsWith(name + ".");
    }

    static TechniqueDescriptor read(JsonField root, boolean plugin) {
        String name = root.get(Catalogue.TECHNIQUE).text(plugin ? 30 : 40);
        if (plugin && !name.isEmpty() && !name.matches("[a-z][a-z0-9-]*")) {
            root.get(Catalogue.TECHNIQUE)
                    .reject("must start with a letter, and may hold only lower-case letters, digits and -");
        }
        return new TechniqueDescriptor(
                name,
                plugin
                        ? root.get("description").text(500)
                        : root.get("description").textOr("", 500),
                root.get("words").textOr("“" + name + "”", 100),
                root.get("methods").textOr("", 500),
                plugin ? root.get("instructions").text(2000) : "",
                plugin ? root.get("class").text(200) : "",
                gesture(root.get("gesture"), plugin),
                channels(root.get("channels")),
                root.get("topSpeed").items(0, MOST_SPEED_SETTINGS).stream()
                        .map(key -> key.text(200))
                        .toList(),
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

    private static List<OwnChannel> channels(JsonField list) {
        List<OwnChannel> channels = new ArrayList<>();
        for (JsonField entry : list.items(0, MOST_CHANNELS)) {
            if (!entry.expectObject("name", "unit", "description")) {
                continue;
            }
            String name = entry.get("name").text(40);
            if (!name.isEmpty() && !name.matches("[a-z][a-z0-9_]*")) {
                entry.get("name")
                        .reject(
                                "must start with a letter, and may hold only lower-case letters, digits and _, because it becomes a column name");
            } else if (name.matches("(gamepad|pacer|vignette|left_aim|right_aim)_.*")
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
