package org.stridelab.server.designer;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.tables.UserText;

/** Choosing a built-in course, or uploading one, for the study or for a step. */
final class CourseControls {
    private static final String UPLOADED = "uploaded";

    private CourseControls() {}

    /** For a step, blank stands for the study's course. */
    static Control choice(Place place) {
        boolean ofStep = place.parent().isEntry();
        List<Option> options = new ArrayList<>(ofStep ? List.of(new Option("", "the study's course")) : List.of());
        CourseFile.BUILT_IN.forEach(name -> options.add(new Option(name, inWords(CourseFile.builtIn(name)))));
        String shown = place.isPresent() || ofStep ? place.text() : StudyFile.USUAL_COURSE;
        if (place.value().isObject()) {
            options.add(new Option(UPLOADED, inWords(read(place)) + ", uploaded"));
            shown = UPLOADED;
        }
        return Control.select(place, place.field().label(), options, Typed::words)
                .showing(shown)
                .orElse("the study's course");
    }

    static Upload upload(Place place) {
        return new Upload(
                place,
                "Upload a course",
                "A course file of up to 1 MB: a road of straights, bends and gaps, with its banners, coins, walls and "
                        + "docking zones. It becomes part of the study file.",
                ".json,application/json",
                bytes -> {
                    String text = UserText.of("The course file", bytes, CourseFile.MAX_BYTES);
                    CourseFile.read("The course file", text);
                    place.set(StudyTree.parse(text));
                    return "The file is read into the draft.";
                });
    }

    /** The course at a place. One that is spelled out there was checked when it came in. */
    static Course read(Place place) {
        return place.value().isObject()
                ? CourseFile.read("The course", place.value().toString().getBytes(StandardCharsets.UTF_8))
                : CourseFile.builtIn(
                        CourseFile.BUILT_IN.contains(place.text()) ? place.text() : StudyFile.USUAL_COURSE);
    }

    private static String inWords(Course course) {
        return course.name() + " (" + Decimals.format(course.road().lengthM(), 0) + " m, " + course.stages()
                + (course.stages() == 1 ? " stage)" : " stages)");
    }
}
