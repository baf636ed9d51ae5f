package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;
import org.stridelab.server.storage.Storage;

/**
 * A fresh, empty PostgreSQL database with an owner of its own. It lies in the cluster whose superuser's JDBC URL is in
 * {@code STRIDELAB_TEST_POSTGRES}, or else in one that is made for this JVM and ends with it.
 */
public record Postgres(String url, String user, String password) implements AutoCloseable {
    static final String MISSING = "PostgreSQL 15 or later is not installed";

    private static String cluster = System.getenv("STRIDELAB_TEST_POSTGRES");

    /** Skips the test where PostgreSQL is missing, but fails it in CI. */
    public static Postgres newDatabase() {
        // As with most installations, and unlike H2, the order of texts is a language's.
        return newDatabase("encoding 'UTF8' locale_provider icu icu_locale 'en-US'");
    }

    static Postgres newDatabase(String settings) {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        String password = UUID.randomUUID().toString();
        superuser()
                .sql("create role " + name + " login password '" + password + "'")
                .update();
        superuser()
                .sql("create database " + name + " owner " + name + " template template0 " + settings)
                .update();
        return new Postgres(cluster().replaceFirst("(//[^/]*/).*", "$1" + name), name, password);
    }

    /** For a server in this JVM. */
    public Storage storage(Path data) {
        return new Storage(data, environment());
    }

    /** Has a command in a process of its own use it. */
    public Map<String, String> environment() {
        return Map.of(
                "SPRING_DATASOURCE_URL",
                url,
                "SPRING_DATASOURCE_USERNAME",
                user,
                "SPRING_DATASOURCE_PASSWORD",
                password);
    }

    public JdbcClient jdbc() {
        return JdbcClient.create(new DriverManagerDataSource(url, user, password));
    }

    @Override
    public void close() {
        superuser().sql("drop database " + user + " with (force)").update();
        superuser().sql("drop role " + user).update();
    }

    /** Whether it is missing, and this is not CI. */
    static synchronized boolean isExcused() {
        return cluster == null
                && !"true".equals(System.getenv("CI"))
                && programs().isEmpty();
    }

    private static JdbcClient superuser() {
        return JdbcClient.create(new DriverManagerDataSource(cluster()));
    }

    private static synchronized String cluster() {
        if (cluster == null) {
            assumeFalse(isExcused(), MISSING);
            try {
                cluster = start(programs().orElseThrow(() -> new AssertionError(MISSING)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return cluster;
    }

    /** Debian keeps the server's programs off the PATH. */
    private static Optional<Path> programs() {
        Stream<Path> debian = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .sorted(Comparator.reverseOrder())
                .map(version -> version.toPath().resolve("bin"));
        Stream<Path> path =
                Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of);
        return Stream.concat(debian, path)
                .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .filter(folder -> !run(folder, folder, "pg_ctl", "--version").matches("(?s)[^)]*\\) (9|1[0-4])\\D.*"))
                .findFirst();
    }

    private static String start(Path programs) throws IOException {
        Path home = Files.createTempDirectory("stridelab-postgres");
        String password = UUID.randomUUID().toString();
        Files.writeString(home.resolve("password"), password);
        if (isRoot()) {
            Files.setOwner(
                    home, home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run(
                programs,
                home,
                "initdb -D data -U postgres -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
                        .split(" "));
        String settings = "-p " + port + " -h 127.0.0.1 -k ''";
        run(programs, home, "pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            run(programs, home, "pg_ctl", "stop", "-D", "data", "-m", "immediate");
            FileSystemUtils.deleteRecursively(home.toFile());
        }));
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres&password=" + password;
    }

    private static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    /** PostgreSQL refuses to run as root. */
    private static String run(Path programs, Path folder, String... words) {
        List<String> command = new ArrayList<>(List.of(words));
        command.set(0, programs.resolve(words[0]).toString());
        if (isRoot()) {
            command.addAll(0, List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.onExit().join().exitValue()).as(said).isZero();
            return said;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
