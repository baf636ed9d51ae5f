package org.stridelab.runtime.trace;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.TickSampler;
import org.stridelab.runtime.locomotion.Locomotion;
import org.stridelab.runtime.physics.FlatGround;

/**
 * Arm swing's response to recorded motion, one row for each tick.
 *
 * @param pauses how many gaps in the recording were long enough to count as a pause
 */
public record Trace(List<Row> rows, double distanceM, int pauses) {
    public static final int MOST_BYTES = 32 << 20;

    private static final int MOST_TICKS = 2 * 3600 * Ticks.PER_SECOND;

    public record Row(double timeS, double swingPower, double gait, double speedMps) {}

    public Trace {
        rows = List.copyOf(rows);
    }

    /** Motion at any rate is sampled at the simulation's ticks, as a headset's is. */
    public static Trace of(String source, byte[] motion, Settings settings) {
        if (!settings.choice(Catalogue.TECHNIQUE).equals("arm-swing")) {
            throw new BadInputException(
                    Catalogue.TECHNIQUE, "must be arm-swing, since recorded motion has no sticks or grips");
        }
        List<MotionFile.Row> recorded = MotionFile.read(source, motion, MOST_BYTES);
        Locomotion locomotion = new Locomotion(settings, new FlatGround());
        TickSampler sampler = new TickSampler();
        List<Row> rows = new ArrayList<>();
        double firstS = recorded.get(0).timeS();
        double lastS = firstS;
        int pauses = 0;
        for (MotionFile.Row row : recorded) {
            if (row.timeS() - lastS > settings.number("trial.stallPauseS")) {
                pauses++;
                sampler.restart();
                locomotion.reanchor();
            }
            lastS = row.timeS();
            sampler.offer(Math.round((lastS - firstS) * 1e9), row.sample());
            runTicks(sampler, locomotion, firstS, rows);
            if (rows.size() > MOST_TICKS) {
                throw new BadInputException(source, "the motion is longer than the limit of two hours");
            }
        }
        if (pauses > 0 && pauses >= recorded.size() / 2) {
            throw new BadInputException(
                    source, "most rows are further apart than trial.stallPauseS; is time_s in seconds?");
        }
        return new Trace(rows, rows.stream().mapToDouble(Row::speedMps).sum() * Ticks.SECONDS_EACH, pauses);
    }

    private static void runTicks(TickSampler sampler, Locomotion locomotion, double firstS, List<Row> rows) {
        while (true) {
            double timeS = firstS + sampler.nextTickNanos() / 1e9;
            InputFrame input = sampler.poll();
            if (input == null) {
                return;
            }
            locomotion.step(input);
            Frame frame = locomotion.frame(input);
            rows.add(new Row(
                    timeS,
                    Frame.quantity(frame.stored(Channel.COUNT)),
                    Frame.quantity(frame.stored(Channel.COUNT + 1)),
                    frame.get(Channel.SPEED_MPS)));
        }
    }
}
