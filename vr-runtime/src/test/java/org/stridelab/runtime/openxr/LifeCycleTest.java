package org.stridelab.runtime.openxr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_FOCUSED;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_READY;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_STOPPING;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_VISIBLE;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What Monado cannot be made to do. */
class LifeCycleTest {
    private final LifeCycle life = new LifeCycle();

    @Test
    void aMenuAndARemovedHeadsetAreToldApart() {
        life.enter(XR_SESSION_STATE_FOCUSED);
        assertThat(life.absence()).isNull();
        life.enter(XR_SESSION_STATE_VISIBLE);
        assertThat(life.absence()).isEqualTo("focus-lost");
        life.enter(XR_SESSION_STATE_FOCUSED);
        life.notePresence(false);
        assertThat(life.absence()).isEqualTo("headset-removed");
    }

    @Test
    void aSessionThatIsStoppedCanBeginAgain() {
        life.enter(XR_SESSION_STATE_READY);
        life.enter(XR_SESSION_STATE_STOPPING);
        assertThat(List.of(life.isRunning(), life.takeStop(), life.takeStop(), life.isRunning()))
                .containsExactly(true, true, false, false);
        life.enter(XR_SESSION_STATE_READY);
        assertThat(life.isRunning()).isTrue();
    }

    @Test
    void recentringTakesEffectAtItsOwnTime() {
        life.expectRecentring(100);
        assertThat(List.of(life.takeRecentring(99), life.takeRecentring(100), life.takeRecentring(101)))
                .containsExactly(false, true, false);
    }
}
