package org.stridelab.runtime.legs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.Wording;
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

    /** Empty where the settings have no pacer. A rig that is not here is refused with a sentence for the experimenter. */
    public Optional<Rig> ofPacer(Settings settings) {
        return chosen(settings, "pacer.enabled", "pacer.rig");
    }

    /** The same for the participant's own legs. */
    public Optional<Rig> ofOwnLegs(Settings settings) {
        return chosen(settings, "legs.own", "legs.rig");
    }

    /** Refuses complete settings that need a rig that is not here. */
    public void require(Settings settings) {
        ofPacer(settings);
        ofOwnLegs(settings);
    }

    /** The built-in ones first, and then in the order of the files' names. */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    private Optional<Rig> chosen(Settings settings, String flag, String key) {
        if (!settings.flag(flag)) {
            return Optional.empty();
        }
        return Optional.of(find(settings.choice(key))
                .orElseThrow(() -> new IllegalStateException(
                        key + " is " + Wording.quote(settings.choice(key)) + ", but this computer's rigs are "
                                + String.join(", ", names()) + ". Another needs its file in the plug-in folder.")));
    }

    private void add(String source, Rig rig) {
        if (byName.putIfAbsent(rig.name(), rig) != null) {
            String owner = BUILT_IN.contains(rig.name()) ? "a built-in rig" : "another rig in this folder";
            throw new BadInputException(source, "the name " + Wording.quote(rig.name()) + " is taken by " + owner);
        }
    }
}
