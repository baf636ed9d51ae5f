package org.stridelab.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.StudyServer;
import org.stridelab.server.storage.Storage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description =
                "Starts the server with an example study, runs 12 simulated participants through it, and keeps serving.")
final class DemoCommand extends ServerCommand {
    private static final int PARTICIPANTS = 12;
    /** Always the same run, so that a second demo on the same data adds nobody. Another study needs another. */
    private static final UUID RUN = new UUID(0, 1);

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The database's folder. Default: ~/stridelab-data/demo.")
    private Optional<Path> data = Optional.empty();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = data.orElseGet(() -> terminal.defaultData("demo"));
        String given = terminal.variable(Terminal.TOKEN).strip();
        String token = given.isEmpty() ? UUID.randomUUID().toString() : given;
        AtomicReference<String> password = new AtomicReference<>(
                terminal.variable(Terminal.ADMIN_PASSWORD).isEmpty()
                        ? "as set at this data folder's first start"
                        : "as in " + Terminal.ADMIN_PASSWORD);
        Storage storage = new Storage(folder, terminal.environment());
        // Only the demo's own folder gets a new password at each start: one given with --data may be a lab's.
        boolean ownFolder = data.isEmpty() && !storage.isPostgres();
        StudyServer server = start(
                "127.0.0.1", ownFolder, new ServerOptions(storage).token(token).onGeneratedPassword(password::set));
        Study study = StudyFile.example(StudyFile.EXAMPLES.get(0));
        server.ensureStudy(study);
        terminal.say("Running " + PARTICIPANTS + " simulated participants through \"" + study.title() + "\".");
        terminal.say("To watch them, open " + server.address() + " and log in as admin, password " + password.get());
        SimulatedCohort.Request request =
                new SimulatedCohort.Request(RUN, study.id(), PARTICIPANTS, 1, Double.POSITIVE_INFINITY);
        ServerClient client = new Http(Trust.DEFAULT).client(List.of(server.address()), token, terminal::say);
        if (!SimulateCommand.simulate(
                request, client, folder.resolve("simulator"), false, Plugins.builtIn(), terminal)) {
            return Stridelab.FAILED;
        }
        terminal.say("");
        terminal.result("Console:   " + server.address());
        terminal.result("Results:   " + server.address() + "/studies/" + study.id() + "/results");
        terminal.result("Try it:    " + server.address() + "/studies/" + study.id() + "/try");
        terminal.result("User:      admin");
        terminal.result("Password:  " + password.get());
        terminal.say("\nThe data is simulated, and is in " + storage + ". Ctrl-C stops the server.");
        return untilEnded(server);
    }
}
