package org.stridelab.protocols.disk;

import java.nio.file.Path;
import java.util.List;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;

/** A plug-in's JAR. Its descriptor can be read without running any of its code. */
public record PluginJar(Path file, Descriptor descriptor) {
    /** A folder's plug-ins, and the built-in catalogue with all of them added. */
    public record Folder(List<PluginJar> jars, Catalogue catalogue) {
        public Folder {
            jars = List.copyOf(jars);
        }
    }

    public static final List<String> DESCRIPTORS = List.of("stridelab-technique.json", "stridelab-task.json");
}
