package org.stridelab.launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.bench.FrameBench;
import org.stridelab.runtime.bench.HeightBench;
import org.stridelab.runtime.desktop.Desktop;
import org.stridelab.runtime.display.Display;
import org.stridelab.runtime.graphics.WindowOptions;
import org.stridelab.runtime.openxr.Headset;
import org.stridelab.runtime.openxr.HeadsetOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bench",
        description = "Measures what gamepad hands, and drawing a simulated lap of the parkour, cost on this computer.")
final class BenchCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--headset",
            description = "Draws both eyes through OpenXR, and not a window. Do not wear the headset: the view jumps.")
    private boolean headset;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting for the lap, such as pacer.enabled=true.")
    private List<String> assignments = new ArrayList<>();

    BenchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Catalogue.builtIn().resolve("--set", assignments);
        WindowOptions options = new WindowOptions(640, 360, 4, !headset, terminal.defaultData("screenshots"));
        try (Display display = headset
                ? Headset.open(options, HeadsetOptions.USUAL, terminal::say)
                : Desktop.open(options, terminal::say)) {
            List<FrameBench.Cost> costs = FrameBench.run(display, settings);
            terminal.result(costs.size() + " frames of " + display.facts().get(Facts.EYE_PIXELS) + " pixels on "
                    + display.facts().get(Facts.GRAPHICS));
            terminal.result(String.format(Locale.ROOT, "%-32s %9s %9s %9s", "", "median", "95 %", "most"));
            report("Draw calls for one view", costs, FrameBench.Cost::drawCalls);
            report("Garbage in a frame, bytes", costs, FrameBench.Cost::garbageBytes);
            report("A frame with its wait, ms", costs, FrameBench.Cost::milliseconds);
        }
        HeightBench.Cost height = HeightBench.run();
        terminal.result("A gamepad hand's height among " + HeightBench.THINGS + " things: "
                + Decimals.format(height.microseconds(), 2) + " microseconds and "
                + Decimals.format(height.garbageBytes(), 2) + " bytes a tick");
        return 0;
    }

    private void report(String what, List<FrameBench.Cost> costs, ToDoubleFunction<FrameBench.Cost> figure)
            throws IOException {
        double[] sorted = costs.stream().mapToDouble(figure).sorted().toArray();
        terminal.result(String.format(
                Locale.ROOT,
                "%-32s %9s %9s %9s",
                what,
                Decimals.format(sorted[sorted.length / 2], 1),
                Decimals.format(sorted[sorted.length * 95 / 100], 1),
                Decimals.format(sorted[sorted.length - 1], 1)));
    }
}
