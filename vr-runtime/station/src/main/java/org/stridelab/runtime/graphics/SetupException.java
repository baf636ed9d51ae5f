package org.stridelab.runtime.graphics;

/** This computer lacks something. The message says what, and what to do about it. */
public final class SetupException extends IllegalStateException {
    public SetupException(String advice) {
        super(advice);
    }
}
