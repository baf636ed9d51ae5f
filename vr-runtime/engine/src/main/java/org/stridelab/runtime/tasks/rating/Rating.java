package org.stridelab.runtime.tasks.rating;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.TaskBehaviour;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.scene.Words;
import org.stridelab.runtime.task.Task;
import org.stridelab.runtime.task.Trial;

/** Pauses the trial now and then, and asks how sick the participant feels. */
public final class Rating implements Task {
    record Options(
            int everyS,
            int everyTargets,
            boolean atEnd,
            int min,
            int max,
            int stopAt,
            String question,
            String low,
            String high) {}

    private final Trial trial;
    private final Options options;

    private int count;
    private int last;
    private int peak;

    /** Each rating times how long it has held, until {@link #askedAtS}. */
    private double area;

    private double askedAtS;
    private int askedAtTargets;
    private boolean waiting;
    private boolean finishing;

    public Rating(Trial trial) {
        this.trial = trial;
        options = trial.settings().as("rating", Options.class);
        if (options.max() <= options.min() || options.max() - options.min() >= Item.MAX_POINTS) {
            throw new IllegalArgumentException(
                    "rating.min and rating.max must give a scale of 2 to " + Item.MAX_POINTS + " points.");
        }
        if (options.stopAt() <= options.min()) {
            throw new IllegalArgumentException(
                    "rating.stopAt must be above rating.min, or every rating would stop the trial.");
        }
        last = options.min();
        peak = options.min();
    }

    @Override
    public void step(InputFrame input) {
        if (options.everyTargets() > 0
                ? hasReachedTargets() && trial.isCalm()
                : SicknessRating.isDue(trial.timeS(), askedAtS, options.everyS(), trial.isCalm())) {
            ask();
        }
    }

    @Override
    public void finishing() {
        finishing = true;
        boolean due = options.everyTargets() > 0
                ? hasReachedTargets()
                : SicknessRating.isDue(trial.timeS(), askedAtS, options.everyS(), true);
        if (due || options.atEnd()) {
            ask();
        }
    }

    @Override
    public List<Question> questions(Words words) {
        return List.of(new Question(
                "the sickness rating",
                words.say("rating.title"),
                words.sayUnless(options.question(), "rating.text"),
                IntStream.rangeClosed(options.min(), options.max())
                        .mapToObj(Integer::toString)
                        .toList(),
                List.of(words.sayUnless(options.low(), "rating.low"), words.sayUnless(options.high(), "rating.high"))));
    }

    @Override
    public void answered(int question, int answer, double afterS) {
        waiting = false;
        count++;
        last = options.min() + answer;
        peak = Math.max(peak, last);
        Map<String, Double> values =
                new TreeMap<>(Map.of("prompt", (double) count, "rating", (double) last, "time_s", askedAtS));
        if (last >= options.stopAt()) {
            values.put("stop_s", askedAtS);
        }
        trial.note("rated", "", values);
        trial.reportSickness(last, options.min(), options.max());
    }

    /** Whoever is stopped keeps their last rating for the time that they missed. */
    @Override
    public Map<String, Double> end(Outcome how) {
        double plannedS = how == Outcome.STOPPED && !finishing ? trial.plannedS() : trial.timeS();
        if (count > 0) {
            double mean = plannedS == 0 ? last : (area + last * (plannedS - askedAtS)) / plannedS;
            trial.note("ratings-ended", "", Map.of("mean", mean, "planned_s", plannedS));
        }
        return Map.of();
    }

    @Override
    public Map<String, String> figures() {
        return count == 0 ? Map.of() : Map.of("Highest rating", peak + " of " + options.max());
    }

    @Override
    public List<Page> instructions(Words words) {
        Question asked = questions(words).get(0);
        return List.of(new Page(
                "how to rate",
                words.say("rating.how.title"),
                Words.lines(
                        words.say("rating.how"),
                        asked.text(),
                        words.say(
                                "rating.how.scale",
                                "least",
                                options.min(),
                                "low",
                                asked.ends().get(0),
                                "most",
                                options.max(),
                                "high",
                                asked.ends().get(1)),
                        words.say("questions.how"))));
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (options.stopAt() > options.max() + 1) {
            warnings.add("No rating stops the trial, since rating.stopAt is " + options.stopAt()
                    + " and the scale ends at " + options.max() + ". If you mean that, set it to "
                    + (options.max() + 1) + ".");
        }
        if (trial.settings().number(SicknessRating.EVERY_S) > 0) {
            warnings.add("The participant rates their sickness twice over. Set sickness.everyS to 0 for this trial.");
        }
        return warnings;
    }

    @Override
    public TaskBehaviour behaviour(Person person) {
        return new Sickening(person, trial, options);
    }

    private boolean hasReachedTargets() {
        return trial.partsDone() / options.everyTargets() > askedAtTargets / options.everyTargets();
    }

    private void ask() {
        if (!waiting) {
            waiting = true;
            area += last * (trial.timeS() - askedAtS);
            askedAtS = trial.timeS();
            askedAtTargets = trial.partsDone();
            trial.cue(Cue.GO);
            trial.ask(0);
        }
    }
}
