package org.stridelab.runtime.openxr;

import java.nio.FloatBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.openxr.FBDisplayRefreshRate;
import org.lwjgl.openxr.XrSession;

/** The display's rate as the runtime names it, or else its shortest prediction, since a slow program is given longer ones. */
final class RefreshRate {
    private final XrSession session;
    private final FloatBuffer named = BufferUtils.createFloatBuffer(1);
    private double periodNanos;
    private boolean isNamed;
    private boolean stale = true;

    RefreshRate(XrSession session) {
        this.session = session;
    }

    /** 0 until it is known. */
    double periodNanos() {
        return periodNanos;
    }

    void forget() {
        stale = true;
    }

    /** Whether the rate has changed. */
    boolean observe(long predictedNanos) {
        double before = periodNanos;
        if (stale) {
            isNamed = session.getCapabilities().XR_FB_display_refresh_rate
                    && FBDisplayRefreshRate.xrGetDisplayRefreshRateFB(session, named) >= 0
                    && named.get(0) > 0;
            periodNanos = isNamed ? 1e9 / named.get(0) : predictedNanos;
            stale = periodNanos <= 0;
        } else if (!isNamed && predictedNanos > 0 && predictedNanos < 0.99 * periodNanos) {
            periodNanos = predictedNanos;
        }
        return periodNanos != before;
    }
}
