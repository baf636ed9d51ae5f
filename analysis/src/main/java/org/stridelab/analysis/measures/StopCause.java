package org.stridelab.analysis.measures;

import org.stridelab.protocols.files.Labelled;

/** Who or what stopped an attempt. */
public enum StopCause implements Labelled {
    PARTICIPANT("stopped by the participant"),
    EXPERIMENTER("stopped by the experimenter"),
    SICKNESS("stopped for sickness"),
    REPEATED("stopped by the experimenter for a new attempt"),
    SKIPPED("stopped and skipped by the experimenter"),
    STATION_CLOSED("stopped as the program was closed"),
    PLUG_IN_FAILED("stopped by a fault of the plug-in"),
    TOO_MANY_EVENTS("stopped for having too many events"),
    /** It was not stopped, or by nothing on this list. */
    NONE("stopped");

    private final String words;

    StopCause(String words) {
        this.words = words;
    }

    static StopCause named(String label) {
        return Labelled.find(values(), label).orElse(NONE);
    }

    /** As in a stop event. */
    @Override
    public String label() {
        return this == NONE ? "" : Labelled.super.label();
    }

    public String words() {
        return words;
    }
}
