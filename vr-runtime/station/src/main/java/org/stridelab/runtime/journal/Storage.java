package org.stridelab.runtime.journal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** The platform's place for a station's files, which have names such as "uploaded/a.journal". Several threads use it. */
public interface Storage {
    /** How carefully a file is replaced. */
    enum Mode {
        /** A crash may leave it torn. */
        UNSYNCED,
        /** It is on the disk when the call returns, and a crash before that leaves the old file whole. */
        DURABLE,
        /** Durable, and nobody but its owner can read it at any moment. */
        SECRET
    }

    /** What a new file is to hold. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** A file that is being added to. An interrupt does not close it. */
    interface Writer extends Closeable {
        /** Returns when the bytes are on the disk. A write that failed may have left some, and is repeated at the same place. */
        void write(long at, byte[] bytes) throws IOException;
    }

    /** The names in a folder, or at the top for "", in order. A folder's name ends with a slash. One that is absent is empty. */
    List<String> list(String folder) throws IOException;

    boolean exists(String name);

    long size(String name) throws IOException;

    /** The stream is buffered, and supports marks. */
    InputStream read(String name, long from) throws IOException;

    void replace(String name, Mode mode, Content content) throws IOException;

    /** Makes the file if need be. */
    Writer open(String name) throws IOException;

    /** Over any file of that name. */
    void move(String from, String to) throws IOException;

    /** Does nothing if it is absent. */
    void delete(String name) throws IOException;

    long freeBytes() throws IOException;

    /** Where a person finds the file. */
    String locate(String name);

    default byte[] readAll(String name) throws IOException {
        try (InputStream in = read(name, 0)) {
            return in.readAllBytes();
        }
    }

    default void append(String name, byte[] bytes) throws IOException {
        try (Writer file = open(name)) {
            file.write(size(name), bytes);
        }
    }
}
