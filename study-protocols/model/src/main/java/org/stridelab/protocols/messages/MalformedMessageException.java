package org.stridelab.protocols.messages;

/** Bytes that are not the message, chunk or record they should be. */
public final class MalformedMessageException extends RuntimeException {
    public MalformedMessageException(String reason) {
        super(reason);
    }
}
