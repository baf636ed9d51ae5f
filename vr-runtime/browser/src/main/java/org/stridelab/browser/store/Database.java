package org.stridelab.browser.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.stridelab.browser.jdk.Promises;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.typedarrays.Int8Array;

/**
 * An IndexedDB database of files. Each has an entry, and its bytes in pieces that follow one another, so that adding
 * to a file or renaming it writes little. A call blocks its thread until its transaction has ended.
 */
final class Database {

    record Entry(int id, String name, int size) {}

    /** A file as it is to be: what it has before {@code from} stays. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Change(Entry entry, int from, byte[] rest) {}

    private interface Connection extends JSObject {}

    private interface Transaction extends JSObject {
        Store objectStore(String name);

        void abort();
    }

    private interface Store extends JSObject {
        void put(JSObject value, double key);

        void delete(JSObject range);

        Request getAll(JSObject range);
    }

    private interface Request extends JSObject {
        @JSProperty
        JSArray<JSObject> getResult();
    }

    private interface StoredEntry extends JSObject {
        @JSProperty
        int getId();

        @JSProperty
        String getName();

        @JSProperty
        int getSize();
    }

    private static final String ENTRIES = "entries";
    private static final String PIECES = "pieces";
    /** A piece's key is its file's id times this, plus its place in the file. */
    private static final double SPAN = 0x1p32;
    /** A browser that is short of room or memory may never answer. */
    private static final int PATIENCE_MILLIS = 15_000;

    private final String name;
    private final Connection connection;

    private Database(String name, Connection connection) {
        this.name = name;
        this.connection = connection;
    }

    /** Also asks the browser not to evict it. */
    static Database open(String name) throws IOException {
        try {
            Database database = new Database(name, Promises.await(connect(name, PATIENCE_MILLIS)));
            askToPersist();
            return database;
        } catch (RuntimeException e) {
            throw new IOException("this browser refuses to store anything", e);
        }
    }

    List<Entry> entries() throws IOException {
        JSArray<JSObject> stored = readAll(ENTRIES, range(0, SPAN));
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < stored.getLength(); i++) {
            StoredEntry entry = (StoredEntry) stored.get(i);
            entries.add(new Entry(entry.getId(), entry.getName(), entry.getSize()));
        }
        return entries;
    }

    byte[] read(int id, int size) throws IOException {
        JSArray<JSObject> pieces = readAll(PIECES, piecesOf(id, 0));
        byte[] whole = new byte[size];
        int at = 0;
        for (int i = 0; i < pieces.getLength() && at < size; i++) {
            byte[] piece = ((Int8Array) pieces.get(i)).copyToJavaArray();
            System.arraycopy(piece, 0, whole, at, Math.min(piece.length, size - at));
            at += piece.length;
        }
        if (at < size) {
            throw new IOException("this browser has lost a part of a file");
        }
        return whole;
    }

    /** All or none of them. */
    void write(List<Change> changes) throws IOException {
        transact("readwrite", transaction -> {
            for (Change change : changes) {
                Entry entry = change.entry();
                Store pieces = transaction.objectStore(PIECES);
                pieces.delete(piecesOf(entry.id(), change.from()));
                if (change.rest().length > 0) {
                    pieces.put(Int8Array.copyFromJavaArray(change.rest()), entry.id() * SPAN + change.from());
                }
                transaction.objectStore(ENTRIES).put(stored(entry.id(), entry.name(), entry.size()), entry.id());
            }
        });
    }

    void delete(List<Integer> ids) throws IOException {
        transact("readwrite", transaction -> {
            for (int id : ids) {
                transaction.objectStore(PIECES).delete(piecesOf(id, 0));
                transaction.objectStore(ENTRIES).delete(range(id, id + 1));
            }
        });
    }

    /** Deletes the database itself. The browser goes on with that when the page is left. */
    void discard() {
        discard(connection, name);
    }

    /** Of what the browser allows this site; the greatest long if it does not say. */
    static long freeBytes() {
        return (long) estimateRoom().await().doubleValue();
    }

    private JSArray<JSObject> readAll(String store, JSObject range) throws IOException {
        Request[] request = new Request[1];
        transact(
                "readonly",
                transaction -> request[0] = transaction.objectStore(store).getAll(range));
        return request[0].getResult();
    }

    private void transact(String mode, Consumer<Transaction> work) throws IOException {
        try {
            Transaction transaction = begin(connection, mode);
            JSPromise<JSBoolean> committed = outcomeOf(transaction, PATIENCE_MILLIS);
            try {
                work.accept(transaction);
            } catch (RuntimeException e) {
                transaction.abort();
            }
            if (committed.await().booleanValue()) {
                return;
            }
        } catch (RuntimeException e) {
            throw new IOException("this browser has closed its store", e);
        }
        throw new IOException("this browser's store is full, or does not work");
    }

    private static JSObject piecesOf(int id, int from) {
        return range(id * SPAN + from, (id + 1) * SPAN);
    }

    @JSBody(
            params = {"from", "before"},
            script = "return IDBKeyRange.bound(from, before, false, true);")
    private static native JSObject range(double from, double before);

    @JSBody(
            params = {"id", "name", "size"},
            script = "return {id: id, name: name, size: size};")
    private static native JSObject stored(int id, String name, int size);

    @JSBody(
            params = {"name", "patience"},
            script = "return new Promise(function(resolve, reject) {"
                    + "var request = indexedDB.open(name, 1);"
                    + "request.onupgradeneeded = function() {"
                    + "request.result.createObjectStore('" + ENTRIES + "'); request.result.createObjectStore('" + PIECES
                    + "'); };"
                    + "request.onsuccess = function() { resolve(request.result); };"
                    + "request.onerror = reject; setTimeout(reject, patience); });")
    private static native JSPromise<Connection> connect(String name, int patience);

    @JSBody(
            params = {"connection", "mode"},
            script = "return connection.transaction(['" + ENTRIES + "', '" + PIECES
                    + "'], mode, {durability: 'strict'});")
    private static native Transaction begin(Connection connection, String mode);

    @JSBody(
            params = {"transaction", "patience"},
            script = "return new Promise(function(resolve) {"
                    + "var timer = setTimeout(resolve, patience, false);"
                    + "transaction.oncomplete = transaction.onabort = function(event) {"
                    + "clearTimeout(timer); resolve(event.type === 'complete'); }; });")
    private static native JSPromise<JSBoolean> outcomeOf(Transaction transaction, int patience);

    @JSBody(
            params = {"connection", "name"},
            script = "connection.close(); indexedDB.deleteDatabase(name);")
    private static native void discard(Connection connection, String name);

    @JSBody(
            script =
                    "if (navigator.storage && navigator.storage.persist) navigator.storage.persist().then(null, function() {});")
    private static native void askToPersist();

    @JSBody(
            script = "return Promise.resolve().then(function() { return navigator.storage.estimate(); })"
                    + ".then(function(room) { return room.quota - room.usage; }, function() { return Infinity; });")
    private static native JSPromise<JSNumber> estimateRoom();
}
