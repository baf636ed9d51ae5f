package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.analysis.cohort.Lap;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.measures.Pose;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.world.Point;

/** The head's way through the world, in lines that break at each respawn. */
final class RouteTracer {
    private static final double MIN_STEP_M = 0.25;

    private final Set<Integer> respawnTicks;
    private final List<List<Point>> lines = new ArrayList<>();
    private List<Point> line = new ArrayList<>();

    private RouteTracer(Lap lap) {
        respawnTicks =
                lap.respawns().places().stream().map(TrialSummary.Place::tick).collect(Collectors.toSet());
        lines.add(line);
    }

    static List<List<Point>> trace(CohortData data, Lap lap) {
        RouteTracer tracer = new RouteTracer(lap);
        data.forEachChunk(lap.attempt(), tracer::add);
        return tracer.lines.stream().filter(line -> line.size() > 1).toList();
    }

    private void add(Chunk chunk) {
        int tick = chunk.firstTick();
        for (Frame frame : chunk.frames()) {
            if (respawnTicks.contains(tick++)) {
                line = new ArrayList<>();
                lines.add(line);
            }
            if (frame.get(Channel.HEAD_TRACKED) == 1) {
                Pose head = Pose.inWorld(frame, Channel.HEAD_X_M);
                Point place = new Point(head.x(), head.z());
                Point last = line.isEmpty() ? null : line.get(line.size() - 1);
                if (last == null || Math.hypot(place.x() - last.x(), place.z() - last.z()) >= MIN_STEP_M) {
                    line.add(place);
                }
            }
        }
    }
}
