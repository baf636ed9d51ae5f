package org.stridelab.protocols.course;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Utf8;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Values;

/** Reads and validates course files, and has the built-in ones. */
public final class CourseFile {
    public static final List<String> BUILT_IN = List.of("parkour", "practice", "obstacle");

    public static final int MAX_BYTES = 1 << 20;

    static final double MAX_SLOPE = 0.5;
    private static final Map<String, Course> LOADED = new ConcurrentHashMap<>();

    private CourseFile() {}

    public static Course builtIn(String name) {
        if (!BUILT_IN.contains(name)) {
            throw new BadInputException(Wording.quote(name), "the built-in courses are " + String.join(", ", BUILT_IN));
        }
        return LOADED.computeIfAbsent(name, key -> read(key, Bundled.bytes(CourseFile.class, key + ".json")));
    }

    /** A course that Stridelab itself stored or sent. */
    public static Course read(String source, byte[] utf8) {
        return read(source, Utf8.text(source, utf8, MAX_BYTES));
    }

    public static Course read(String source, String text) {
        JsonField root = JsonField.parse(source, text);
        Optional<Course> course = read(root);
        root.problems().throwIfAny();
        return course.orElseThrow();
    }

    /** A built-in course's name or a whole course, inside another file; empty where problems were noted. */
    public static Optional<Course> read(JsonField field) {
        if (!field.isObject()) {
            Optional<String> name = field.among(BUILT_IN);
            if (name.isEmpty()) {
                field.rejectKind("one of " + String.join(", ", BUILT_IN) + ", or a whole course in { }");
            }
            return name.map(CourseFile::builtIn);
        }
        int before = field.problems().count();
        Values course = CourseFormat.COURSE.read(field);
        Optional<Road> road = road(course);
        road.flatMap(Crossings::firstBlocked).ifPresent(course.at(CourseFormat.ROAD)::reject);
        return new LandmarkReader(road.orElse(null)).read(course, before);
    }

    private static Optional<Road> road(Values course) {
        JsonField field = course.at(CourseFormat.ROAD);
        int before = field.problems().count();
        List<RoadPiece> pieces = course.get(CourseFormat.ROAD).stream()
                .map(entry ->
                        piece(entry, entry.find(CourseFormat.OWN_WIDTH_M).orElse(course.get(CourseFormat.WIDTH_M))))
                .toList();
        if (pieces.stream().mapToDouble(RoadPiece::lengthM).sum() > CourseFormat.MAX_LENGTH_M) {
            field.reject("is longer than the limit of " + Decimals.format(CourseFormat.MAX_LENGTH_M) + " m");
        }
        return field.problems().count() == before
                        && course.isSound(CourseFormat.ROAD)
                        && course.isSound(CourseFormat.WIDTH_M)
                ? Optional.of(new Road(pieces))
                : Optional.empty();
    }

    private static RoadPiece piece(Values entry, double widthM) {
        double lengthM;
        double curvature = 0;
        if (entry.is(CourseFormat.BEND)) {
            double radiusM = entry.get(CourseFormat.RADIUS_M);
            if (radiusM < widthM / 2 + 1) {
                entry.at(CourseFormat.RADIUS_M).reject("must be at least 1 m more than half the road's width");
            }
            lengthM = radiusM * Math.toRadians(entry.get(CourseFormat.ANGLE_DEG));
            curvature = (entry.get(CourseFormat.TURN).equals("left") ? 1 : -1) / radiusM;
        } else {
            lengthM = entry.get(CourseFormat.LENGTH_M);
        }
        double riseM = entry.get(CourseFormat.RISE_M);
        if (Math.abs(riseM) > MAX_SLOPE * lengthM) {
            entry.at(CourseFormat.RISE_M).reject("makes the road steeper than the limit of 1 m in 2");
        }
        return new RoadPiece(lengthM, curvature, riseM, widthM, entry.is(CourseFormat.GAP));
    }
}
