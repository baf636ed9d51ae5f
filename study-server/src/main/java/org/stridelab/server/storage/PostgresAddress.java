package org.stridelab.server.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import javax.net.ssl.SSLHandshakeException;
import org.postgresql.util.GT;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** A PostgreSQL database as the environment names it. An empty user or password is left to the URL. */
record PostgresAddress(String url, String user, String password) {
    private static final String NAME_THE_AUTHORITY =
            "In SPRING_DATASOURCE_URL, sslrootcert=FILE must name the PEM certificate of the database or of its authority.";

    static Optional<PostgresAddress> namedIn(Map<String, String> environment) {
        String url = environment.getOrDefault("SPRING_DATASOURCE_URL", "").strip();
        return url.isEmpty()
                ? Optional.empty()
                : Optional.of(new PostgresAddress(
                        url,
                        environment.getOrDefault("SPRING_DATASOURCE_USERNAME", ""),
                        environment.getOrDefault("SPRING_DATASOURCE_PASSWORD", "")));
    }

    Properties credentials() {
        Properties given = new Properties();
        given.putAll(Map.of("user", user, "password", password));
        given.values().removeIf(""::equals);
        return given;
    }

    boolean isOnThisComputer() {
        return url.matches("jdbc:postgresql:(?!//(?!(localhost|127\\.[\\d.]+|\\[::1])[:/])).*");
    }

    Connection connect() throws SQLException {
        return connect(20);
    }

    Connection connect(int withinS) throws SQLException {
        Properties settings = credentials();
        settings.put("loginTimeout", String.valueOf(withinS));
        return DriverManager.getConnection(url, settings);
    }

    /** Returns whether a server has made its tables there. Spring would fail too, but after ten seconds and a page of log. */
    boolean requireUsable() throws IOException {
        if (!url.startsWith("jdbc:postgresql:") || url.matches("[^?;]*//[^?;]*@.*")) {
            throw new IOException("SPRING_DATASOURCE_URL must look like jdbc:postgresql://HOST:5432/DATABASE. The user"
                    + " and password go into SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD.");
        }
        try (Connection connection = connect()) {
            return requireSuitable(connection);
        } catch (SQLException e) {
            throw new IOException("The database at " + this + " " + trouble(e), e);
        }
    }

    private boolean requireSuitable(Connection connection) throws SQLException, IOException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select to_regclass('flyway_schema_history') is null,"
                        + " current_setting('server_encoding'), current_setting('fsync') = 'on',"
                        + " coalesce(has_schema_privilege(current_schema(), 'create'), current_schema() is null)")) {
            row.next();
            boolean empty = row.getBoolean(1);
            if (empty && !row.getString(2).equals("UTF8")) {
                throw new IOException(
                        "The database at " + this + " has the encoding " + row.getString(2)
                                + ", which cannot hold every name. Make it with createdb --encoding UTF8 --template template0.");
            }
            if (empty && !row.getBoolean(4)) {
                throw new IOException("The database at " + this
                        + " does not let this user create tables. Make the user the database's owner.");
            }
            if (!row.getBoolean(3)) {
                LoggerFactory.getLogger(PostgresAddress.class)
                        .warn("PostgreSQL runs with fsync off, so a power cut can destroy acknowledged data.");
            }
            return !empty;
        }
    }

    private String trouble(SQLException e) {
        String said = String.valueOf(e.getMessage())
                .replace(url, toString())
                .lines()
                .findFirst()
                .orElse("");
        // The driver gives these the states of a wrong password and of a broken connection.
        if (said.equals(GT.tr("The server does not support SSL."))) {
            return "has SSL off, but SPRING_DATASOURCE_URL demands it. Set ssl = on in its postgresql.conf.";
        }
        if (e.getCause() instanceof FileNotFoundException || e.getCause() instanceof CertificateException) {
            return "cannot be verified. " + said + " " + NAME_THE_AUTHORITY;
        }
        if (e.getCause() instanceof SSLHandshakeException refused
                && refused.getCause() instanceof CertificateException why) {
            return "shows a certificate that is not trusted ("
                    + NestedExceptionUtils.getMostSpecificCause(why).getMessage() + "). " + NAME_THE_AUTHORITY;
        }
        if ("08006".equals(e.getSQLState()) && e.getCause() == null && url.contains("verify-full")) {
            return "cannot be verified. " + said
                    + " SPRING_DATASOURCE_URL must have the name that its certificate has.";
        }
        return switch (Objects.requireNonNullElse(e.getSQLState(), "")) {
            case "28P01", "08004" ->
                "refuses the user or the password. Check SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD.";
            case "3D000" -> "does not exist. Create it, or correct SPRING_DATASOURCE_URL.";
            case "08001" -> "cannot be reached. Check that PostgreSQL runs, and that SPRING_DATASOURCE_URL is right.";
            default -> "cannot be used: " + said;
        };
    }

    /** Without the URL's settings, which can hold a password. */
    @Override
    public String toString() {
        return url.replaceFirst("(?s)[?;].*", "");
    }
}
