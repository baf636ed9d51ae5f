package org.stridelab.runtime.client;

import java.io.IOException;

/** Something answers at the address, but not in HTTP. */
public final class NotHttpException extends IOException {
    private static final long serialVersionUID = 1L;

    public NotHttpException(IOException cause) { super(cause.getMessage(), cause); }
}
