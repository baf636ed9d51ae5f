package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.List;

/**
 * When the value in a column of a wide table was taken.
 *
 * @param part such as "phase2 stage1", or a form's timing; empty for a whole trial
 * @param levels those of the within-subject factors; none outside the conditions
 * @param session 0 where it can be in only one
 * @param setUp what tells it from values that are not the same measure
 * @param turn from 1, for a form that is asked again with all else the same
 */
record WideOccasion(String part, List<String> levels, int session, List<String> setUp, int turn) {
    List<String> nameParts() {
        List<String> parts = new ArrayList<>();
        if (!part.isEmpty()) {
            parts.addAll(List.of(part.split(" ", -1)));
        }
        parts.addAll(levels);
        if (session > 0) {
            parts.add("session" + session);
        }
        parts.addAll(setUp);
        if (turn > 1) {
            parts.add("turn" + turn);
        }
        return parts;
    }
}
