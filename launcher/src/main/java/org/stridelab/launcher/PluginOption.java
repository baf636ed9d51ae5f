package org.stridelab.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.stridelab.protocols.disk.PluginFolder;
import org.stridelab.protocols.disk.UserFiles;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.runtime.legs.Rig;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.plugins.PluginLoader;
import org.stridelab.runtime.trial.Plugins;
import picocli.CommandLine.Option;

/** The option of every command that reads studies or runs trials. */
final class PluginOption {
    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description =
                    "The folder of techniques and tasks (*.jar) and rigs (*.rig.json). Default: ~/stridelab-data/plugins.")
    private Optional<Path> given = Optional.empty();

    /** The default one need not exist, but a mistyped one must not pass for empty. */
    Path folder(Terminal terminal) {
        if (given.isPresent() && !Files.isDirectory(given.get())) {
            throw new BadInputException(
                    "--plugins",
                    Wording.quote(given.get().toString()) + " is not a folder; give the one that holds the JARs");
        }
        return given.orElseGet(() -> terminal.defaultData("plugins"));
    }

    /** Runs none of the plug-ins' code. */
    Catalogue catalogue(Terminal terminal) {
        return PluginFolder.read(folder(terminal)).catalogue();
    }

    Study study(Path file, Terminal terminal) {
        return StudyFile.read(file.toString(), UserFiles.text(file, StudyFile.MAX_BYTES), catalogue(terminal));
    }

    /** The catalogue, after naming its plug-ins. */
    Catalogue announce(Terminal terminal) {
        return announce(catalogue(terminal), terminal);
    }

    Plugins load(Terminal terminal) {
        Plugins installed = PluginLoader.load(PluginFolder.read(folder(terminal)));
        announce(installed.catalogue(), terminal);
        return installed;
    }

    Rigs rigs(Terminal terminal) {
        return rigsIn(folder(terminal));
    }

    /** The folder may be missing. */
    static Rigs rigsIn(Path folder) {
        Map<String, String> files = new LinkedHashMap<>();
        UserFiles.list(folder, Rigs.ENDING)
                .forEach(file -> files.put(file.toString(), UserFiles.text(file, Rig.MAX_BYTES)));
        return Rigs.with(files);
    }

    private Catalogue announce(Catalogue catalogue, Terminal terminal) {
        if (!catalogue.plugins().isEmpty()) {
            terminal.say("Plug-ins in " + folder(terminal) + ": "
                    + catalogue.plugins().stream().map(Descriptor::name).collect(Collectors.joining(", ")));
        }
        return catalogue;
    }
}
