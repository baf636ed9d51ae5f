package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Map;
import java.util.stream.Stream;

/** The zip that the build has made. */
final class Zip {
    private Zip() {}

    /** Makes the folder, unpacks the zip there as a user would, and returns the one folder that it held. */
    static Path unpackInto(Path programs) throws IOException {
        String name = "stridelab-" + System.getProperty("stridelab.version");
        Files.createDirectory(programs);
        try (FileSystem zip = FileSystems.newFileSystem(
                        Path.of("target", name + ".zip"), Map.of("enablePosixFileAttributes", true));
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.skip(1).toList()) {
                File file = Files.copy(entry, programs.resolve(entry.toString().substring(1)))
                        .toFile();
                if (Files.getPosixFilePermissions(entry).contains(PosixFilePermission.OWNER_EXECUTE)) {
                    file.setExecutable(true);
                }
            }
        }
        assertThat(programs.toFile().list()).containsExactly(name);
        return programs.resolve(name);
    }
}
