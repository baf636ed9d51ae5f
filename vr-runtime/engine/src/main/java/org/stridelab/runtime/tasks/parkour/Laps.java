package org.stridelab.runtime.tasks.parkour;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.task.Trial;

/** Counts the laps of a phase that has a fixed time, and how far the unfinished one has got. */
final class Laps {
    record Finished(double timeS, int coins) {}

    private final Course course;
    private final Coins coins;
    private final Trial trial;
    private final List<Finished> finished = new ArrayList<>();
    private final double startM;
    private double furthestM;

    Laps(Course course, Coins coins, Trial trial) {
        this.course = course;
        this.coins = coins;
        this.trial = trial;
        startM = course.banners().get(0).alongM();
        furthestM = startM;
    }

    List<Finished> finished() {
        return finished;
    }

    void begin() {
        trial.note("lap-start", "", Map.of("lap", finished.size() + 1.0));
    }

    void reach(double alongM) {
        furthestM = Math.max(furthestM, alongM);
    }

    void finish(double timeS) {
        finished.add(new Finished(timeS, coins.taken(0)));
        furthestM = startM;
        trial.cue(Cue.FINISH);
        note("lap-end", "lap", finished.size(), coins.taken(0), course.coins().size());
    }

    void end() {
        double lapM = course.banners().get(course.stages()).alongM() - startM;
        note("laps-over", "laps_covered", finished.size() + (furthestM - startM) / lapM, coinsTaken(), coinsPassed());
    }

    int coinsTaken() {
        return finished.stream().mapToInt(Finished::coins).sum() + coins.taken(0);
    }

    /** A coin can be taken from a little before it. */
    int coinsPassed() {
        List<Course.Coin> all = course.coins();
        return finished.size() * all.size()
                + (int) IntStream.range(0, all.size())
                        .filter(coin -> coins.isTaken(coin) || all.get(coin).alongM() < furthestM)
                        .count();
    }

    private void note(String type, String name, double value, int taken, int passed) {
        Map<String, Double> values = new TreeMap<>(Map.of(name, value));
        if (passed > 0) {
            values.put("coin_share", (double) taken / passed);
        }
        trial.note(type, "", values);
    }
}
