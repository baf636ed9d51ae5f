package org.stridelab.server.scheduling;

/** Why the schedule does not allow a change. It rolls back the running transaction. */
final class Objection extends RuntimeException {
    private final String field;

    Objection(String field, String reason) {
        super(reason);
        this.field = field;
    }

    /** The form's field that the reason belongs beside. */
    String field() {
        return field;
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
