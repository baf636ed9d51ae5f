package org.stridelab.protocols.questionnaires;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.JsonField;

/** The questionnaires that ship with Stridelab. Stored studies refer to them, so their items and keys never change. */
public final class Instruments {
    public static final String FMS = "fms";
    public static final String IPQ = "ipq";

    /** The ids under which a procedure's other steps are asked. */
    public static final String RANKING = "ranking";

    public static final String DEBRIEF = "debrief";
    public static final String INSTRUCTIONS = "instructions";

    private static final List<Questionnaire> ALL = Stream.of(
                    "ssq", "vrsq", FMS, "tlx", "sus", IPQ, "parkour", "demographics")
            .map(Instruments::read)
            .toList();

    private Instruments() {}

    public static List<Questionnaire> all() {
        return ALL;
    }

    public static Optional<Questionnaire> find(String id) {
        return ALL.stream().filter(instrument -> instrument.id().equals(id)).findFirst();
    }

    /** Whether it ships as a key and item codes only, so that a study must bring the words. */
    public static boolean needsWording(String id) {
        return id.equals(IPQ);
    }

    private static Questionnaire read(String id) {
        JsonField root = JsonField.parse(id + ".json", Bundled.bytes(Instruments.class, id + ".json"), 1 << 20);
        Questionnaire instrument = QuestionnaireReader.whole(QuestionnaireFormat.QUESTIONNAIRE.read(root));
        root.problems().throwIfAny();
        return instrument;
    }
}
