package org.stridelab.protocols.disk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.tables.UserText;

/** Reads the descriptors of a folder's plug-ins, and runs none of their code. */
public final class PluginFolder {
    /** A station names them all in each heartbeat. */
    private static final int MAX_JARS = 20;

    private PluginFolder() {}

    /** A folder that does not exist has none. One that is unfit is bad input. */
    public static PluginJar.Folder read(Path folder) {
        List<Path> files = UserFiles.list(folder, ".jar");
        if (files.size() > MAX_JARS) {
            throw new BadInputException(folder.toString(), "holds " + files.size() + " JARs; the limit is " + MAX_JARS);
        }
        Catalogue catalogue = Catalogue.builtIn();
        List<PluginJar> jars = new ArrayList<>();
        for (Path file : files) {
            Map.Entry<String, byte[]> found = descriptorIn(file);
            String source = file + ", " + found.getKey();
            byte[] descriptor = UserText.of(source, found.getValue(), Catalogue.MAX_DESCRIPTOR_BYTES)
                    .getBytes(StandardCharsets.UTF_8);
            Descriptor own =
                    Catalogue.builtIn().withPlugin(source, descriptor).plugins().get(0);
            String name = own.name();
            jars.stream()
                    .filter(other -> other.descriptor().name().equals(name))
                    .findFirst()
                    .ifPresent(other -> {
                        throw new BadInputException(
                                file.toString(),
                                "has the plug-in " + name + ", and so has "
                                        + other.file().getFileName() + "; keep only one");
                    });
            catalogue = catalogue.withPlugin(source, descriptor);
            jars.add(new PluginJar(file, own));
        }
        return new PluginJar.Folder(jars, catalogue);
    }

    /** Its name, and its bytes. */
    private static Map.Entry<String, byte[]> descriptorIn(Path file) {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            ZipEntry entry = PluginJar.DESCRIPTORS.stream()
                    .map(jar::getEntry)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (entry == null) {
                throw new BadInputException(
                        file.toString(),
                        "has no " + String.join(" or ", PluginJar.DESCRIPTORS)
                                + " at its top, so it is no plug-in. A library belongs inside the plug-in's own JAR");
            }
            try (InputStream in = jar.getInputStream(entry)) {
                return Map.entry(entry.getName(), in.readNBytes(Catalogue.MAX_DESCRIPTOR_BYTES + 1));
            }
        } catch (IOException e) {
            throw new BadInputException(file.toString(), "cannot be read as a JAR: " + e.getMessage());
        }
    }
}
