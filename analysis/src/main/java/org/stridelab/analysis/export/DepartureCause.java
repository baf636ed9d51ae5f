package org.stridelab.analysis.export;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.Wording;

/** Why a participant withdrew or was excluded. It is from a list, so that it can be counted and published. */
public enum DepartureCause implements Labelled {
    SICKNESS("sickness"),
    DISCOMFORT("other discomfort, such as pain, fatigue or fear"),
    TOO_DIFFICULT("could not manage the task"),
    NO_TIME("had no time, or did not come"),
    OWN_WISH("their own wish, with no reason given"),
    EQUIPMENT("a fault of the equipment or the procedure"),
    INSTRUCTIONS("did not follow the instructions"),
    NOT_ELIGIBLE("not eligible"),
    DUPLICATE("took part twice"),
    OTHER("another cause"),
    /** Only words were given. Nobody chooses it. */
    NOT_STATED("cause not stated");

    private final String words;

    DepartureCause(String words) {
        this.words = words;
    }

    public static List<DepartureCause> offered() {
        return Stream.of(values()).filter(cause -> cause != NOT_STATED).toList();
    }

    public static DepartureCause named(String label) {
        return Labelled.find(values(), label)
                .orElseThrow(() -> new BadInputException(
                        "cause",
                        Wording.quote(label) + " is not one of "
                                + offered().stream().map(DepartureCause::label).collect(Collectors.joining(", "))));
    }

    public String words() {
        return words;
    }
}
