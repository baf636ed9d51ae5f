package org.stridelab.analysis.export;

import org.stridelab.protocols.files.Labelled;

/**
 * A reason to look at a participant's data. It leaves nobody out.
 *
 * @param detail where it was seen, for the console
 */
public record Flag(Kind kind, String detail) {
    public enum Kind implements Labelled {
        FAILED_REPLAY("A trial does not replay"),
        REPEATED_DEVICE("Repeated device"),
        LOW_FRAME_RATE("Low frame rate"),
        FAILED_ATTENTION("Failed attention item"),
        STRAIGHT_LINING("Straight-lining"),
        FAST_ANSWERS("Very fast answers"),
        LATE_SESSION("A session after the greatest gap");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
