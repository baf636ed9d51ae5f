package org.stridelab.runtime.openxr;

/** Makes a grip that senses force read like one that is pressed in. Holding on takes less force than taking hold. */
final class ForceGrip {
    private static final float CLOSES_AT = 0.4f;
    private static final float OPENS_AT = 0.1f;

    private boolean closed;

    /** An open hand reads as its force, which is below the half from which anything counts as a grab. */
    float amount(float force) {
        closed = force >= CLOSES_AT || (closed && force > OPENS_AT);
        return closed ? 1 : force;
    }
}
