package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.study.StudyFormat;
import org.stridelab.protocols.tables.UserText;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;

/** Choosing or uploading a world, for the study or for a step. */
final class WorldControls {
    private static final String UPLOADED = "uploaded";

    private WorldControls() {}

    /** For a step or a level, blank stands for the world that it inherits. */
    static Control choice(Place place) {
        boolean ofStep = place.parent().isEntry();
        boolean byLevel = !place.field().equals(StudyFormat.LEVEL_WORLD)
                && ofStep
                && place.root().get(StudyFormat.FACTORS).entries().stream().anyMatch(FactorsForm::variesWorld);
        String blank = byLevel ? "the level's world" : "the study's world";
        List<Option> options = new ArrayList<>(ofStep ? List.of(new Option("", blank)) : List.of());
        options.addAll(Controls.optionsFor(place));
        WorldFile.BUILT_IN.forEach(name -> options.add(new Option(name, inWords(WorldFile.builtIn(name)))));
        String shown = place.isPresent() || ofStep ? place.text() : StudyFile.USUAL_WORLD;
        if (place.value().isObject()) {
            options.add(new Option(
                    UPLOADED, read(place).map(world -> inWords(world) + ", ").orElse("") + UPLOADED));
            shown = UPLOADED;
        }
        return Control.select(place, place.field().label(), options, Typed::words)
                .showing(shown)
                .calling(References.naming(place))
                .orElse(blank);
    }

    static Upload upload(Place place) {
        return new Upload(
                place,
                "Upload a world",
                "A file of up to 1 MB with a road course or an open world. It becomes part of the study file, and an open world can then be edited under Worlds.",
                ".json,application/json",
                bytes -> {
                    String text = UserText.of("The world file", bytes, WorldFile.MAX_BYTES);
                    World world = WorldFile.read("The world file", text);
                    place.set(
                            world instanceof Course
                                    ? StudyTree.parse(text)
                                    : Typed.words(References.to(WorldsForm.add(place.root(), StudyTree.parse(text)))));
                    return "The file is read into the draft.";
                });
    }

    /** The world that is chosen at a place, or that one of the study's own is; empty while it has problems. */
    static Optional<World> read(Place place) {
        if (place.value().isObject()) {
            try {
                return Optional.of(
                        WorldFile.read("The world", StudyTree.plain(place).toString()));
            } catch (BadInputException e) {
                return Optional.empty();
            }
        }
        return named(place, place.isPresent() ? place.text() : StudyFile.USUAL_WORLD);
    }

    /** By a built-in world's name, or a reference to one of the study's own. */
    static Optional<World> named(Place place, String name) {
        return WorldFile.BUILT_IN.contains(name)
                ? Optional.of(WorldFile.builtIn(name))
                : References.targets(place).stream()
                        .filter(own -> References.to(own).equals(name))
                        .findFirst()
                        .flatMap(WorldControls::read);
    }

    static String inWords(World world) {
        return world.name() + " (" + world.summary() + ")";
    }
}
