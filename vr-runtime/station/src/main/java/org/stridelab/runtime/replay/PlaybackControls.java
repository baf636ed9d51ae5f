package org.stridelab.runtime.replay;

import java.util.List;

/** Where a replay stands, whether it runs, and how fast. */
public final class PlaybackControls {
    static final List<Double> RATES = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0);

    private final double lengthS;
    private double timeS;
    private int rate = RATES.indexOf(1.0);
    private boolean playing = true;
    private boolean sought = true;

    PlaybackControls(double lengthS) {
        this.lengthS = lengthS;
    }

    /** At the end, it starts again. */
    public void togglePause() {
        playing = !playing;
        if (playing && timeS >= lengthS) {
            seek(0);
        }
    }

    public void pause() {
        playing = false;
    }

    public void seek(double wantedS) {
        double before = timeS;
        timeS = Math.max(0, Math.min(lengthS, wantedS));
        sought |= timeS != before;
    }

    /** By a number of steps, each of which about doubles it. */
    public void changeRate(int steps) {
        rate = Math.max(0, Math.min(RATES.size() - 1, rate + steps));
    }

    public double timeS() {
        return timeS;
    }

    public double lengthS() {
        return lengthS;
    }

    public double rate() {
        return RATES.get(rate);
    }

    public boolean isPlaying() {
        return playing;
    }

    void pass(double elapsedS) {
        timeS = Math.min(lengthS, timeS + (playing ? elapsedS * rate() : 0));
        playing &= timeS < lengthS;
    }

    /** Whether the time has leapt since this was last asked. */
    boolean takeLeap() {
        boolean leapt = sought;
        sought = false;
        return leapt;
    }
}
