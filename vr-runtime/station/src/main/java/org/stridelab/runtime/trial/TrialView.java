package org.stridelab.runtime.trial;

import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.parkour.ParkourView;

/** What a participant can see of a running trial. */
public record TrialView(Settings settings, BodyView body, ParkourView parkour) {}
