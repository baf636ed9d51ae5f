package org.stridelab.server.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/** An H2 file that has every commit which reached the disk, to be read as a server would find it. It is not changed. */
record CheckedFile(Path folder, UntouchedFile.Changes changes) implements Closeable {
    /** The message says what is wrong with the file. */
    static final class Damaged extends IOException {
        Damaged(String how, @Nullable Throwable cause) {
            super(how, cause);
        }
    }

    static CheckedFile open(Path folder) throws IOException {
        CheckedFile file = new CheckedFile(folder, new UntouchedFile.Changes(H2File.fileIn(folder)));
        try {
            file.check();
            return file;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    Connection connect() throws SQLException {
        return H2File.connectFirst(changes.prefix(), folder);
    }

    @Override
    public void close() {
        changes.close();
    }

    private void check() throws IOException {
        try {
            CommitSearch.Found found = CommitSearch.settle(changes.prefix() + H2File.fileIn(folder));
            // With the note, a newer commit that is not whole was torn by a power cut before anybody was told of it.
            long due = Math.max(found.promised(), LastCommit.in(folder).orElse(found.newestSeen()));
            if (found.version() < Math.max(1, due)) {
                throw new Damaged("it lacks data that was saved in it", null);
            }
            if (!found.isSealed()) {
                readEveryPage();
            }
        } catch (SQLException | RuntimeException e) {
            if (e instanceof MVStoreException failure && failure.getErrorCode() == DataUtils.ERROR_FILE_LOCKED) {
                throw new Storage.HeldByServer(folder);
            }
            throw new Damaged("parts of it cannot be read", e);
        }
    }

    private void readEveryPage() throws SQLException {
        try (Connection connection = connect()) {
            MVStore store = H2File.storeOf(connection);
            for (String name : store.getMapNames()) {
                MVMap<?, ?> map =
                        store.getMap(Integer.parseInt(store.getMetaMap().get(DataUtils.META_NAME + name), 16));
                if (map != null) {
                    map.cursor(null).forEachRemaining(key -> {});
                }
            }
        }
    }
}
