package org.stridelab.server.participants;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Does to a backup's rows what an {@link Erasure} does to a table whose rows stay. A restore runs without a server, so the
 * table's owner lists its eraser in {@code META-INF/spring.factories}.
 */
public interface BackupEraser {
    /** It may be of an earlier release: a column that it lacks reads as empty text, and is not set. */
    interface Row {
        String get(String column);

        void set(String column, @Nullable String value);
    }

    /** {@code finished} is whether the backup has their last session as finished. */
    record Person(Erasure erasure, Instant erasedAt, boolean finished) {}

    String table();

    void erase(Row row, List<Person> erased);
}
