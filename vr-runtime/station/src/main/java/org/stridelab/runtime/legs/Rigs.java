package org.stridelab.runtime.legs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** The rigs that a setting can name. */
public final class Rigs {
    public static final String ENDING = ".rig.json";
    private static final List<String> BUILT_IN = List.of("biped", "quadruped", "hexapod", "lopsided");

    private final Map<String, Rig> byName = new LinkedHashMap<>();

    private Rigs() {}

    public static Rigs builtIn() {
        Rigs rigs = new Rigs();
        BUILT_IN.forEach(name -> rigs.add(name, Rig.read(name, Bundled.bytes(Rigs.class, name + ENDING))));
        return rigs;
    }

    /** The built-in rigs and those of these files, whose texts are given by the files' names. */
    public static Rigs with(Map<String, String> files) {
        Rigs rigs = builtIn();
        files.forEach((source, text) -> rigs.add(source, Rig.read(source, text)));
        return rigs;
    }

    public Optional<Rig> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Refuses complete settings in which one that ends in {@code .rig} names a rig that is not here. */
    public void require(Catalogue catalogue, Settings settings) {
        settings.values().keySet().stream()
                .filter(key -> key.endsWith(".rig") && catalogue.applies(key, settings))
                .forEach(key -> named(key, settings.choice(key)));
    }

    /** The built-in ones first, and then in the order of the files' names. */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /** One that is not here is refused with a sentence for the experimenter, which says what asked for it. */
    public Rig named(String asker, String name) {
        return find(name)
                .orElseThrow(() -> new IllegalStateException(
                        asker + " is " + Wording.quote(name) + ", but this computer's rigs are "
                                + String.join(", ", names()) + ". Another needs its file in the plug-in folder."));
    }

    private void add(String source, Rig rig) {
        if (byName.putIfAbsent(rig.name(), rig) != null) {
            String owner = BUILT_IN.contains(rig.name()) ? "a built-in rig" : "another rig in this folder";
            throw new BadInputException(source, "the name " + Wording.quote(rig.name()) + " is taken by " + owner);
        }
    }
}
