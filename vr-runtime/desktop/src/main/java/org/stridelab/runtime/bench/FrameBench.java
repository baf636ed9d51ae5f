package org.stridelab.runtime.bench;

import org.stridelab.protocols.recording.Ticks;
import java.util.function.Consumer;

import org.stridelab.runtime.java2d.Java2dTypeface;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.display.Display;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Typeface;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scenery.Props;
import org.stridelab.runtime.scenery.Scenery;
import org.stridelab.runtime.simulated.SimulatedParticipant;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Simulation;
import org.stridelab.runtime.view.HandsView;
import org.stridelab.runtime.view.RunView;

/** Draws a simulated lap of the parkour, and measures all that a frame does apart from the simulation's ticks. */
public final class FrameBench {
    /** One frame's cost. The draw calls are those of one view. */
    public record Cost(int drawCalls, long garbageBytes, double milliseconds) {}

    private static final int TICKS_A_FRAME = 20;
    private static final int FRAMES_A_SCENE = 130;

    
    private final Course course = CourseFile.builtIn("parkour");

    private final RunView view;
    private final HandsView hands = new HandsView();
    private final Tracking tracking = new Tracking();
    
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Settings settings;
    private int frames;

    private FrameBench(Settings settings) {
        view = new RunView(course, Scenery.of(course), settings, new PanelPainter(Java2dTypeface.open(), Phrases.builtIn()));
        this.settings = settings;
    }

    public static List<Cost> run(Display display, Settings settings) throws InterruptedException {
        FrameBench bench = new FrameBench(settings);
        Scene scene = new Scene();
        List<Cost> costs = new ArrayList<>();
        bench.runLap(trial -> costs.add(bench.show(trial, scene, display)));
        return costs;
    }

    /** What the participant sees about twice a minute. */
    public static List<Scene> scenes(Settings settings) throws InterruptedException {
        FrameBench bench = new FrameBench(settings);
        List<Scene> scenes = new ArrayList<>();
        bench.runLap(trial -> {
            Scene scene = new Scene();
            bench.tracking.begin(Math.round(1e9 * Ticks.seconds(trial.rig().ticks())), 0, null);
            bench.fill(trial, scene);
            if (bench.frames % FRAMES_A_SCENE == 10) {
                scenes.add(scene);
            }
        });
        return scenes;
    }

    private void runLap(Consumer<LiveTrial> frame) throws InterruptedException {
        TrialSetup setup = TrialSetup.of(settings, course.sha256(), 1);
        new SimulatedParticipant(1, Double.POSITIVE_INFINITY)
                .runTrial(
                        new Step.Trial(1, 0, "", Map.of(), true, 1, course.name(), setup, null),
                        new LiveTrial(new Simulation(course, setup), stretch -> {}, trial -> {
                            if (trial.rig().ticks() >= frames * TICKS_A_FRAME) {
                                frames++;
                                frame.accept(trial);
                            }
                        }));
    }

    private Cost show(LiveTrial trial, Scene scene, Display display) {
        long bytes = threads.getCurrentThreadAllocatedBytes();
        long nanos = System.nanoTime();
        display.beginFrame(tracking);
        fill(trial, scene);
        display.endFrame(scene);
        long garbage = threads.getCurrentThreadAllocatedBytes() - bytes;
        double milliseconds = (System.nanoTime() - nanos) / 1e6;
        display.trouble().ifPresent(trouble -> {
            throw new IllegalStateException(trouble);
        });
        return new Cost(display.drawCalls(), garbage, milliseconds);
    }

    private void fill(LiveTrial trial, Scene scene) {
        scene.clear();
        scene.add(Scene.Layer.SKY, Props.HORIZON, Colours.UNTINTED);
        view.draw(trial, tracking, 0, scene);
        hands.draw(tracking, scene, Scene.Layer.SOLID);
    }
}
