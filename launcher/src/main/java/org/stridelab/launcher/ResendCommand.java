package org.stridelab.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.disk.FileStorage;
import org.stridelab.runtime.upload.Resender;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resend",
        description = {
            "Sends journals by hand: from a station that no longer runs, or when an attempt stays waiting for chunks.",
            "It sends STRIDELAB_TOKEN, changes no journal, and is safe to repeat. The exit status is 1 if a journal was not taken in full."
        })
final class ResendCommand extends Subcommand {
    @Option(names = "--server", paramLabel = "URL", required = true, description = ServerAddress.ONE)
    private String server = "";

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Stations' folders, or single journals.")
    private List<Path> paths = List.of();

    @Override
    public Integer call() throws IOException, InterruptedException {
        ServerClient client = TrustedServers.client(List.of(ServerAddress.parse(server)), terminal);
        List<String> journals = new ArrayList<>();
        for (Path path : paths) {
            journals.addAll(journalsAt(path));
        }
        List<SessionPlan> broughtBack = new ArrayList<>();
        Resender.Tally tally = Resender.resend(new FileStorage(Path.of("")), journals, client, terminal::say, plan -> {
            broughtBack.add(plan);
            terminal.say("Brought back data of " + plan.participant() + " in " + plan.study() + ", session "
                    + plan.number() + ".");
        });
        if (!broughtBack.isEmpty()) {
            terminal.say("Journals hold no consent, withdrawal, exclusion, erasure or choice of an attempt."
                    + " After a restore, check these participants in the console, and enter what is missing.");
        }
        terminal.result("Journals: " + journals.size() + "; not taken in full: " + tally.failedJournals()
                + ". Records that the server lacked: " + tally.stored() + "; that it had: " + tally.repeated() + ".");
        return tally.failedJournals() == 0 ? 0 : Stridelab.FAILED;
    }

    private static List<String> journalsAt(Path path) throws IOException {
        try (Stream<Path> files = Files.exists(path) ? Files.walk(path.toRealPath()) : Stream.empty()) {
            List<String> journals = files.filter(
                            file -> file.toString().endsWith(".journal") && Files.isRegularFile(file))
                    .map(Path::toString)
                    .toList();
            if (journals.isEmpty()) {
                throw new BadInputException(path.toString(), "there is no .journal file here");
            }
            return journals;
        }
    }
}
