package org.stridelab.protocols.session;

import org.stridelab.protocols.settings.Settings;

/** All that a trial's outcome depends on, besides its inputs. */
public record TrialSetup(Settings settings, String courseSha256, long seed) {}
