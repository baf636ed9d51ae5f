package org.stridelab.runtime.tasks.rating;

import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.TaskBehaviour;
import org.stridelab.runtime.task.Trial;

/** How a simulated participant rates: from the scale's lowest value in each trial, and evenly higher as it goes on. */
record Sickening(Person person, Trial trial, Rating.Options scale) implements TaskBehaviour {
    record Planted(double risePerMin, double withVignette, double perSession) {}

    @Override
    public boolean wantsToStand() {
        return false;
    }

    @Override
    public int answer(int question) {
        Planted planted = trial.settings().as("planted.rating", Planted.class);
        double share = planted.risePerMin()
                * (trial.timeS() / 60)
                * (trial.settings().flag("vignette.enabled") ? planted.withVignette() : 1)
                * StrictMath.pow(planted.perSession(), person.earlierSessionsHere());
        int steps = scale.max() - scale.min();
        // Between two points they choose by chance, so that the mean of many ratings is what they feel.
        return (int) Math.min(steps, share * steps + person.random().between(0, 1));
    }
}
