package org.stridelab.browser.build;

/** The code uses what a browser lacks. The message names each such thing, with its callers. */
public final class CannotCompileException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    CannotCompileException(String message) {
        super(message);
    }
}
