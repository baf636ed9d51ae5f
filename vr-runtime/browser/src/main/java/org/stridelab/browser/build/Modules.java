package org.stridelab.browser.build;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Json;
import org.stridelab.runtime.station.Station;
import org.stridelab.runtime.task.Plugin;
import org.stridelab.runtime.trial.Simulation;

/** The files of the modules that a browser gets, whether they lie in JARs or in folders. */
final class Modules {

    private static final List<Class<?>> ONE_CLASS_OF_EACH =
            List.of(Json.class, Plugin.class, Simulation.class, Station.class, Modules.class);

    private Modules() {}

    /** By their names on the class path. What the server hands out as it is, is left out. */
    static SortedMap<String, byte[]> files() {
        SortedMap<String, byte[]> files = new TreeMap<>();
        for (Class<?> type : ONE_CLASS_OF_EACH) {
            try {
                files.putAll(filesIn(Path.of(
                        type.getProtectionDomain().getCodeSource().getLocation().toURI())));
            } catch (URISyntaxException e) {
                throw new IllegalStateException(e);
            }
        }
        files.keySet().removeIf(name -> name.startsWith(WebFiles.FOLDER));
        return files;
    }

    static SortedMap<String, byte[]> filesIn(Path jarOrFolder) {
        try (FileSystem jar = Files.isDirectory(jarOrFolder) ? null : FileSystems.newFileSystem(jarOrFolder)) {
            Path root = jar == null ? jarOrFolder : jar.getPath("/");
            SortedMap<String, byte[]> files = new TreeMap<>();
            try (Stream<Path> all = Files.walk(root)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    files.put(root.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
                }
            }
            files.keySet().removeIf(name -> name.startsWith("META-INF/"));
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
