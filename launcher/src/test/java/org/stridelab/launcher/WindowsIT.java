package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;

/** The zip through {@code stridelab.cmd}, with a Java for Windows, under Wine. */
@EnabledIfSystemProperty(named = "wine", matches = "true", disabledReason = "it runs on request, with -Dwine=true")
@Timeout(600)
class WindowsIT {
    private static final Path SCRIPT = Path.of("../tools/with-wine").toAbsolutePath();
    private static final String CACHE = System.getenv()
            .getOrDefault(
                    "WITH_WINE_CACHE",
                    System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache") + "/with-wine");

    @TempDir
    private Path folder;

    private Path installed;

    @BeforeEach
    void unpack() throws IOException {
        installed = Zip.unpackInto(folder.resolve("Jürgens Programme"));
    }

    /** Runs a line of the shell in the unpacked folder, with the arguments as its {@code "$@"}. */
    private Program shell(String line, Object... arguments) throws IOException {
        return new Program(
                installed,
                installed,
                Map.of("WITH_WINE_CACHE", CACHE, Terminal.TOKEN, Api.TOKEN),
                List.of(SCRIPT.toString(), "sh", "-c", line),
                arguments);
    }

    /** Wine's cmd needs pipes, since it cannot write to a file of Linux's that it is handed. */
    private Program start(Object... arguments) throws IOException {
        return shell(
                "exec bash -o pipefail -c 'wine cmd /c .\\\\stridelab \"$@\" </dev/null 2>&1 | cat' - \"$@\"",
                arguments);
    }

    private String run(int status, Object... arguments) throws Exception {
        try (Program program = start(arguments)) {
            program.awaitStatus(status);
            return program.out();
        }
    }

    @Test
    void aStudyRunsIsVerifiedAndIsRestored() throws Exception {
        assertThat(run(2, "check", "missing.json")).contains("missing.json");
        String data = "Daten " + folder.getFileName();
        try (Program server = start("serve", "--port", 0, "--data", data)) {
            try {
                Api api = new Api(URI.create(server.awaitLine("Console:")));
                String study = api.createStudy("'course': 'practice', " + Api.conditions(2));
                run(0, "simulate", "--server", api.address(), "--study", study, "--participants", 2, "--data", "Läufe");
                assertThat(run(0, "verify", "--server", api.address(), "--study", study))
                        .contains("4");
                // What was recorded on one system replays on the other.
                Stored.assertVerified(api, study, 4);
            } finally {
                // Wine's processes are not the children of the one that started them.
                for (ProcessHandle java : ProcessHandle.allProcesses()
                        .filter(process -> isJavaWith(process, data))
                        .toList()) {
                    java.destroyForcibly();
                    java.onExit().join();
                }
            }
        }
        assertThat(run(0, "backup", "Sicherung ä.zip", "--data", data)).contains("2 participants and 4 attempts");
        assertThat(run(0, "restore", "Sicherung ä.zip", "--data", "zurück")).contains("2 participants and 4 attempts");
    }

    private static boolean isJavaWith(ProcessHandle process, String argument) {
        List<String> arguments = List.of(process.info().arguments().orElse(new String[0]));
        return arguments.contains("-jar") && arguments.contains(argument);
    }

    @Test
    void aConsoleShowsGreekLettersAndGetsItsCodePageBack() throws Exception {
        Files.writeString(
                installed.resolve("data.csv"),
                "participant,c,v\n" + "1,a,1\n1,b,2\n1,c,4\n2,a,2\n2,b,4\n2,c,5\n3,a,1\n3,b,5\n3,c,3\n");
        Files.writeString(
                installed.resolve("try.cmd"),
                "@chcp 850\r\n@call .\\stridelab analyze data.csv --value v --within c\r\n@chcp\r\n");
        try (Program console = shell("script -qec 'stty cols 200 rows 200; wine cmd /c try.cmd' /dev/null")) {
            console.awaitStatus(0);
            assertThat(console.out()).contains("χ²").containsPattern("(?s)χ².*850");
        }
    }

    @Test
    void theDoctorFindsAnOldCppLibraryBesideJava() throws Exception {
        Path java = folder.resolve("java");
        assertThat(new ProcessBuilder("cp", "-rL", CACHE + "/jdk/Library/lib/jvm", java.toString())
                        .start()
                        .waitFor())
                .isZero();
        // The real library, relabelled as the version that many builds of Java 17 bring.
        ByteBuffer library = ByteBuffer.wrap(Files.readAllBytes(Path.of(CACHE, "jdk/msvcp140.dll")))
                .order(ByteOrder.LITTLE_ENDIAN);
        String text = new String(library.array(), StandardCharsets.ISO_8859_1);
        int version = text.indexOf("\u00BD\u0004\u00EF\u00FE", text.indexOf("V\0S\0_\0V\0E\0R\0")) + 8;
        Files.write(
                java.resolve("bin/msvcp140.dll"),
                library.putShort(version, (short) 36).array());
        try (Program doctor = shell(
                "JAVA_HOME=$(winepath -w \"$1\") wine cmd /c '.\\stridelab' doctor </dev/null 2>&1 | cat", java)) {
            doctor.awaitStatus(0);
            assertThat(doctor.out())
                    .containsPattern("MISSING +Java .*msvcp140.dll has version 14.36")
                    .contains("is not ready for a headset session");
        }
    }
}
