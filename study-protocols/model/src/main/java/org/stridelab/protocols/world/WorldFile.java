package org.stridelab.protocols.world;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.course.CourseFormat;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Utf8;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Part;

/** Reads and validates a world of either kind, and has the built-in ones. A file with a road or banners is a course. */
public final class WorldFile {
    public static final List<String> BUILT_IN = Stream.concat(
                    CourseFile.BUILT_IN.stream(), Stream.of("arena", "room", "pillars", "maze"))
            .toList();
    public static final int MAX_BYTES = 1 << 20;

    private static final Map<String, World> LOADED = new ConcurrentHashMap<>();

    private WorldFile() {}

    public static World builtIn(String name) {
        if (!BUILT_IN.contains(name)) {
            throw new BadInputException(Wording.quote(name), "the built-in worlds are " + String.join(", ", BUILT_IN));
        }
        return CourseFile.BUILT_IN.contains(name)
                ? CourseFile.builtIn(name)
                : LOADED.computeIfAbsent(
                        name,
                        key -> read(key, Utf8.text(key, Bundled.bytes(WorldFile.class, key + ".json"), MAX_BYTES)));
    }

    public static World read(String source, String text) {
        JsonField root = JsonField.parse(source, text);
        Optional<World> world = read(root);
        root.problems().throwIfAny();
        return world.orElseThrow();
    }

    /** A whole world inside another file; empty where problems were noted. */
    public static Optional<World> read(JsonField field) {
        return (isCourse(field) ? CourseFile.read(field) : OpenWorldReader.read(field)).map(World.class::cast);
    }

    /** Whether a file that may be anything is meant as a world. */
    public static boolean isWorld(JsonField file) {
        return isCourse(file)
                || Stream.of("floor", "start", "solids", "zones", "scenery")
                        .anyMatch(key -> file.get(key).isPresent())
                || (file.get("name").isPresent()
                        && Set.of("format", "name", "description")
                                .containsAll(file.members().keySet()));
    }

    /** The fields of a world's file. */
    public static Part formatOf(World world) {
        return world instanceof Course ? CourseFormat.COURSE : WorldFormat.WORLD;
    }

    private static boolean isCourse(JsonField file) {
        return file.get("road").isPresent() || file.get("banners").isPresent();
    }
}
