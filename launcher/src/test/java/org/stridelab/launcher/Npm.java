package org.stridelab.launcher;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Packages that only tests need. They come from the npm registry into the build's folder, once. */
final class Npm {
    private Npm() {}

    /** Takes names with their versions, and returns the folder node_modules that has them. */
    static synchronized Path install(String... packages) throws IOException, InterruptedException {
        Needs.programs("npm");
        Path folder = Files.createDirectories(
                Path.of("target/npm", String.join("+", packages).replace('/', '-'))
                        .toAbsolutePath());
        Path done = folder.resolve("installed");
        // Test classes run in several processes.
        try (RandomAccessFile turn = new RandomAccessFile(folder.resolve("lock").toFile(), "rw")) {
            turn.getChannel().lock();
            if (!Files.exists(done)) {
                List<String> command = new ArrayList<>(List.of(
                        "npm",
                        "install",
                        "--prefix",
                        folder.toString(),
                        "--ignore-scripts",
                        "--no-audit",
                        "--no-fund",
                        "--prefer-offline"));
                command.addAll(List.of(packages));
                Process npm =
                        new ProcessBuilder(command).redirectErrorStream(true).start();
                String said = new String(npm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                Needs.require("npm could not install " + List.of(packages) + ": " + said, npm.waitFor() == 0);
                Files.createFile(done);
            }
        }
        return folder.resolve("node_modules");
    }
}
