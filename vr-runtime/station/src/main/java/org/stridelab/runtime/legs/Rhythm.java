package org.stridelab.runtime.legs;

import java.util.Arrays;

/** Decides when a body steps at all, and gives its groups their turns. Time is counted in periods. */
final class Rhythm {
    /** The needs that start the stepping and that let it end, as shares of the stride. */
    private static final double STARTING_NEED = 0.16;

    private static final double SETTLED_NEED = 0.04;

    /** A foot that must leave the ground more than this before its turn takes an extra step. */
    private static final double LONGEST_WAIT_S = 0.3;

    private static final double EXTRA_STEP_S = 0.2;

    private final Rig rig;
    private final Gait gait;
    private final Foot[] feet;
    private final boolean dynamicAdjustment;
    private final double[] needsM;
    private final double[] nextTurns;

    /** For each foot, the turn that its swing belongs to. */
    private final double[] turns;

    private double clock;
    private boolean moving;

    Rhythm(Rig rig, Gait gait, Foot[] feet, boolean dynamicAdjustment) {
        this.rig = rig;
        this.gait = gait;
        this.feet = feet;
        this.dynamicAdjustment = dynamicAdjustment;
        needsM = new double[rig.groups()];
        nextTurns = new double[rig.groups()];
        turns = new double[feet.length];
    }

    void stop() {
        moving = false;
    }

    void advance(double elapsedS) {
        if (moving) {
            clock += elapsedS / gait.periodS();
        }
        for (int index = 0; index < feet.length; index++) {
            if (feet[index].state() == Foot.State.SWINGING) {
                feet[index].swing(dueS(index), dynamicAdjustment, elapsedS);
            }
        }
        double needM = measureNeeds();
        if (areAllPlanted() && needM < (moving ? SETTLED_NEED : STARTING_NEED) * rig.strideM()) {
            moving = false;
            return;
        }
        start();
        for (int group = 0; group < nextTurns.length; group++) {
            if (clock >= nextTurns[group]) {
                takeTurn(group);
            }
        }
        for (int index = 0; index < feet.length; index++) {
            if (feet[index].state() == Foot.State.HANGING) {
                liftOutOfTurn(index);
            }
        }
    }

    /** The foot still lands when its turn would end, so that a sudden start does not turn a run into hopping. */
    void liftOutOfTurn(int index) {
        start();
        Foot foot = feet[index];
        double turn = nextTurns[foot.group()];
        boolean waits = (turn - clock) * gait.periodS() < LONGEST_WAIT_S
                && (foot.state() == Foot.State.PLANTED || gait.running() > 0.5);
        turns[index] = waits ? turn : clock + Math.min(0, EXTRA_STEP_S - gait.swingS()) / gait.periodS();
        foot.lift(dueS(index));
    }

    /** 1 in the middle of any group's stance, and 0 half-way to the next. */
    double load() {
        double midStance = (1 + gait.swingS() / gait.periodS()) / 2;
        return moving ? 0.5 + 0.5 * Math.cos(2 * Math.PI * nextTurns.length * (clock - midStance)) : 0;
    }

    /** Feet at rest are in mid-stance, so the first swing is only a half. The neediest group takes it. */
    private void start() {
        if (moving) {
            return;
        }
        moving = true;
        clock = Math.min(gait.swingS() / 2, gait.swingS() - Gait.MIN_SWING_S) / gait.periodS();
        for (int group = 0; group < needsM.length; group++) {
            int before = 0;
            for (int other = 0; other < needsM.length; other++) {
                if (needsM[other] > needsM[group] || (needsM[other] == needsM[group] && other < group)) {
                    before++;
                }
            }
            nextTurns[group] = (double) before / needsM.length;
        }
    }

    private void takeTurn(int group) {
        for (int index = 0; index < feet.length; index++) {
            Foot foot = feet[index];
            if (foot.group() == group
                    && foot.state() != Foot.State.SWINGING
                    && needsM[group] >= SETTLED_NEED * rig.strideM()) {
                turns[index] = nextTurns[group];
                foot.lift(dueS(index));
            }
        }
        nextTurns[group]++;
    }

    private double dueS(int index) {
        return (turns[index] - clock) * gait.periodS() + gait.swingS();
    }

    private double measureNeeds() {
        Arrays.fill(needsM, 0);
        double mostM = 0;
        for (Foot foot : feet) {
            needsM[foot.group()] = Math.max(needsM[foot.group()], foot.needM(gait.periodS()));
            mostM = Math.max(mostM, needsM[foot.group()]);
        }
        return mostM;
    }

    private boolean areAllPlanted() {
        for (Foot foot : feet) {
            if (foot.state() != Foot.State.PLANTED) {
                return false;
            }
        }
        return true;
    }
}
