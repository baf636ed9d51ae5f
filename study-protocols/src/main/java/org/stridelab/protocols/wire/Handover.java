package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SessionPlan;

/**
 * Gives a station a session.
 *
 * @param nextStep the first step that is not finished, from 0
 * @param lastCommand the number of the last command given before now, which this station is not to obey
 */
public record Handover(
        SessionPlan plan,
        int nextStep,
        int lastCommand,
        @JsonSetter(nulls = Nulls.SET) @Nullable Resumption resumption) {
    public Handover(SessionPlan plan, int nextStep, int lastCommand) {
        this(plan, nextStep, lastCommand, null);
    }
}
