package org.stridelab.server;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.DelegatingPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.util.FileSystemUtils;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.stridelab.server.backup.BackupWriter;
import org.stridelab.server.backup.PluginBuilds;
import org.stridelab.server.ingest.Replayer;
import org.stridelab.server.storage.Storage;

/**
 * Starts the real server once for all tests, and gives them an {@link Api} or the server itself. Its database is an H2
 * file, or PostgreSQL with {@code -Dstridelab.database=postgres}.
 */
public final class SharedServer implements ParameterResolver, ExecutionCondition {
    public static final String PASSWORD = "test-password";
    private static final String BROWSER_FILES = "/org/stridelab/browser/web/";
    /** The tag of tests that the run on PostgreSQL leaves out, since it would only repeat them or take too long. */
    public static final String RUN_ONCE = "run-once";

    /** Not in JUnit's store, which Surefire's forks close after each class. */
    private static StudyServer running;

    static boolean isOnPostgres() {
        return "postgres".equals(System.getProperty("stridelab.database"));
    }

    /** A table for SQL's from clause, with these numbers in its column x. */
    static String series(int first, int last) {
        return "generate_series(" + first + ", " + last + ") as series(x)";
    }

    /** For tests of other modules that tamper with what is stored. */
    public static JdbcClient database(StudyServer server) {
        return server.context().getBean(JdbcClient.class);
    }

    /** The patterns of all routes that take a POST. */
    public static Set<String> postRoutes(StudyServer server) {
        return server
                .context()
                .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .filter(route -> route.getMethodsCondition().getMethods().contains(RequestMethod.POST))
                .flatMap(route -> route.getPatternValues().stream())
                .collect(Collectors.toSet());
    }

    /** As its own backups are made, but into a stream that a test can hold up. */
    public static void backUp(StudyServer server, OutputStream out) throws SQLException, IOException {
        try (Connection connection = server.context().getBean(DataSource.class).getConnection()) {
            BackupWriter.write(connection, server.context().getBean(PluginBuilds.class), Instant.now(), out);
        }
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return isOnPostgres() && Postgres.isExcused()
                ? ConditionEvaluationResult.disabled(Postgres.MISSING)
                : ConditionEvaluationResult.enabled(null);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return Set.of(Api.class, StudyServer.class)
                .contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (running == null) {
            running = start();
        }
        return parameter.getParameter().getType() == Api.class ? new Api(running.address()) : running;
    }

    /** Nearly every test logs in, and a hash of full strength takes longer than most tests. */
    public static void cheapenPasswords(StudyServer server) {
        PasswordEncoder cheap = new DelegatingPasswordEncoder("bcrypt", Map.of("bcrypt", new BCryptPasswordEncoder(4)));
        new DirectFieldAccessor(server.context().getBean("passwords")).setPropertyValue("encoder", cheap);
        database(server)
                .sql("update account set password_hash = ?")
                .param(cheap.encode(PASSWORD))
                .update();
    }

    /** Where a test puts a file that the server is to take for one of the browser station's. */
    static Path browserFile(String name) throws IOException {
        return Files.createDirectories(Path.of("target/test-classes" + BROWSER_FILES))
                .resolve(name);
    }

    /** In the launcher's tests, these are the real ones. */
    private static Optional<URL> findBrowserFile(String name) {
        return Optional.ofNullable(SharedServer.class.getResource(BROWSER_FILES + name));
    }

    /** Only the launcher's tests have an engine. */
    private static Replayer replayer() {
        try {
            return (Replayer) Class.forName("org.stridelab.launcher.EngineReplayer")
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            return Replayer.NONE;
        }
    }

    private static StudyServer start() {
        try {
            Path data = Files.createTempDirectory("stridelab test ");
            Optional<Postgres> postgres = isOnPostgres() ? Optional.of(Postgres.newDatabase()) : Optional.empty();
            postgres.ifPresent(database -> {
                // A default that the server must overrule.
                database.jdbc()
                        .sql("alter role current_user set synchronous_commit = off")
                        .update();
            });
            StudyServer server = StudyServer.start(new ServerOptions(
                            postgres.map(database -> database.storage(data)).orElse(new Storage(data, Map.of())))
                    .listenOn("127.0.0.1", 0)
                    .browserStation(SharedServer::findBrowserFile)
                    .replayer(replayer())
                    .adminPassword(PASSWORD, false)
                    .token(Api.TOKEN));
            cheapenPasswords(server);
            // It then makes no backup by itself until a test has asked for one.
            new DirectFieldAccessor(server.context().getBean("automaticBackups"))
                    .setPropertyValue("lastTook", Duration.ofHours(1));
            // The server ends with the tests. Closing it would back up and compact what is deleted here.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                postgres.ifPresent(Postgres::close);
                FileSystemUtils.deleteRecursively(data.toFile());
            }));
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
