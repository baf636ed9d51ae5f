package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stridelab.server.Api;

/** A command under a real OpenXR runtime of its own, with Khronos' validation layer. */
final class Monado implements AutoCloseable {
    private static final Path SCRIPT = Path.of("../tools/with-monado").toAbsolutePath();
    private static final String CACHE = System.getenv()
            .getOrDefault(
                    "WITH_MONADO_CACHE",
                    System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache") + "/with-monado");

    final Program program;
    final RemoteBody body;
    private final Path logs;

    /** Skips the test where Monado is not unpacked, except in CI. */
    static void require() throws Exception {
        Needs.require(
                "Monado is not unpacked; run tools/with-monado true",
                System.getProperty("os.name").equals("Linux")
                        && new ProcessBuilder(SCRIPT.toString(), "--ready")
                                        .start()
                                        .waitFor()
                                == 0);
    }

    Monado(Path folder, Object... arguments) throws Exception {
        this(folder, List.of(), arguments);
    }

    /** The wrapper is a command that runs the one after it, under Monado. */
    Monado(Path folder, List<String> wrapper, Object... arguments) throws Exception {
        logs = Files.createTempDirectory(folder, "monado");
        Path socket = logs.resolve("socket");
        // The command's standard input goes to a shell beside it, in the same namespace.
        String beside = "echo \"$MONADO_REMOTE_SOCKET\" >\"$0\"; exec 3<&0; sh <&3 & exec \"$@\"";
        program = new Program(
                folder,
                Map.of(
                        "WITH_MONADO_CACHE",
                        CACHE,
                        "WITH_MONADO_LOGS",
                        logs.toString(),
                        "XRT_COMPOSITOR_NULL",
                        "1",
                        "ALSOFT_DRIVERS",
                        "null"),
                Stream.concat(Stream.of(SCRIPT.toString(), "sh", "-c", beside, socket.toString()), wrapper.stream())
                        .toList(),
                arguments);
        try {
            Api.await("Monado has started", () -> {
                assertThat(program.isRunning() || Files.exists(socket))
                        .as(program.err())
                        .isTrue();
                return Files.exists(socket) && Files.readString(socket).endsWith("\n");
            });
            body = new RemoteBody(Path.of(Files.readString(socket).strip()));
        } catch (Exception | AssertionError e) {
            program.close();
            throw e;
        }
    }

    void runBeside(String command) throws IOException {
        program.type(command);
    }

    void killService() {
        program.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/monado-service"))
                .findFirst()
                .orElseThrow()
                .destroyForcibly();
    }

    /** Ends the command as Ctrl-C does, which makes it close its session and instance. */
    void quit() throws Exception {
        program.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .forEach(ProcessHandle::destroy);
        program.awaitStatus(128 + 15);
        assertValid();
    }

    void assertValid() throws IOException {
        assertThat(Files.readString(logs.resolve("validation.log"))).doesNotContain("VALID_ERROR");
        assertThat(program.err())
                .as("the layer was loaded")
                .contains("Core Validation")
                .doesNotContain("Exception", "\tat ");
    }

    @Override
    public void close() throws IOException {
        body.close();
        program.stop();
        program.close();
    }
}
