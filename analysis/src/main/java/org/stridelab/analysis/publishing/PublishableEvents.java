package org.stridelab.analysis.publishing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.TrialEvent;

/** The words that a published event may have: Stridelab's own. A plug-in or a station can put any text into one. */
final class PublishableEvents {
    private static final Set<String> TYPES = words("""
            trial-begin stage-start stage-end stage-abandoned trial-end coin jump respawn teleport snap-turn climb technique
            collision docking-zone docking-start grab release docking-done tracking-lost tracking-regained calibration
            recentre pause resume stop late-frames""");

    private static final Set<String> CAUSES = words("""
            complete timed-out stopped interrupted fall button head left right kerb wall closed-banner
            participant experimenter headset-removed focus-lost tracking-lost gamepad-unplugged sickness-rating stall countdown
            runtime-lost station-failed sickness repeated skipped station-closed plug-in-failed too-many-events""");

    private static final Set<String> VALUES = words("""
            stages coins_available distance_m path_deviation_m pacer_distance_m pacer_lead_m coin along_m angle_deg docking
            rotation_deg position_error_m angle_error_deg course_error_m paused_s eye_height_m count""");

    private PublishableEvents() {}

    static Optional<TrialEvent> of(TrialEvent event) {
        if (!TYPES.contains(event.type())) {
            return Optional.empty();
        }
        Map<String, Double> values = new HashMap<>(event.values());
        values.keySet().retainAll(VALUES);
        String cause = CAUSES.contains(event.cause()) ? event.cause() : "";
        return Optional.of(new TrialEvent(
                event.tick(),
                event.timeS(),
                event.type(),
                event.stage(),
                event.x(),
                event.y(),
                event.z(),
                cause,
                values));
    }

    /** Of the controls, only the pauses' lengths, by which frames are timed. */
    static List<Control> resumes(Chunk chunk) {
        return chunk.controls().stream()
                .filter(control -> control.kind() == Control.Kind.RESUME)
                .map(control -> new Control(control.tick(), control.kind(), control.value(), ""))
                .toList();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
