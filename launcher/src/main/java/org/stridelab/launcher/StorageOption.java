package org.stridelab.launcher;

import java.nio.file.Path;
import java.util.Optional;
import org.stridelab.server.storage.Storage;
import picocli.CommandLine.Option;

/** Where a lab's data is, for the commands that serve it, back it up and restore it. */
final class StorageOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "The data folder, which holds the database unless SPRING_DATASOURCE_URL names one. Default: ~/stridelab-data/server.")
    private Optional<Path> data = Optional.empty();

    @Option(
            names = "--backups",
            paramLabel = "DIR",
            description = "Where automatic backups go, best on another disk. Default: backups in the data folder.")
    private Optional<Path> backups = Optional.empty();

    boolean isGiven() {
        return data.isPresent();
    }

    Storage open(Terminal terminal) {
        Storage storage =
                new Storage(data.orElseGet(() -> terminal.defaultData("server")), backups, terminal.environment());
        if (data.isPresent() && storage.isPostgres()) {
            terminal.say("SPRING_DATASOURCE_URL is set, so this uses " + storage + ". To use one in " + data.get()
                    + ", unset it.");
        }
        return storage;
    }
}
