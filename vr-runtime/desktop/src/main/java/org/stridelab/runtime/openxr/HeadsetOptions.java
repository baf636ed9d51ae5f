package org.stridelab.runtime.openxr;

/**
 * Ways around a headset that is set up wrongly, or a graphics card that is too slow for it.
 *
 * @param localSpace whether to pass over the runtime's stage, and so its floor
 * @param ignorePresence whether to pass over the sensor that says if the headset is worn
 * @param resolutionPercent of the width and the height that the runtime recommends for an eye
 */
public record HeadsetOptions(boolean localSpace, boolean ignorePresence, int resolutionPercent) {
    public static final HeadsetOptions USUAL = new HeadsetOptions(false, false, 100);
}
