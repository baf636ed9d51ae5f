package org.stridelab.launcher;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.StudyServer;

/** A server that runs until the program is ended. */
final class Serving {
    private Serving() {}

    /** Starts the server, and has Ctrl-C close it in good order. */
    static StudyServer start(ServerOptions options, Terminal terminal) throws IOException {
        terminal.say("Starting the server...");
        StudyServer server = StudyServer.start(options);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            terminal.say("Stopping the server, which can take a moment...");
            try {
                server.close();
            } catch (IOException e) {
                terminal.say(String.valueOf(e.getMessage()));
            }
        }));
        return server;
    }

    static int untilEnded() throws InterruptedException {
        new CountDownLatch(1).await();
        return 0;
    }
}
