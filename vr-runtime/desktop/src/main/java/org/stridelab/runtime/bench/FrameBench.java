package org.stridelab.runtime.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.display.Display;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.java2d.Java2dTypeface;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scenery.Scenery;
import org.stridelab.runtime.view.HandsView;
import org.stridelab.runtime.view.RunView;

/** Draws a simulated lap of the parkour, and measures all that a frame does apart from the simulation's ticks. */
public final class FrameBench {
    /** One frame's cost. The draw calls are those of one view. */
    public record Cost(int drawCalls, long garbageBytes, double milliseconds) {}

    private static final int TICKS_A_FRAME = 20;
    private static final int FRAMES_A_SCENE = 130;

    private @Nullable RunView view;
    private final HandsView hands = new HandsView();
    private final Tracking tracking = new Tracking();

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Settings settings;
    private int frames;

    private FrameBench(Settings settings) {
        this.settings = settings;
    }

    public static List<Cost> run(Display display, Settings settings) throws InterruptedException {
        FrameBench bench = new FrameBench(settings);
        Scene scene = new Scene();
        List<Cost> costs = new ArrayList<>();
        bench.runLap(() -> costs.add(bench.show(scene, display)));
        return costs;
    }

    /** What the participant sees about twice a minute. */
    public static List<Scene> scenes(Settings settings) throws InterruptedException {
        FrameBench bench = new FrameBench(settings);
        List<Scene> scenes = new ArrayList<>();
        bench.runLap(() -> {
            Scene scene = new Scene();
            bench.tracking.begin(Math.round(1e9 * Ticks.seconds((bench.frames - 1.0) * TICKS_A_FRAME)), 0, null);
            bench.fill(scene);
            if (bench.frames % FRAMES_A_SCENE == 10) {
                scenes.add(scene);
            }
        });
        return scenes;
    }

    private void runLap(Runnable frame) throws InterruptedException {
        SimulatedLap.run(settings, 1, trial -> {
            view = new RunView(
                    trial,
                    Scenery.of(trial.view().world()),
                    new PanelPainter(Java2dTypeface.open(), Phrases.builtIn()),
                    Rigs.builtIn());
            return (sample, nanos) -> {
                if (trial.rig().ticks() >= frames * TICKS_A_FRAME) {
                    frames++;
                    frame.run();
                }
                trial.offer(nanos, sample);
            };
        });
    }

    private Cost show(Scene scene, Display display) {
        long bytes = threads.getCurrentThreadAllocatedBytes();
        long nanos = System.nanoTime();
        display.beginFrame(tracking);
        fill(scene);
        display.endFrame(scene);
        long garbage = threads.getCurrentThreadAllocatedBytes() - bytes;
        double milliseconds = (System.nanoTime() - nanos) / 1e6;
        display.trouble().ifPresent(trouble -> {
            throw new IllegalStateException(trouble);
        });
        return new Cost(display.drawCalls(), garbage, milliseconds);
    }

    private void fill(Scene scene) {
        scene.clear();

        Objects.requireNonNull(view).draw(tracking, 0, scene);
        hands.draw(tracking, scene, Scene.Layer.SOLID);
    }
}
