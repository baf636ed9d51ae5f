package org.stridelab.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.stridelab.runtime.station.PairedStation;
import org.stridelab.runtime.station.StationFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "station",
        description = {
            "Runs the sessions that are sent to this computer from the console.",
            "The first time, it shows a code to enter on the console's Stations page. Close its window or press Ctrl-C to end it."
        })
final class StationCommand implements Callable<Integer> {
    private static final Duration LAST_UPLOADS = Duration.ofSeconds(8);

    private final Terminal terminal;

    @Option(names = "--server", paramLabel = "URL", required = true, description = "Such as http://127.0.0.1:8080.")
    private String server = "";

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "What the console calls it. Default: this computer's name.")
    private Optional<String> name = Optional.empty();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Keeps its token and journals here. Default: ~/stridelab-data/station.")
    private Optional<Path> data = Optional.empty();

    @Mixin
    private DisplayOptions display = new DisplayOptions();

    StationCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        URI address = ServerAddress.parse(server);
        DisplayOptions.Opening opening = display.check(terminal);
        Path root = data.orElseGet(() -> terminal.defaultData("station"));
        try (StationFolder folder = StationFolder.tryOpen(root)
                .orElseThrow(() -> new IllegalStateException(
                        "Another station is using " + root + ". End it, or give this one its own --data."))) {
            opening.use(guide -> {
                guide.showConnecting();
                try (PairedStation station = new PairedStation(
                        folder, name.orElseGet(this::computerName), address, guide, Clock.systemUTC(), terminal::say)) {
                    guide.run(station::serve);
                    terminal.say(
                            station.awaitUploads(LAST_UPLOADS)
                                    ? "The server has all that this station recorded."
                                    : "Some data has not reached the server. It is kept in " + root
                                            + ", and is uploaded when this station is next started.");
                }
            });
        }
        return 0;
    }

    private String computerName() {
        if (!terminal.variable("COMPUTERNAME").isBlank()) {
            return terminal.variable("COMPUTERNAME");
        }
        try {
            String host = InetAddress.getLocalHost().getHostName().split("\\.", 2)[0];
            return host.substring(0, Math.min(40, host.length()));
        } catch (UnknownHostException e) {
            return "Lab computer";
        }
    }
}
