package org.stridelab.server.designer;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.UserFiles;

/** Choosing a built-in course, or uploading one, for the study or for a step. */
final class CourseFields {
    private static final String UPLOADED = "uploaded";

    private CourseFields() {}

    /** Without a default, blank stands for the study's course. */
    static Field choice(Place place, String byDefault) {
        List<Option> options = new ArrayList<>();
        if (byDefault.isEmpty()) {
            options.add(new Option("", "the study's course"));
        }
        CourseFile.BUILT_IN.forEach(name -> options.add(new Option(name, inWords(CourseFile.builtIn(name)))));
        if (place.value().isObject()) {
            options.add(new Option(UPLOADED, inWords(read(place).orElseThrow()) + ", uploaded"));
            return Field.select(place, "Course", options).showing(UPLOADED);
        }
        return Field.select(place, "Course", options, byDefault).orElse("the study's course");
    }

    static Upload upload(Place place) {
        return new Upload(
                place,
                "Upload a course",
                "A course file of up to 1 MB: a road of straights, bends and gaps, with its banners, coins, walls and "
                        + "docking zones. It becomes part of the study file.",
                ".json,application/json",
                bytes -> {
                    CourseFile.read("The course file", bytes);
                    place.set(Trees.parse(UserFiles.text(bytes)));
                });
    }

    /** The course at a place. One that is spelled out there was checked when it came in. */
    static Optional<Course> read(Place place) {
        if (place.value().isObject()) {
            return Optional.of(
                    CourseFile.read("The course", place.value().toString().getBytes(StandardCharsets.UTF_8)));
        }
        return Optional.of(place.text()).filter(CourseFile.BUILT_IN::contains).map(CourseFile::builtIn);
    }

    private static String inWords(Course course) {
        return course.name() + " (" + Decimals.format(course.road().lengthM(), 0) + " m, " + course.stages()
                + (course.stages() == 1 ? " stage)" : " stages)");
    }
}
