package org.stridelab.runtime.client;

import java.io.IOException;

/** Nothing listens at the address. */
public final class UnreachableException extends IOException {
    private static final long serialVersionUID = 1L;

    public UnreachableException(Throwable cause) { super(cause.getMessage(), cause); }
}
