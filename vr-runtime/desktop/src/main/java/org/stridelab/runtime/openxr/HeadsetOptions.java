package org.stridelab.runtime.openxr;

/**
 * Ways around a headset that is set up wrongly.
 *
 * @param localSpace whether to pass over the runtime's stage, and so its floor
 * @param ignorePresence whether to pass over the sensor that says if the headset is worn
 */
public record HeadsetOptions(boolean localSpace, boolean ignorePresence) {
    public static final HeadsetOptions USUAL = new HeadsetOptions(false, false);
}
