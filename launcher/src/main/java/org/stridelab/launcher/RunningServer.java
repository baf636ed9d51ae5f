package org.stridelab.launcher;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.StudyServer;

/** A server that runs until the program is ended. */
final class RunningServer {
    private RunningServer() {}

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

    /** Returns only if the server cannot go on, so that whatever runs it can start it again. */
    static int untilEnded(StudyServer server, Terminal terminal) {
        CompletableFuture<String> failure = server.failure().copy();
        // The thread that memory has cost may be the one that takes all requests.
        Thread.setDefaultUncaughtExceptionHandler((thread, cause) -> {
            try {
                // Through the log, which keeps private links out.
                LoggerFactory.getLogger(RunningServer.class).error("{} failed", thread.getName(), cause);
            } finally {
                if (cause instanceof OutOfMemoryError) {
                    failure.complete("The server has run out of memory. Give it more, as with JAVA_OPTS=-Xmx1g.");
                }
            }
        });
        terminal.say(failure.join());
        return Stridelab.FAILED;
    }
}
