package org.stridelab.launcher.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.body.Locomotion;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.TickSampler;
import org.stridelab.runtime.physics.FlatGround;
import org.stridelab.runtime.trial.Plugins;

/**
 * Arm swing's response to recorded motion, one row for each tick.
 *
 * @param pauses how many gaps in the recording were long enough to count as a pause
 * @param notes what was passed over or interpreted
 */
public record Trace(List<Row> rows, double distanceM, int pauses, List<String> notes) {
    static final String OTHER_UNIT =
            "if the time is not in seconds, say so with --column time_ms=HEADING, time_us or time_ns";

    /** Which of several rows with one time counts. */
    public enum Repeated {
        FIRST,
        LAST
    }

    /** What a file does not say by itself. The columns are its headings, by Stridelab's names for them. */
    public record Layout(Map<String, String> columns, Optional<Repeated> repeated) {}

    public static final int MAX_BYTES = 32 << 20;

    private static final int MAX_TICKS = 2 * 3600 * Ticks.PER_SECOND;

    public record Row(double timeS, double swingPower, double gait, double speedMps) {}

    /** Motion at any rate is sampled at the simulation's ticks, as a headset's is. */
    public static Trace of(String source, byte[] motion, Layout layout, Settings settings) {
        if (!settings.choice(Catalogue.TECHNIQUE).equals("arm-swing")) {
            throw new BadInputException(
                    Catalogue.TECHNIQUE, "must be arm-swing, since recorded motion has no sticks or grips");
        }
        MotionFile file = new MotionFile(source, motion, layout);

        Locomotion locomotion = Plugins.builtIn().locomotion(settings, new FlatGround());
        TickSampler sampler = new TickSampler();
        List<Row> rows = new ArrayList<>();
        double firstS = file.timeS(0);
        double lastS = firstS;
        int pauses = 0;
        for (int row = 0; row < file.rows(); row++) {
            double timeS = file.timeS(row);
            if (timeS - lastS > settings.number("trial.stallPauseS")) {
                pauses++;
                sampler.restart();
                locomotion.reanchor();
            }
            lastS = timeS;
            sampler.offer(Math.round((lastS - firstS) * 1e9), file.sample(row));
            runTicks(sampler, locomotion, firstS, rows);
            if (rows.size() > MAX_TICKS) {
                throw new BadInputException(source, "the motion is longer than the limit of two hours");
            }
        }
        if (pauses > 0 && pauses >= file.rows() / 2) {
            throw new BadInputException(source, "most rows are further apart than trial.stallPauseS; " + OTHER_UNIT);
        }
        return new Trace(
                rows, rows.stream().mapToDouble(Row::speedMps).sum() * Ticks.SECONDS_EACH, pauses, file.notes());
    }

    private static void runTicks(TickSampler sampler, Locomotion locomotion, double firstS, List<Row> rows) {
        while (true) {
            double timeS = firstS + sampler.nextTickNanos() / 1e9;
            InputFrame input = sampler.borrow();
            if (input == null) {
                return;
            }
            locomotion.followHead(input);
            locomotion.travel(input);
            int[] values = new int[Channel.COUNT + 2];
            locomotion.write(values, true);
            Frame frame = new Frame(values);
            rows.add(new Row(
                    timeS,
                    Frame.quantity(frame.stored(Channel.COUNT)),
                    Frame.quantity(frame.stored(Channel.COUNT + 1)),
                    frame.get(Channel.SPEED_MPS)));
        }
    }
}
