package org.stridelab.runtime.trial;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Recording;

/** What a recording's inputs give when they are run again. */
public record Replay(List<Frame> frames, List<TrialEvent> events) {
    public Replay {
        frames = List.copyOf(frames);
        events = List.copyOf(events);
    }

    /** Runs the recording's input channels and controls; its events and other channels are not looked at. */
    public static Replay of(Recording recording) {
        return of(recording, Plugins.builtIn());
    }

    /** The same with plug-ins. The trial's must be the very JAR that it was run with. */
    public static Replay of(Recording recording, Plugins installed) {
        Rerun rerun = new Rerun(recording.plan(), recording.opening(), installed);
        List<Frame> frames = new ArrayList<>();
        List<TrialEvent> events = new ArrayList<>();
        for (Chunk recorded : recording.chunks()) {
            Chunk again = rerun.run(recorded);
            frames.addAll(again.frames());
            events.addAll(again.events());
        }
        events.addAll(rerun.remainingEvents());
        return new Replay(frames, events);
    }
}
