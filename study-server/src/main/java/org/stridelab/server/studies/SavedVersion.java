package org.stridelab.server.studies;

import java.time.Instant;

/** Who saved a protocol version, and when. */
public interface SavedVersion {
    int getNumber();

    /** A user name; empty for a version from before they were recorded. */
    String getAuthor();

    Instant getCreatedAt();
}
