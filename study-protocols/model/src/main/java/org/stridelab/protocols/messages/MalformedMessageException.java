package org.stridelab.protocols.messages;

/** Bytes that are not the message, chunk or record they should be. */
public final class MalformedMessageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedMessageException(String reason) {
        super(reason);
    }
}
