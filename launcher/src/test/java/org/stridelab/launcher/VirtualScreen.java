package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** An X server with no monitor, and real key and mouse events on it. */
final class VirtualScreen implements AutoCloseable {

    private final Process server;
    private final String display;

    VirtualScreen() throws IOException {
        Needs.programs("Xvfb", "xdotool");
        server = new ProcessBuilder(
                        "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        display = ":" + server.inputReader().readLine();
    }

    Program run(Path folder, Map<String, String> more, Object... arguments) throws IOException {
        Map<String, String> environment = new HashMap<>(Map.of(
                "DISPLAY",
                display,
                "LIBGL_ALWAYS_SOFTWARE",
                "1",
                "ALSOFT_DRIVERS",
                "none",
                "XR_RUNTIME_JSON",
                folder.resolve("no-runtime.json").toString()));
        environment.putAll(more);
        return new Program(folder, environment, arguments);
    }

    /** The words are xdotool's. */
    void send(String words) throws Exception {
        ProcessBuilder xdotool = new ProcessBuilder(("xdotool " + words).split(" ")).inheritIO();
        xdotool.environment().put("DISPLAY", display);
        assertThat(xdotool.start().waitFor()).as(words).isZero();
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
