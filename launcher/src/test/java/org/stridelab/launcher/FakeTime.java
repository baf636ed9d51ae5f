package org.stridelab.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sets the time of day of one program, by libfaketime, and leaves its monotonic clock alone as a system does. */
final class FakeTime {
    private final Path file;
    private final Path library;

    FakeTime(Path file, long aheadS) throws IOException {
        this.file = file;
        Optional<Path> found = Stream.ofNullable(new File("/usr/lib").listFiles())
                .flatMap(Stream::of)
                .map(folder -> folder.toPath().resolve("faketime/libfaketime.so.1"))
                .filter(Files::exists)
                .findFirst();
        Needs.require("libfaketime is not installed", found.isPresent());
        library = found.orElseThrow();
        set(aheadS);
    }

    Map<String, String> environment(Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(more);
        environment.putAll(Map.of(
                "LD_PRELOAD", library.toString(),
                "FAKETIME_TIMESTAMP_FILE", file.toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                "FAKETIME_FORCE_MONOTONIC_FIX", "0",
                "NO_FAKE_STAT", "1"));
        return environment;
    }

    /** The program sees it within two seconds. */
    void set(long aheadS) throws IOException {
        Path draft = Files.writeString(file.resolveSibling("clock.part"), String.format(Locale.ROOT, "%+d%n", aheadS));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
