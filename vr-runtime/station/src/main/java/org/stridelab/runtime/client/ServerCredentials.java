package org.stridelab.runtime.client;

/** A token, and the transport that knows which servers it may be sent to. They change together. */
public record ServerCredentials(String token, Transport transport) {
    @Override
    public String toString() {
        return "ServerCredentials";
    }
}
