package org.stridelab.runtime.trial;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.runtime.locomotion.Techniques;

/** What a recording's inputs give when they are run again. */
public record Replay(List<Frame> frames, List<TrialEvent> events) {
    public Replay {
        frames = List.copyOf(frames);
        events = List.copyOf(events);
    }

    /** Runs the recording's input channels and controls; its events and other channels are not looked at. */
    public static Replay of(Recording recording) {
        return of(recording, Techniques.builtIn());
    }

    /** The same with plug-ins. The trial's must be the very JAR that it was run with. */
    public static Replay of(Recording recording, Techniques techniques) {
        TrialOpening opening = recording.opening();
        if (opening.simulationVersion() != Simulation.VERSION) {
            throw new IllegalArgumentException("The trial was run by simulation version " + opening.simulationVersion()
                    + ", but this release has version " + Simulation.VERSION);
        }
        techniques.factsFor(opening.setup().settings()).forEach((name, sha256) -> {
            if (!sha256.equals(opening.equipment().get(name))) {
                throw new IllegalArgumentException("The trial was run with another JAR as " + name
                        + ", whose SHA-256 is " + opening.equipment().get(name));
            }
        });
        Simulation simulation = new Simulation(recording.plan().course(opening.setup()), opening.setup(), techniques);
        Deque<Control> controls = new ArrayDeque<>(recording.controls());
        Iterator<Frame> recorded = recording.frames().iterator();
        List<Frame> frames = new ArrayList<>();
        while (simulation.outcome().isEmpty()) {
            if (!controls.isEmpty() && controls.getFirst().tick() == simulation.nextTick()) {
                simulation.apply(controls.removeFirst());
            } else if (recorded.hasNext()) {
                frames.add(simulation.step(simulation.inputOf(recorded.next())));
            } else {
                break;
            }
        }
        return new Replay(frames, simulation.drainEvents());
    }
}
