package org.stridelab.runtime.tasks.nback;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.TaskBehaviour;
import org.stridelab.runtime.input.Device;

/** How a simulated participant answers. They miss more, the more the world has turned about them for each metre of their way. */
final class Remembering implements TaskBehaviour {
    record Planted(double hitChance, double curvatureCost, double falseAlarmChance) {}

    private static final double PULL_S = 0.1;
    private static final double LEAST_WAY_M = 0.1;
    /** A greater turn in one tick is a snap turn or a respawn, and no bend. */
    private static final double SUDDEN_RAD = Math.toRadians(4.5);

    private static final Vector3dc FORWARD = new Vector3d(0, 0, -1);

    private final NBack task;
    private final NBack.Options options;
    private final Planted planted;
    private final Person person;
    private final Channel button;
    private final Vector3d lastAt = new Vector3d();
    private int seen;
    private double rigYaw = Double.NaN;
    private double turnedRad;
    private double pullAtS = Double.NEGATIVE_INFINITY;
    private boolean pulling;

    Remembering(NBack task, NBack.Options options, Planted planted, Person person) {
        this.task = task;
        this.options = options;
        this.planted = planted;
        this.person = person;
        // The better hand may be aiming a teleport.
        Device hand = person.traits().dominantHand() == Device.LEFT_HAND ? Device.RIGHT_HAND : Device.LEFT_HAND;
        button = hand.axisOf(options.button());
    }

    @Override
    public void think(boolean travelling, double nowS) {
        double yaw = person.body().yawOf(FORWARD);
        double turnRad = Math.IEEEremainder(yaw - rigYaw, 2 * Math.PI);
        turnedRad += Math.abs(turnRad) < SUDDEN_RAD ? turnRad : 0;
        rigYaw = yaw;
        Series.Item item = task.item();
        if (item != null && task.shown() != seen) {
            seen = task.shown();
            if (item.scored() && person.random().happens(item.matches() ? hitChance() : planted.falseAlarmChance())) {
                double delayS =
                        0.35 + person.traits().reactionS() + person.random().spread(0.1);
                pullAtS = nowS + Math.min(delayS, options.everyS() - 2 * PULL_S);
            }
            lastAt.set(person.body().groundPoint());
            turnedRad = 0;
        }
        pulling = item != null && nowS >= pullAtS && nowS < pullAtS + PULL_S;
    }

    @Override
    public boolean wantsToStand() {
        return false;
    }

    @Override
    public boolean pulls(Channel axis) {
        return pulling && axis == button;
    }

    /** By the curvature since the item before. */
    private double hitChance() {
        double wayM = person.body().distanceTo(lastAt);
        return planted.hitChance() - planted.curvatureCost() * (wayM < LEAST_WAY_M ? 0 : Math.abs(turnedRad) / wayM);
    }
}
