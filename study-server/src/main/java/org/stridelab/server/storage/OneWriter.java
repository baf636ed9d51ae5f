package org.stridelab.server.storage;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Lets one transaction at a time change an H2 database, in turn with its {@link GroupCommit}, and has a commit wait for the
 * disk. Readers take no turn.
 */
final class OneWriter extends DelegatingDataSource {
    private static final Pattern READS = Pattern.compile("(?is)\\s*select\\b(?!.*\\bfor\\s+update\\b).*");

    private final GroupCommit groupCommit;

    OneWriter(DataSource database, GroupCommit groupCommit) {
        super(database);
        this.groupCommit = groupCommit;
    }

    @Override
    public Connection getConnection() throws SQLException {
        return proxy(Connection.class, new Writer(super.getConnection()));
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(OneWriter.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** A proxy equals only itself, which is how Spring keeps track of it. */
    private @Nullable Object call(Object proxy, Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.getName().equals("equals")
                    ? (Object) (proxy == arguments[0])
                    : method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            groupCommit.noteFailure(e);
            throw e.getTargetException();
        }
    }

    /** A connection that takes its turn at its first change, and keeps it until that is committed or undone. */
    private final class Writer implements InvocationHandler {
        private final Connection connection;
        private boolean hasTurn;

        Writer(Connection connection) {
            this.connection = connection;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            try {
                Object result = call(proxy, connection, method, arguments);
                if (hasTurn && method.getName().equals("commit")) {
                    save();
                }
                return result instanceof Statement statement
                        ? watch(statement, method.getReturnType(), sqlIn(arguments, ""))
                        : result;
            } finally {
                if (hasTurn && endsTransaction(method, arguments)) {
                    endTurn();
                }
            }
        }

        private Object watch(Statement statement, Class<?> type, String prepared) {
            return proxy(type, (proxy, method, arguments) -> {
                if (hasTurn
                        || !method.getName().startsWith("execute")
                        || READS.matcher(sqlIn(arguments, prepared)).matches()) {
                    return call(proxy, statement, method, arguments);
                }
                boolean commitsItself = connection.getAutoCommit();
                boolean mayBeLost = commitsItself && sqlIn(arguments, prepared).startsWith(Database.MAY_BE_LOST);
                if (!mayBeLost) {
                    groupCommit.takeTurn();
                } else if (!groupCommit.tryTurn()) {
                    return 0;
                }
                hasTurn = true;
                try {
                    Object result = call(proxy, statement, method, arguments);
                    if (commitsItself && !mayBeLost) {
                        save();
                    }
                    return result;
                } finally {
                    if (commitsItself && hasTurn) {
                        endTurn();
                    }
                }
            });
        }

        private void save() throws SQLException {
            hasTurn = false;
            groupCommit.endTurnAndSave();
        }

        private void endTurn() {
            hasTurn = false;
            groupCommit.endTurn();
        }

        private static boolean endsTransaction(Method method, Object @Nullable [] arguments) {
            return switch (method.getName()) {
                case "commit", "close", "abort" -> true;
                case "rollback" -> arguments == null;
                case "setAutoCommit" -> arguments != null && arguments[0].equals(true);
                default -> false;
            };
        }

        private static String sqlIn(Object @Nullable [] arguments, String otherwise) {
            return arguments != null && arguments[0] instanceof String sql ? sql : otherwise;
        }
    }
}
