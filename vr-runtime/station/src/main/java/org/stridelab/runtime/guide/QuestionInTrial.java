package org.stridelab.runtime.guide;

import java.util.List;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Panel;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Question;
import org.stridelab.runtime.panels.QuestionPanel;

/** A question for which a trial pauses. Each of its states is painted beforehand, since the frame loop works it alone. */
final class QuestionInTrial {
    interface Taker {
        /** {@code afterS} is how long the question had been in view when they made this choice. */
        void take(int answer, double afterS);
    }

    /** For one that comes unannounced, while arms swing and triggers are pulled for the trial's sake. */
    private static final long DEAF_NANOS = 700_000_000;

    private static final int NONE = -1;

    private final Panel blank;
    private final List<Panel> byAnswer;
    private final long deafNanos;

    private long shownNanos;
    private long chosenAfterNanos;
    private int chosen = NONE;

    QuestionInTrial(PanelPainter painter, Question asked, boolean unannounced) {
        QuestionPanel question = new QuestionPanel(asked, painter);
        blank = question.blank();
        byAnswer =
                blank.keys().stream().map(key -> question.chosen(key.number())).toList();
        deafNanos = unannounced ? DEAF_NANOS : 0;
    }

    /** It has been in view for this much longer. */
    void pass(long nanos) {
        shownNanos += nanos;
    }

    Panel panel() {
        return chosen == NONE ? blank : byAnswer.get(chosen);
    }

    void press(Answer answer, int key, Taker taker) {
        if (answer == Answer.KEY && key != chosen && shownNanos >= deafNanos) {
            chosen = key;
            chosenAfterNanos = shownNanos;
        } else if (answer == Answer.CONFIRM && chosen != NONE) {
            taker.take(chosen, chosenAfterNanos / 1e9);
            chosen = NONE;
            shownNanos = 0;
        }
    }
}
