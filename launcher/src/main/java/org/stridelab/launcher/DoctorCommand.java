package org.stridelab.launcher;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.disk.PluginFolder;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.bench.FrameBench;
import org.stridelab.runtime.client.WrongServer;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.java2d.Java2dTypeface;
import org.stridelab.runtime.openal.OpenAlSpeaker;
import org.stridelab.runtime.openxr.CppLibrary;
import org.stridelab.runtime.openxr.Headset;
import org.stridelab.runtime.openxr.HeadsetOptions;
import org.stridelab.runtime.panels.Typeface;
import org.stridelab.runtime.plugins.PluginLoader;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.window.Gamepad;
import org.stridelab.runtime.window.OffScreen;
import org.stridelab.runtime.window.OffScreen.Views;
import org.stridelab.runtime.window.Window;
import org.stridelab.runtime.window.WindowOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = {
            "Checks whether this computer can run a station, and says what is missing.",
            "It opens the headset for a few seconds, so end any station first."
        })
final class DoctorCommand extends PluginCommand {
    private static final long WATCHING_NANOS = 3_000_000_000L;
    private static final long PUTTING_ON_NANOS = 20_000_000_000L;
    private static final long MIN_FREE_BYTES = 1_000_000_000;

    @Option(names = "--desktop", description = "Checks for desktop mode only.")
    private boolean desktop;

    @Option(names = "--server", paramLabel = "URL", description = "Also checks that this server can be reached.")
    private Optional<String> server = Optional.empty();

