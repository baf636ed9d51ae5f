package org.stridelab.runtime.trial;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SicknessRating;

/** The questions that a trial's tasks have put, and that wait for an answer in turn. */
public final class Questions {
    /**
     * One of a task's questions.
     *
     * @param phase the task's place among the phases, from 1; 0 for a side task
     * @param answers how many there are to choose from
     */
    public record Open(Phases.Running by, int phase, int number, int answers) {}

    /** An answer that says how sick the participant feels. */
    public record Sickness(int rating, boolean stops, SicknessRating.Scale scale) {}

    private final Deque<Open> open = new ArrayDeque<>();
    private Consumer<Sickness> listener = rated -> {};

    /** The one to show; null if there is none. */
    @Nullable
    Open first() {
        return open.peekFirst();
    }

    void put(Phases.Running by, int phase, int number) {
        // Only the number of answers matters here, and that must not depend on the language.
        int answers =
                by.task().questions((key, blanks) -> key).get(number).answers().size();
        open.add(new Open(by, phase, number, answers));
    }

    /** Refuses what cannot be an answer to the first, as in a forged recording. */
    Open take(int answer) {
        Open asked = open.peekFirst();
        if (asked == null || answer < 0 || answer >= asked.answers()) {
            throw new IllegalArgumentException("No question is open that has an answer " + answer);
        }
        return open.removeFirst();
    }

    void tell(Consumer<Sickness> newListener) {
        listener = newListener;
    }

    void report(Sickness rated) {
        listener.accept(rated);
    }

    /** A phase that is over hears no answer. */
    void dropThoseOfPhase() {
        open.removeIf(asked -> asked.phase() > 0);
    }
}
