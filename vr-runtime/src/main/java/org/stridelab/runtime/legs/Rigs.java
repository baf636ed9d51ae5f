package org.stridelab.runtime.legs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.UserFiles;
import org.stridelab.protocols.files.Wording;

/** The rigs that a setting can name. */
public final class Rigs {
    private static final String ENDING = ".rig.json";
    private static final List<String> BUILT_IN = List.of("biped", "quadruped", "hexapod", "lopsided");

    private final Map<String, Rig> byName = new LinkedHashMap<>();

    private Rigs() {}

    public static Rigs builtIn() {
        Rigs rigs = new Rigs();
        BUILT_IN.forEach(name -> rigs.add(name, Bundled.bytes(Rigs.class, name + ENDING)));
        return rigs;
    }

    /** The built-in rigs and those of the folder's {@code *.rig.json} files. The folder may be missing. */
    public static Rigs in(Path folder) {
        Rigs rigs = builtIn();
        filesIn(folder).forEach(file -> rigs.add(file.toString(), UserFiles.read(file, Rig.MOST_BYTES)));
        return rigs;
    }

    public Optional<Rig> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The built-in ones first, and then in the order of the files' names. */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    private void add(String source, byte[] bytes) {
        Rig rig = Rig.read(source, bytes);
        if (byName.putIfAbsent(rig.name(), rig) != null) {
            String owner = BUILT_IN.contains(rig.name()) ? "a built-in rig" : "another rig in this folder";
            throw new BadInputException(source, "the name " + Wording.quote(rig.name()) + " is taken by " + owner);
        }
    }

    private static List<Path> filesIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Rigs::isRigFile).sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(folder.toString(), "the folder cannot be read: " + e.getMessage());
        }
    }

    /** macOS leaves a hidden twin beside each file that it copies to a memory stick. */
    private static boolean isRigFile(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return name.endsWith(ENDING) && !name.startsWith("._");
    }
}
