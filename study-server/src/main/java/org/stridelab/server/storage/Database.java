package org.stridelab.server.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/** The database of a running server. A commit returns when it is on the disk. */
public interface Database extends Closeable {
    /** Goes before an update that is repeated every second anyway, and so waits neither for the disk nor for a long write. */
    String MAY_BE_LOST = "/* may be lost */ ";

    DataSource connections();

    /** Why it cannot be used, as a sentence for whoever asks for a page. It is never much more than a second old. */
    Optional<String> trouble();

    /** The same, tested just now. This takes a few seconds at most. */
    default Optional<String> test() {
        return trouble();
    }

    /**
     * Rids the files in the data folder of what was deleted. Requests wait meanwhile. False if something that takes long,
     * such as a download, is using the database; with {@code insist}, that is broken off.
     */
    default boolean purge(boolean insist) throws IOException {
        return true;
    }

    /** Completes with the reason when only a new start can help. */
    CompletableFuture<String> lost();
}
