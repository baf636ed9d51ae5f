package org.stridelab.runtime.locomotion;

import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.settings.Descriptor;

/** The techniques that a station can run: the built-in ones, and its plug-ins. */
public final class Techniques {
    /** {@code sha256} is that of its JAR. */
    public record Plugin(String sha256, Constructor<? extends Technique> constructor) {}

    private static final Techniques BUILT_IN = new Techniques(Catalogue.builtIn(), Map.of());

    private final Catalogue catalogue;
    private final Map<String, Plugin> plugins;

    /** The catalogue has the descriptor of each plug-in; they go by their techniques' names. */
    public Techniques(Catalogue catalogue, Map<String, Plugin> plugins) {
        this.catalogue = catalogue;
        this.plugins = Map.copyOf(plugins);
    }

    public static Techniques builtIn() {
        return BUILT_IN;
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    /** The hash of every plug-in, as facts about a station. */
    public Map<String, String> facts() {
        Map<String, String> facts = new TreeMap<>();
        plugins.forEach((name, plugin) -> facts.put(Facts.plugin(name), plugin.sha256()));
        return facts;
    }

    /** The same for a heartbeat, from which the server tells whether a station has what a study needs. */
    public Map<String, String> report() {
        Map<String, String> facts = facts();
        catalogue
                .plugins()
                .forEach(plugin -> facts.computeIfPresent(
                        Facts.plugin(plugin.name()), (name, sha256) -> sha256 + " " + plugin.fingerprint()));
        return facts;
    }

    /** The hash of the plug-in that these settings choose, if they choose one. */
    public Map<String, String> factsFor(Settings settings) {
        Map<String, String> facts = facts();
        facts.keySet()
                .retainAll(Set.of(Facts.plugin(catalogue.complete(settings).choice(Catalogue.TECHNIQUE))));
        return facts;
    }

    /** Refuses settings that need what is not here, or that their plug-in will not start with. */
    public void requireRunnable(Settings settings) {
        Settings complete = catalogue.complete(settings);
        String name = complete.choice(Catalogue.TECHNIQUE);
        Descriptor technique = catalogue.techniques().stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() -> lacking(name));
        settings.values().forEach((key, value) -> {
            Setting setting = catalogue
                    .find(key)
                    .orElseThrow(() -> new CannotRunException("This station does not have the setting " + key
                            + "; update it, or put the study's plug-in into its plug-in folder"));
            if (!setting.allows(value)) {
                throw new CannotRunException(
                        "On this station, " + key + " must be " + setting.allowed() + "; update it, or its plug-in");
            }
        });
        if (technique.isPlugin()) {
            requireAllSet(technique, settings);
            start(technique, complete);
        }
    }

    LocomotionProvider provider(Settings settings, BodyView view) {
        Descriptor technique = catalogue.technique(settings.choice(Catalogue.TECHNIQUE));
        return switch (technique.name()) {
            case "arm-swing" -> new ArmSwing(settings);
            case "continuous" -> new ContinuousMove(settings);
            case "cart" -> new Cart(settings);
            case "teleport" -> new Teleport(settings);
            case "grab-move" -> new GrabMove(settings, false);
            case "two-handed-grab" -> new GrabMove(settings, true);
            default -> new PluginProvider(technique, start(technique, settings), view);
        };
    }

    /** A default that only this station knows would be missing from the data. */
    private void requireAllSet(Descriptor plugin, Settings settings) {
        catalogue.settings().stream()
                .map(Setting::key)
                .filter(key -> plugin.owns(key) && !settings.values().containsKey(key))
                .findFirst()
                .ifPresent(key -> {
                    throw new CannotRunException(
                            "This station's plug-in " + plugin.name() + " has the setting " + key
                                    + ", which the study does not know. Give the station the JAR that the study was saved with.");
                });
    }

    private static CannotRunException lacking(String name) {
        return new CannotRunException("This station does not have the technique " + name
                + ". Put its JAR into the plug-in folder, and start again.");
    }

    private Technique start(Descriptor technique, Settings settings) {
        Plugin plugin = plugins.get(technique.name());
        if (plugin == null) {
            throw lacking(technique.name());
        }
        try {
            return plugin.constructor().newInstance(settings);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalStateException(
                    PluginProvider.describe(technique, Objects.requireNonNullElse(e.getCause(), e)), e);
        }
    }
}
