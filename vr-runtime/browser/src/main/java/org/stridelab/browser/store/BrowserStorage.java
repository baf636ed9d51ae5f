package org.stridelab.browser.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.journal.Storage;

/**
 * A station's files in a browser. A change is in IndexedDB when its call returns, unless the browser's store is full or
 * refused. Then it stays in memory and is tried again, and the call succeeds: nobody at home can make room, and the
 * server is the safer place anyway. The database is then as it was at an earlier moment, like a journal after a crash.
 *
 * <p>Threads take turns only where one of them waits, so nothing here needs a monitor.
 */
public final class BrowserStorage implements Storage {

    private static final class File {
        final int id;
        int size;
        /** How many of its first bytes the database has, and under which name. */
        int savedSize;

        String savedName = "";
        /** Null while it is only in the database. It may be longer than the file. */
        byte @Nullable [] bytes;

        int writers;

        File(int id) {
            this.id = id;
        }

        boolean isSavedAs(String name) {
            return savedSize == size && savedName.equals(name);
        }
    }

    private static final long RETRY_NANOS = 1_000_000_000L;

    private final @Nullable Database database;
    private final Map<String, File> files = new TreeMap<>();
    private final List<Integer> deleted = new ArrayList<>();
    private int lastId;
    private boolean saving;
    private boolean behind;
    private long failedAtNanos;

    private BrowserStorage(@Nullable Database database, List<Database.Entry> entries) {
        this.database = database;
        behind = database == null;
        for (Database.Entry entry : entries) {
            File file = new File(entry.id());
            file.size = entry.size();
            file.savedSize = entry.size();
            file.savedName = entry.name();
            files.put(entry.name(), file);
            lastId = Math.max(lastId, entry.id());
        }
    }

    /** Waits while another tab has the storage of this name, and tells {@code waiting} once if it does. */
    public static BrowserStorage open(String name, Runnable waiting) throws InterruptedException {
        try {
            if (TabLock.take(name, waiting)) {
                Database database = Database.open(name);
                return new BrowserStorage(database, database.entries());
            }
        } catch (IOException refused) {
            // It runs in memory, as where it cannot keep a second tab out.
        }
        return new BrowserStorage(null, List.of());
    }

    /** Whether there is something that would not outlast the page. */
    public boolean isBehind() {
        return behind;
    }

    /** Leaves nothing in the browser. It is of no use afterwards. */
    public void discard() {
        if (database != null) {
            database.discard();
        }
    }

    @Override
    public List<String> list(String folder) {
        return files.keySet().stream()
                .filter(name -> name.startsWith(folder))
                .map(name -> {
                    int slash = name.indexOf('/', folder.length());
                    return slash < 0 ? name : name.substring(0, slash + 1);
                })
                .distinct()
                .toList();
    }

    @Override
    public boolean exists(String name) {
        return files.containsKey(name);
    }

    @Override
    public long size(String name) throws IOException {
        return find(name).size;
    }

    @Override
    public InputStream read(String name, long from) throws IOException {
        File file = find(name);
        byte[] bytes = load(file);
        int start = (int) Math.min(from, file.size);
        return new ByteArrayInputStream(bytes, start, file.size - start);
    }

    @Override
    public void replace(String name, Mode mode, Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        content.writeTo(bytes);
        File old = files.get(name);
        File file = new File(old == null ? ++lastId : old.id);
        file.bytes = bytes.toByteArray();
        file.size = bytes.size();
        files.put(name, file);
        save();
    }

    @Override
    public Storage.Writer open(String name) throws IOException {
        if (!exists(name)) {
            replace(name, Mode.DURABLE, out -> {});
        }
        File file = find(name);
        file.writers++;
        return new Storage.Writer() {
            /** No write here fails half-way, so none is repeated. */
            @Override
            public void write(long at, byte[] more) throws IOException {
                byte[] bytes = load(file);
                if (at != file.size) {
                    throw new IOException(locate(name) + " can only be added to");
                }
                int end = file.size + more.length;
                bytes = end > bytes.length ? Arrays.copyOf(bytes, end + end / 2) : bytes;
                System.arraycopy(more, 0, bytes, file.size, more.length);
                file.bytes = bytes;
                file.size = end;
                save();
            }

            @Override
            public void close() {
                file.writers--;
            }
        };
    }

    @Override
    public void move(String from, String to) throws IOException {
        File file = find(from);
        files.remove(from);
        File old = files.put(to, file);
        if (old != null) {
            deleted.add(old.id);
        }
        save();
        forgetContents();
    }

    @Override
    public void delete(String name) throws IOException {
        File file = files.remove(name);
        if (file != null) {
            deleted.add(file.id);
            save();
        }
    }

    /** It fails while the store does, so that a lab's station is sent no session that it could not keep. */
    @Override
    public long freeBytes() throws IOException {
        save();
        if (behind) {
            throw new IOException(
                    database == null
                            ? "its browser refuses to store anything, as in a private window"
                            : "its browser's store is full");
        }
        return Database.freeBytes();
    }

    @Override
    public String locate(String name) {
        return name + " in the browser's store";
    }

    /** Gives the database what it lacks. Each change does this; after a failure, so must whoever makes none. */
    public void save() {
        if (database == null || (behind && System.nanoTime() - failedAtNanos < RETRY_NANOS)) {
            return;
        }
        try {
            while (saving) {
                Thread.sleep(2);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        saving = true;
        try {
            // Apart from the rest, since a full store still deletes.
            List<Integer> gone = List.copyOf(deleted);
            if (!gone.isEmpty()) {
                database.delete(gone);
                deleted.removeAll(gone);
            }
            writeChanges(database);
            behind = false;
        } catch (IOException e) {
            behind = true;
            failedAtNanos = System.nanoTime();
        } finally {
            saving = false;
        }
    }

    private void writeChanges(Database into) throws IOException {
        List<File> changed = new ArrayList<>();
        List<Database.Change> changes = new ArrayList<>();
        files.forEach((name, file) -> {
            if (!file.isSavedAs(name)) {
                changed.add(file);
                byte[] rest =
                        file.bytes == null ? new byte[0] : Arrays.copyOfRange(file.bytes, file.savedSize, file.size);
                changes.add(new Database.Change(new Database.Entry(file.id, name, file.size), file.savedSize, rest));
            }
        });
        if (!changes.isEmpty()) {
            into.write(changes);
        }
        for (int i = 0; i < changed.size(); i++) {
            changed.get(i).savedSize = changes.get(i).entry().size();
            changed.get(i).savedName = changes.get(i).entry().name();
        }
    }

    /** Lets go of the others that are at rest, so that a year's journals never are in memory together. */
    private byte[] load(File file) throws IOException {
        byte[] bytes = file.bytes;
        if (bytes != null) {
            return bytes;
        }
        bytes = Objects.requireNonNull(database).read(file.id, file.size);
        // Another thread may have been quicker, and added to it.
        bytes = file.bytes == null ? bytes : file.bytes;
        forgetContents();
        file.bytes = bytes;
        return bytes;
    }

    private void forgetContents() {
        files.forEach((name, file) -> {
            if (file.writers == 0 && file.isSavedAs(name)) {
                file.bytes = null;
            }
        });
    }

    private File find(String name) throws IOException {
        File file = files.get(name);
        if (file == null) {
            throw new IOException("there is no " + locate(name));
        }
        return file;
    }
}
