package org.stridelab.protocols.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;

/**
 * A rule by which answers set the stimulus of the next trial. It has no state of its own: {@link Track} follows from the answers.
 *
 * @param setting the key of the setting that takes its level
 * @param slots the further places that do
 * @param steps after k reversals, a move has the size of entry k + 1, or of the last
 * @param up how many 0s in a row raise the level
 * @param down how many 1s in a row lower it
 * @param inverted whether 1s raise it and 0s lower it
 * @param averaged how many of the last reversals the threshold is the mean of
 * @param phase the one whose answer it follows, from 1; 0 where a side task asks, or the trial lists no phases
 * @param event with {@code value}, where a trial records its answer
 */
public record Staircase(
        String name,
        String setting,
        List<Slot> slots,
        double start,
        List<Double> steps,
        double min,
        double max,
        int up,
        int down,
        boolean inverted,
        int reversals,
        int averaged,
        int maxTrials,
        int phase,
        String event,
        String value) {

    /**
     * Where a staircase stands.
     *
     * @param level that of its next trial
     * @param run how many 1s have come in a row since the last move; negative for 0s
     * @param direction that of the last move, or 0 before the first
     * @param reversedAt the level of each reversal
     */
    public record Track(Staircase rule, double level, int run, int direction, List<Double> reversedAt) {

        /** Sums of decimal steps would drift, and one level would stand in the tables as several. */
        private static final double GRID = 1e9;

        public Track after(boolean one) {
            int count = one ? Math.max(0, run) + 1 : Math.min(0, run) - 1;
            if (isOver() || (count < rule.down && -count < rule.up)) {
                return new Track(rule, level, count, direction, reversedAt);
            }
            int move = one == rule.inverted ? 1 : -1;
            List<Double> turns = new ArrayList<>(reversedAt);
            if (move == -direction) {
                turns.add(level);
            }
            double step = rule.steps.get(Math.min(turns.size(), rule.steps.size() - 1));
            double next = Math.round((level + move * step) * GRID) / GRID;
            return new Track(rule, Math.max(rule.min, Math.min(rule.max, next)), 0, move, List.copyOf(turns));
        }

        /** Whether it has all of its reversals. */
        public boolean isOver() {
            return reversedAt.size() >= rule.reversals;
        }

        /** Empty until it is over. */
        public OptionalDouble threshold() {
            return isOver()
                    ? reversedAt.subList(rule.reversals - rule.averaged, rule.reversals).stream()
                            .mapToDouble(Double::doubleValue)
                            .average()
                    : OptionalDouble.empty();
        }
    }

    public Staircase {
        slots = List.copyOf(slots);
        steps = List.copyOf(steps);
    }

    public Track begin() {
        return new Track(this, start, 0, 0, List.of());
    }

    /** Whether {@link #answerIn} needs an event. */
    public boolean heeds(TrialEvent given) {
        return given.type().equals(event) || given.type().equals(EventTypes.PHASE_START);
    }

    /** Whether the first answer of its phase, among a trial's events so far, is a 1; empty if there is none. */
    public Optional<Boolean> answerIn(List<TrialEvent> events) {
        double running = 0;
        for (TrialEvent given : events) {
            if (given.type().equals(EventTypes.PHASE_START)) {
                running = given.value(EventTypes.PHASE);
            }
            if ((phase == 0 || running == phase)
                    && given.type().equals(event)
                    && given.values().containsKey(value)) {
                return Optional.of(given.value(value) != 0);
            }
        }
        return Optional.empty();
    }

    public TrialSetup at(double level, TrialSetup planned) {
        TrialSetup filled = Slot.ofTrial(setting).fill(planned, level);
        for (Slot slot : slots) {
            filled = slot.fill(filled, level);
        }
        return filled;
    }

    /** The level at which a trial was run; NaN if it has none that this staircase could give. */
    public double levelOf(TrialSetup run) {
        return run.settings().values().get(setting) instanceof Double level && level >= min && level <= max
                ? level
                : Double.NaN;
    }

    /**
     * Where the staircase of a step stands as that step begins; empty for a step without one.
     *
     * @param answers by step, those that are {@linkplain Answered#heeded heeded}
     */
    public static Optional<Track> before(int index, List<Step> plan, Map<Integer, Boolean> answers) {
        Step.Trial trial = StoredAttempt.trialAt(plan, index).orElse(null);
        Listed listed = trial == null ? null : trial.listed();
        Staircase rule = listed == null ? null : listed.staircase();
        if (listed == null || rule == null) {
            return Optional.empty();
        }
        Track track = rule.begin();
        for (int step = index - listed.place() + 1; step < index; step++) {
            Boolean answer = answers.get(step);
            if (answer != null
                    && StoredAttempt.trialAt(plan, step)
                            .flatMap(Step.Trial::staircase)
                            .filter(other -> other.name.equals(rule.name))
                            .isPresent()) {
                track = track.after(answer);
            }
        }
        return Optional.of(track);
    }

    /** A plan's trial, at the level that its staircase is at, if it has one. */
    public static Step.Trial trialAt(int index, List<Step> plan, Map<Integer, Boolean> answers) {
        Step.Trial planned = StoredAttempt.trialAt(plan, index).orElseThrow();
        return before(index, plan, answers)
                .map(track -> planned.with(track.rule.at(track.level, planned.setup())))
                .orElse(planned);
    }

    /** Whether a step is a trial that is not needed, since its staircase is over. */
    public static boolean isOverAt(int index, List<Step> plan, Map<Integer, Boolean> answers) {
        return before(index, plan, answers).filter(Track::isOver).isPresent();
    }
}
