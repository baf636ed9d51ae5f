package org.stridelab.protocols.session;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.messages.MalformedMessageException;

/**
 * All that a station needs to run a session with no server. It is fixed when the session starts.
 *
 * @param number which of the participant's sessions this is, from 1
 * @param courses course files by their hash
 */
public record SessionPlan(
        UUID session,
        String study,
        int protocolVersion,
        Cohort cohort,
        String participant,
        int number,
        List<Step> steps,
        Map<String, String> courses)
        implements SessionRecord {
    public SessionPlan {
        steps = List.copyOf(steps);
        courses = Map.copyOf(courses);
    }

    public Course course(TrialSetup setup) {
        String file = courses.get(setup.courseSha256());
        if (file == null || !Sha256.hex(file).equals(setup.courseSha256())) {
            throw new MalformedMessageException("the plan lacks the course " + setup.courseSha256());
        }
        return CourseFile.read("the plan's course", file.getBytes(StandardCharsets.UTF_8));
    }

    /** How the code begins under which it is kept if a restore had lost it, and it no longer fits its participant's order. */
    public String standInCode() {
        return participant.replaceFirst("(?s)^(.{12}).+", "$1") + "-restored";
    }

    public boolean isFiledUnder(String code) {
        return code.equals(participant) || code.startsWith(standInCode());
    }
}
