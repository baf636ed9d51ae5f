package org.stridelab.server.designer;

import java.util.List;
import java.util.stream.Stream;
import org.stridelab.analysis.plots.MapPlot;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.study.StudyFormat;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.WorldFile;
import org.stridelab.protocols.world.WorldFormat;
import tools.jackson.databind.node.ObjectNode;

/** The study's own open worlds, each with its map. */
final class WorldsForm {
    private static final Option EMPTY = new Option("empty", "an empty floor");

    private WorldsForm() {}

    static Group of(FormSource sheet) {
        Place worlds = sheet.get(StudyFormat.WORLDS);
        Group form = Group.page(worlds)
                .help(
                        "Here you build open worlds of your own: a floor with solids and zones on it. Choose one for the study under Basics, "
                                + "or for some trials under Procedure. The built-in worlds need nothing here. On a map, x is to the right and -z is up.");
        for (Place world : worlds.entries()) {
            String name = "world " + world.nameOrNumber();
            form.with(sheet.parts()
                    .entry(world, Group.Look.FOLDED, Wording.capitalised(name), name)
                    .unfolded(worlds.value().size() == 1)
                    .mapping(() -> WorldControls.read(world).map(MapPlot::of)));
        }
        Stream<Option> copies = WorldFile.BUILT_IN.stream()
                .map(WorldFile::builtIn)
                .filter(OpenWorld.class::isInstance)
                .map(world -> new Option(world.name(), "a copy of " + WorldControls.inWords(world)));
        List<Option> starts = Stream.concat(Stream.of(EMPTY), copies).toList();
        return form.with(Action.pick("add", worlds, "Add world", "Start a world from", starts, choice -> {
            ObjectNode file = choice.equals(EMPTY.value())
                    ? Typed.object().put(WorldFormat.FORMAT.key(), 1)
                    : StudyTree.parse(WorldFile.builtIn(choice).json());
            return add(sheet.study(), file);
        }));
    }

    /** A file with the name of one of the study's worlds replaces that one. */
    static Place add(Place study, ObjectNode file) {
        Place worlds = study.get(StudyFormat.WORLDS);
        Place given = Place.root(WorldFormat.WORLD, file);
        if (given.name().isEmpty() || WorldFile.BUILT_IN.contains(given.name())) {
            given.get(WorldFormat.NAME)
                    .set(Typed.unused("my-" + (given.name().isEmpty() ? "world" : given.name()), "-", worlds));
        }
        Place entry = worlds.named(given.name()).orElseGet(() -> worlds.add(WorldFormat.WORLD));
        Identities.give(given, entry, Place.newIdentity() + "_");
        ((ObjectNode) entry.value()).retain(Place.IDENTITY).setAll(file);
        return entry;
    }
}
