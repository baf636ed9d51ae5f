package org.stridelab.runtime.tasks.point;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Vector2d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.world.SceneryStyle;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.TaskBehaviour;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Words;
import org.stridelab.runtime.task.Task;
import org.stridelab.runtime.task.Trial;

/** Point at the ground where a place was. Nothing tells the participant how well they did. */
public final class Point implements Task {
    record Options(String place, boolean dark) {}

    /** Whoever travelled by a trigger may still be working it. */
    private static final double DEAF_S = 0.5;
    /** Nearer than this, a place has no direction. */
    private static final double LEAST_M = 0.05;

    private final Trial trial;
    private final Options options;
    private final HiddenPlace hidden;
    private final Pointer pointer;
    private @Nullable Vector3dc truth;
    private String error = "";

    public Point(Trial trial) {
        this.trial = trial;
        options = trial.settings().as("point", Options.class);
        hidden = new HiddenPlace(trial, options.place());
        pointer = new Pointer(trial);
    }

    @Override
    public Map<String, Double> begin() {
        Vector3dc place = hidden.locate();
        truth = place;
        if (place != null) {
            trial.note("point-asked", options.place(), Map.of("x_m", place.x(), "z_m", place.z()));
        }
        return Map.of();
    }

    @Override
    public void step(InputFrame input) {
        Vector3dc place = truth;
        if (place == null) {
            // The earlier phase was over before this place came up, so there is nothing to ask.
            trial.complete();
        } else if (pointer.isPulled(input) && trial.clockS() >= DEAF_S) {
            // Pulling jolts the hand, so the answer is the spot that was last shown.
            answer(trial.body().groundPoint(), place, pointer.spot());
        } else {
            pointer.follow(input);
        }
    }

    @Override
    public void rearm() {
        pointer.rearm();
    }

    @Override
    public boolean readsAims() {
        return true;
    }

    @Override
    public boolean isCalm() {
        return false;
    }

    @Override
    public String showing() {
        return "the request to point to " + options.place();
    }

    @Override
    public Map<String, String> figures() {
        return error.isEmpty() ? Map.of("Pointing to", options.place()) : Map.of("Pointing error", error);
    }

    @Override
    public List<Page> instructions(Words words) {
        return List.of(new Page(
                "how to point",
                words.say("point.title"),
                Words.lines(
                        hidden.inWords(words, "point.remember"), words.say("point.how"), words.say("point.guess"))));
    }

    @Override
    public List<String> warnings() {
        return hidden.isSolid() && !options.dark() && trial.world().scenery() != SceneryStyle.DARK
                ? List.of("Participants may still see the solid " + Wording.quote(options.place())
                        + " while they point to it. Set point.dark to hide the world.")
                : List.of();
    }

    @Override
    public Look look(Assets assets) {
        return new PointLook(this, options.dark(), assets, hidden.inWords(assets.words(), "point.prompt"));
    }

    @Override
    public TaskBehaviour behaviour(Person person) {
        return new Recalling(this, trial, person);
    }

    Pointer pointer() {
        return pointer;
    }

    /** Null where there is nothing to ask. */
    @Nullable
    Vector3dc truth() {
        return truth;
    }

    boolean isAnswered() {
        return !error.isEmpty();
    }

    private void answer(Vector3dc from, Vector3dc place, Vector3dc answer) {
        double trueM = trial.body().distanceTo(place);
        double answeredM = trial.body().distanceTo(answer);
        double errorM = Vector2d.distance(answer.x(), answer.z(), place.x(), place.z());
        Map<String, Double> values = new TreeMap<>(Map.of(
                "answer_x_m",
                answer.x(),
                "answer_z_m",
                answer.z(),
                "true_distance_m",
                trueM,
                "error_m",
                errorM,
                "distance_error_m",
                answeredM - trueM,
                "response_time_s",
                trial.clockS()));
        if (Math.min(trueM, answeredM) >= LEAST_M) {
            double apartRad = Rotations.yawOf(answer.x() - from.x(), answer.z() - from.z())
                    - Rotations.yawOf(place.x() - from.x(), place.z() - from.z());
            double angleDeg = Math.IEEEremainder(Math.toDegrees(apartRad), 360);
            values.put("angle_error_deg", angleDeg);
            values.put("abs_angle_error_deg", Math.abs(angleDeg));
        }
        error = Decimals.format(errorM, 2) + " m";
        trial.note("pointed", options.place(), values);
        trial.cue(Cue.BUTTON);
        trial.complete();
    }
}
