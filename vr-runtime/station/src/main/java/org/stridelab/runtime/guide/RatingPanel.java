package org.stridelab.runtime.guide;

import java.util.List;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Panel;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Question;
import org.stridelab.runtime.panels.QuestionPanel;
import org.stridelab.runtime.trial.LiveTrial;

/** The question that breaks into a trial. Each of its states is painted beforehand, since the frame loop works it alone. */
final class RatingPanel {
    /** It comes unannounced, while arms swing and triggers are pulled for the trial's sake. */
    private static final long DEAF_NANOS = 700_000_000;

    private static final int NONE = -1;

    private final Panel blank;
    private final List<Panel> byRating;
    private long notDueAtNanos;
    private boolean listening;
    private int chosen = NONE;

    RatingPanel(PanelPainter painter, Question sickness) {
        QuestionPanel question = new QuestionPanel(sickness, painter);
        blank = question.blank();
        byRating =
                blank.keys().stream().map(key -> question.chosen(key.number())).toList();
    }

    void update(LiveTrial trial, long nanos) {
        if (!trial.isRatingDue()) {
            notDueAtNanos = nanos;
        }
        listening = nanos - notDueAtNanos > DEAF_NANOS;
    }

    Panel panel() {
        return chosen == NONE ? blank : byRating.get(chosen);
    }

    void answer(Answer answer, int key, LiveTrial trial) {
        if (answer == Answer.KEY && listening) {
            chosen = key;
        } else if (answer == Answer.CONFIRM && chosen != NONE) {
            trial.rate(chosen);
            chosen = NONE;
        }
    }
}
