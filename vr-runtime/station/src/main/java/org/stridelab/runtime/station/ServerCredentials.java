package org.stridelab.runtime.station;

import org.stridelab.runtime.http.Trust;

/** A token, and the servers that it may be sent to. They change together. */
record ServerCredentials(String token, Trust trust) {
    @Override
    public String toString() {
        return "Access";
    }
}