    private int missing;
    private boolean noted;
    private Views views = Views.HEADSET;
    private double rateHz = 90;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<URI> address = server.isPresent() ? Optional.of(ServerAddress.parse(server.get())) : Optional.empty();
        WindowOptions hidden = new WindowOptions(320, 180, 4, false, terminal.defaultData("screenshots"));
        Optional<String> crashes = desktop ? Optional.empty() : CppLibrary.fault();
        if (crashes.isPresent()) {
            lack("Java", crashes.get());
        } else {
            ok(
                    "Java",
                    Runtime.version() + " on " + System.getProperty("os.name") + ", " + System.getProperty("os.arch"));
        }
        checkFolder(terminal.defaultData("station"));
        checkPlugins();
        checkText();
        checkSound();
        if (checkGraphics(hidden) && !desktop && crashes.isEmpty()) {
            checkHeadset(hidden);
        }
        checkSpeed();
        if (address.isPresent()) {
            checkServer(address.get());
        }
        String purpose = desktop ? "desktop mode" : "a headset session";
        terminal.result(
                missing > 0
                        ? "This computer is not ready for " + purpose + "."
                        : "Nothing is missing for " + purpose + (noted ? ", but read the notes." : "."));
        return missing > 0 ? Stridelab.FAILED : 0;
    }

    private void checkFolder(Path folder) throws IOException {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        long free = existing.toFile().getUsableSpace();
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            lack("Data", existing + " is not a folder that you may write to. Give the station another with --data.");
        } else if (free < MIN_FREE_BYTES) {
            note(
                    "Data",
                    "Only " + free / 1_000_000 + " MB are free for " + folder
                            + ". A session halts when the disk is full.");
        } else {
            ok("Data", free / 1_000_000_000 + " GB are free for " + folder);
        }
    }

    private void checkPlugins() throws IOException {
        Path folder = pluginFolder();
        try {
            rigs();
            for (Map.Entry<String, String> plugin :
                    PluginLoader.load(PluginFolder.read(folder)).facts().entrySet()) {
                ok("Plug-in", plugin.getKey().substring(Facts.plugin("").length()) + ", SHA-256 " + plugin.getValue());
            }
        } catch (BadInputException e) {
            lack("Plug-in", e.getMessage());
        }
    }

    /** Few studies need one, so nothing is said where there is none. */
    private void checkGamepad(Gamepad gamepad) throws IOException {
        String name = gamepad.poll();
        Optional<String> unknown = gamepad.unknownJoystick();
        if (name != null) {
            ok("Gamepad", name);
        } else if (unknown.isPresent()) {
            note(
                    "Gamepad",
                    "The layout of " + unknown.get()
                            + " is not known. To use it for gamepad hands, give its mapping in SDL_GAMECONTROLLERCONFIG.");
        }
    }

    private void checkText() throws IOException {
        try {
            Typeface typeface = Java2dTypeface.open();
            Map<String, String> samples = new TreeMap<>(Map.of(
                    "Arabic",
                    "ع",
                    "Chinese",
                    "汉",
                    "Devanagari",
                    "क",
                    "Hebrew",
                    "א",
                    "Japanese",
                    "あ",
                    "Korean",
                    "한",
                    "Thai",
                    "ก"));
            samples.values().removeIf(letter -> typeface.lacks(letter).length > 0);
            List<String> scripts = new ArrayList<>(List.of("Latin", "Greek", "Cyrillic"));
            scripts.addAll(samples.keySet());
            ok("Fonts", String.join(", ", scripts));
        } catch (SetupException e) {
            lack("Fonts", e.getMessage());
        }
    }

    private void checkSound() throws IOException {
        try (OpenAlSpeaker speaker = OpenAlSpeaker.open()) {
            if (speaker.name().isPresent()) {
                ok("Sound", speaker.name().get());
            } else {
                note("Sound", "There is no output, so trials will be silent. Make the headset the default output.");
            }
        }
    }

    private boolean checkGraphics(WindowOptions options) throws IOException {
        try (Window window = Window.open("Stridelab", options, terminal::say)) {
            String found = "OpenGL " + window.openGlVersion() / 10.0 + " on " + window.graphicsCard();
            if (found.matches("(?i).*(llvmpipe|softpipe|software|basic render).*")) {
                note("Graphics", found + ". That draws without a graphics card, and is too slow for participants.");
            } else {
                ok("Graphics", found);
            }
            if (desktop) {
                views = new Views(1, 1280, 720, views.samples());
                rateHz = window.refreshRateHz();
            }
            checkGamepad(window.gamepad());
            return true;
        } catch (SetupException e) {
            lack("Graphics", e.getMessage());
            return false;
        }
    }

    private void checkHeadset(WindowOptions options) throws IOException {
        try (Headset headset = Headset.open(options, HeadsetOptions.USUAL, notice -> {})) {
            Tracking tracking = new Tracking();
            Scene sky = new Scene();
            terminal.say("Put the headset on and hold up both controllers. You should see a blue sky.");
            long end = System.nanoTime() + PUTTING_ON_NANOS;
            while (System.nanoTime() - end < 0 && headset.trouble().isEmpty()) {
                headset.beginFrame(tracking);
                headset.endFrame(sky);
                if (tracking.absence() == null && headset.drawCalls() > 0) {
                    end = Math.min(end, System.nanoTime() + WATCHING_NANOS);
                }
            }
            if (headset.trouble().isPresent()) {
                lack("Headset", headset.trouble().get());
            } else {
                describe(headset, tracking);
            }
        } catch (SetupException e) {
            lack("Headset", e.getMessage());
        }
    }

    private void describe(Headset headset, Tracking tracking) throws IOException {
        Map<String, String> facts = headset.facts();
        String[] pixels = Objects.requireNonNull(facts.get(Facts.EYE_PIXELS)).split("x", -1);
        views = new Views(2, Integer.parseInt(pixels[0]), Integer.parseInt(pixels[1]), views.samples());
        rateHz = Double.parseDouble(facts.getOrDefault(Facts.REFRESH_RATE_HZ, String.valueOf(rateHz)));
        ok("Runtime", facts.get(Facts.RUNTIME));
        ok(
                "Headset",
                facts.get(Facts.HEADSET) + ", " + facts.get(Facts.EYE_PIXELS) + " pixels for each eye"
                        + (facts.containsKey(Facts.REFRESH_RATE_HZ)
                                ? ", " + facts.get(Facts.REFRESH_RATE_HZ) + " Hz"
                                : ""));
        long tracked =
                Device.HANDS.stream().filter(tracking.sample()::isTracked).count();
        if (headset.drawCalls() == 0 || tracking.absence() != null) {
            lack(
                    "Picture",
                    "Drawing, the floor and the controllers could not be checked. Wear the headset with its menu closed, and run this again.");
            return;
        }
        if (headset.knowsFloor()) {
            ok("Floor", "The runtime knows it");
        } else {
            note("Floor", "The runtime does not know it, so participants are asked their height. Run its room set-up.");
        }
        if (tracked < 2) {
            note(
                    "Controllers",
                    (tracked == 0 ? "None" : "Only one")
                            + " is tracked. Switch both on, and hold them in front of the headset.");
        } else {
            ok("Controllers", "Both are tracked (" + facts.getOrDefault(Facts.CONTROLLERS, "of an unknown kind") + ")");
        }
        if (!headset.refusedControllers().isEmpty()) {
            note(
                    "Controllers",
                    "This runtime takes no bindings for: " + String.join(", ", headset.refusedControllers()) + ".");
        }
    }

    /** For the display that was found, or else for a usual headset. */
    private void checkSpeed() throws IOException, InterruptedException {
        try (OffScreen card = OffScreen.open()) {
            List<Scene> lap = FrameBench.scenes(Catalogue.builtIn().defaults());
            DrawingAdvice advice = DrawingAdvice.find(
                    views, rateHz, tried -> card.frameMs(lap, tried).getMax());
            if (advice.defaultsDo()) {
                ok("Speed", advice.text());
            } else {
                note("Speed", advice.text());
            }
        } catch (SetupException e) {
            note("Speed", "The card was not timed. " + e.getMessage());
        }
    }

    private void checkServer(URI address) throws IOException, InterruptedException {
        int status;
        try {
            status = ServerAddress.health(address, TrustedServers.of(terminal), Duration.ofSeconds(5));
        } catch (WrongServer e) {
            if (e.key().isPresent()) {
                ok("Server", address + " answers. A station learns its key when it is paired");
            } else {
                lack("Server", e.getMessage());
            }
            return;
        } catch (IOException e) {
            lack(
                    "Server",
                    address
                            + " does not answer. Is it running, with --host if it is on another computer, and does the firewall let it through?");
            return;
        }
        if (status == 200) {
            ok("Server", address + " answers");
        } else {
            lack("Server", address + " answers with status " + status + ", as no working Stridelab server does.");
        }
    }

    private void ok(String what, @Nullable String found) throws IOException {
        report("ok", what, found);
    }

    private void note(String what, String advice) throws IOException {
        noted = true;
        report("note", what, advice);
    }

    private void lack(String what, @Nullable String advice) throws IOException {
        missing++;
        report("MISSING", what, advice);
    }

    private void report(String verdict, String what, @Nullable String text) throws IOException {
        terminal.result(String.format(Locale.ROOT, "%-8s %-12s %s", verdict, what, text));
    }
}
