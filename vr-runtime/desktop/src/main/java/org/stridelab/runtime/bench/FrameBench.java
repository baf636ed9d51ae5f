package org.stridelab.runtime.bench;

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

    private final Display display;
    private final Course course = CourseFile.builtIn("parkour");

    private final RunView view;
    private final HandsView hands = new HandsView();
    private final Tracking tracking = new Tracking();
    private final Scene scene = new Scene();
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final List<Cost> costs = new ArrayList<>();

    private FrameBench(Display display, Settings settings) {
        view = new RunView(course, Scenery.of(course), settings, new PanelPainter(Java2dTypeface.open(), Phrases.builtIn()));
        this.display = display;
    }

    public static List<Cost> run(Display display) throws InterruptedException {
        return run(display, Catalogue.builtIn().defaults());
    }

    public static List<Cost> run(Display display, Settings settings) throws InterruptedException {
        FrameBench bench = new FrameBench(display, settings);
        TrialSetup setup = TrialSetup.of(settings, bench.course.sha256(), 1);
        new SimulatedParticipant(1, Double.POSITIVE_INFINITY)
                .runTrial(
                        new Step.Trial(1, 0, "", Map.of(), true, 1, bench.course.name(), setup, null),
                        new LiveTrial(new Simulation(bench.course, setup), stretch -> {}, bench::drawIfDue));
        return List.copyOf(bench.costs);
    }

    private void drawIfDue(LiveTrial trial) {
        if (trial.rig().ticks() < costs.size() * TICKS_A_FRAME) {
            return;
        }
        long bytes = threads.getCurrentThreadAllocatedBytes();
        long nanos = System.nanoTime();
        display.beginFrame(tracking);
        scene.clear();
        scene.add(Scene.Layer.SKY, Props.HORIZON, Colours.UNTINTED);
        view.draw(trial, tracking, 0, scene);
        hands.draw(tracking, scene, Scene.Layer.SOLID);
        display.endFrame(scene);
        long garbage = threads.getCurrentThreadAllocatedBytes() - bytes;
        costs.add(new Cost(display.drawCalls(), garbage, (System.nanoTime() - nanos) / 1e6));
        display.trouble().ifPresent(trouble -> {
            throw new IllegalStateException(trouble);
        });
    }
}
