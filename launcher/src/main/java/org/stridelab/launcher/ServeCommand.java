package org.stridelab.launcher;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.StudyServer;
import org.stridelab.server.storage.Storage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Runs the study server.",
        footer = {
            "%nEnvironment:",
            "  STRIDELAB_ADMIN_PASSWORD  the password of admin, at the first start",
            "  STRIDELAB_TOKEN           accepted as an administrator's API token",
            "  SPRING_DATASOURCE_URL     with _USERNAME and _PASSWORD: use PostgreSQL"
        })
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes any free port.")
    private int port = 8080;

    @Option(
            names = "--host",
            paramLabel = "H",
            description = "The address to listen on. Default: 127.0.0.1, this computer only.")
    private String host = "127.0.0.1";

    @Mixin
    private StorageOption storageOption = new StorageOption();

    @Option(names = "--reset-admin-password", description = "Sets the password of admin anew, as at the first start.")
    private boolean resetAdminPassword;

    @Mixin
    private PluginOption plugins = new PluginOption();

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Ranges.require("--port", port, 0, 65535);
        Storage storage = storageOption.open(terminal);
        StudyServer server = Serving.start(
                new ServerOptions(storage)
                        .plugins(plugins.announce(terminal), plugins.folder(terminal))
                        .listenOn(host, port)
                        .adminPassword(terminal.variable(Terminal.ADMIN_PASSWORD), resetAdminPassword)
                        .token(terminal.variable(Terminal.TOKEN).strip())
                        .onGeneratedPassword(password -> terminal.say(
                                "Log in as admin with the password " + password + " (it is shown only this once).")),
                terminal);
        terminal.result("Console: " + server.address());
        terminal.say("The data is in " + storage + ", and its backups go to "
                + storage.backups().path() + ". Ctrl-C stops the server.");
        return Serving.untilEnded(server, terminal);
    }
}
