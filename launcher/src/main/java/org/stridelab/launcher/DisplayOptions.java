package org.stridelab.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.stridelab.protocols.disk.UserFiles;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.desktop.Desktop;
import org.stridelab.runtime.display.Controllers;
import org.stridelab.runtime.display.Display;
import org.stridelab.runtime.guide.Guide;
import org.stridelab.runtime.java2d.Java2dTypeface;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.openal.OpenAlSpeaker;
import org.stridelab.runtime.openxr.Headset;
import org.stridelab.runtime.openxr.HeadsetOptions;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.trial.CannotRunException;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.window.WindowOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that show a participant something. */
final class DisplayOptions {
    /** What is done with an open display. */
    interface Use {
        void with(Guide guide) throws IOException, InterruptedException;
    }

    private static final long MAX_TIDYING_S = 30;

    @Option(names = "--desktop", description = "Uses a window, the keyboard and the mouse in place of a headset.")
    private boolean desktop;

    @Mixin
    private WindowOption window = new WindowOption();

    @Option(names = "--no-mirror", description = "Shows no window beside the headset.")
    private boolean noMirror;

    @Option(
            names = "--local-space",
            description = "Does without the headset's floor level, and asks each participant's height.")
    private boolean localSpace;

    @Option(names = "--ignore-presence", description = "Does without the sensor that says whether the headset is worn.")
    private boolean ignorePresence;

    @Option(
            names = "--resolution",
            paramLabel = "PERCENT",
            description = "Of the width and height that the headset asks for, from 50 to 100. Default: 100.")
    private int resolution = 100;

    @Option(
            names = "--wording",
            paramLabel = "FILE",
            description = "Replaces phrases on the panels, as with a translation.")
    private Optional<Path> wording = Optional.empty();

    @Mixin
    private PluginOption plugins = new PluginOption();

    /** Refuses bad options, before anything is opened. */
    Opening check(Terminal terminal) {
        WindowOptions options = window.check(!noMirror, terminal);
        if (resolution < 50 || resolution > 100) {
            throw new BadInputException("--resolution", "must be from 50 to 100, not " + resolution);
        }
        if (desktop && (noMirror || localSpace || ignorePresence || resolution != 100)) {
            throw new BadInputException(
                    noMirror
                            ? "--no-mirror"
                            : localSpace ? "--local-space" : ignorePresence ? "--ignore-presence" : "--resolution",
                    "is for a headset, and cannot go with --desktop");
        }
        return new Opening(options, terminal);
    }

    /** For a station that shows nothing. */
    Plugins withoutDisplay(Terminal terminal) {
        if (desktop) {
            throw new BadInputException("--desktop", "cannot go with --simulated, which needs no display");
        }
        return plugins.load(terminal);
    }

    final class Opening {
        private final Terminal terminal;
        private final WindowOptions window;
        private final Phrases phrases;
        private final Plugins installed;
        private final Rigs rigs;

        private Opening(WindowOptions window, Terminal terminal) {
            this.terminal = terminal;
            this.window = window;
            phrases = wording.map(file -> Phrases.read(
                            file.toString(), UserFiles.text(file, Phrases.MAX_BYTES), plugins.catalogue(terminal)))
                    .orElseGet(Phrases::builtIn);
            installed = plugins.load(terminal);
            rigs = plugins.rigs(terminal);
        }

        Catalogue catalogue() {
            return installed.catalogue();
        }

        /** Refuses a trial that needs what is not here. */
        void require(String source, World world, TrialSetup setup) {
            try {
                rigs.require(
                        installed.catalogue(),
                        installed.requireRunnable(world, setup).settings());
            } catch (IllegalStateException | CannotRunException e) {
                throw new BadInputException(source, String.valueOf(e.getMessage()));
            }
        }

        /** Opens the display for as long as it is used. Ctrl-C quits the guide, and waits until that use has ended. */
        void use(Use use) throws IOException, InterruptedException {
            Semaphore used = new Semaphore(0);
            try (Display display = desktop
                            ? Desktop.open(window, terminal::say)
                            : Headset.open(
                                    window, new HeadsetOptions(localSpace, ignorePresence, resolution), terminal::say);
                    OpenAlSpeaker speaker = OpenAlSpeaker.open()) {
                if (speaker.name().isEmpty()) {
                    terminal.say("There is no sound output, so it will be silent.");
                }
                warnOfPhrasesLeftOut();
                Guide guide =
                        new Guide(display, speaker, Java2dTypeface.open(), phrases, installed, rigs, terminal::say);
                Runtime.getRuntime().addShutdownHook(new Thread(() -> quit(guide, used), "tidy-up"));
                use.with(guide);
            } finally {
                used.release();
            }
        }

        private void warnOfPhrasesLeftOut() {
            List<String> leftOut = Stream.of(Controllers.values())
                    .filter(kind -> kind != Controllers.GAMEPAD && desktop == (kind == Controllers.DESKTOP))
                    .flatMap(kind -> phrases.leftOutFor(kind).stream())
                    .toList();
            if (!leftOut.isEmpty()) {
                terminal.say("The wording file lacks these forms of its phrases, so they stay in English: "
                        + String.join(", ", leftOut) + ".");
            }
        }

        private void quit(Guide guide, Semaphore used) {
            guide.quit();
            try {
                if (!used.tryAcquire(MAX_TIDYING_S, TimeUnit.SECONDS)) {
                    terminal.say("The display does not answer. What was recorded is kept.");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
