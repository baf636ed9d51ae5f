package org.stridelab.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javax.management.JMException;
import javax.management.ObjectName;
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
                archiveClasses(terminal);
            } catch (IOException e) {
                terminal.say(String.valueOf(e.getMessage()));
            }
        }));
        return server;
    }

    /** For the next start, where the start script asks for it. It halts Java for seconds, so the server is closed first. */
    private static void archiveClasses(Terminal terminal) {
        String archive = System.getProperty("stridelab.archive");
        if (archive == null) {
            return;
        }
        terminal.say("The server has stopped. Making its next start quicker...");
        try {
            Files.createDirectories(Path.of(archive).getParent());
            // Newer versions of Java report there, among the results.
            System.setOut(new PrintStream(OutputStream.nullOutputStream()));
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmCds",
                            new Object[] {new String[] {"dynamic_dump", '"' + archive + '"'}},
                            new String[] {String[].class.getName()});
        } catch (IOException | JMException | RuntimeException e) {
            terminal.say(archive + " cannot be written, so the next start takes as long as this one did.");
        }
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
