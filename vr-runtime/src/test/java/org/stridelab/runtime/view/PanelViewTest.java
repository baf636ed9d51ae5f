package org.stridelab.runtime.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Card;
import org.stridelab.runtime.panels.Panel;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Typeface;
import org.stridelab.runtime.scene.Scene;

class PanelViewTest {
    private final Panel panel = new PanelPainter(Typeface.of(""), Phrases.builtIn())
            .paint(Card.of("test", "Title", "", Answer.STOP, Answer.START));
    private final PanelView view = new PanelView();
    private final Tracking tracking = new Tracking();

    /** The right hand is before the main button, and points at it. */
    private Answer frame(float z, double trigger) {
        tracking.begin(tracking.nanos() + 11_000_000, 0, null);
        tracking.setPose(Device.HEAD, new Vector3f(0, 1.6f, 0), new Quaternionf(), true);
        tracking.setPose(Device.RIGHT_HAND, new Vector3f(0.275f, 1.3f, z), new Quaternionf(), true);
        tracking.setAim(Device.RIGHT_HAND, new Vector3f(0.275f, 1.3f, z), new Quaternionf());
        tracking.sample().setAxis(Channel.RIGHT_TRIGGER, trigger);
        return view.update(panel, tracking, new Scene());
    }

    @Test
    void aTriggerThatWasHeldWhenThePanelCamePressesNothing() {
        assertThat(Arrays.asList(
                        frame(-0.3f, 1),
                        frame(-0.3f, 1),
                        frame(-0.3f, 0),
                        frame(-0.3f, 1),
                        frame(-0.3f, 0.5),
                        frame(-0.3f, 1)))
                .containsExactly(null, null, null, Answer.START, null, null);
    }

    @Test
    void aTouchCountsOnceAndOnlyFromTheFront() {
        assertThat(Arrays.asList(
                        frame(-0.95f, 0),
                        frame(-0.8f, 0),
                        frame(-0.5f, 0),
                        frame(-0.73f, 0),
                        frame(-0.715f, 0),
                        frame(-0.73f, 0)))
                .containsExactly(null, null, null, Answer.START, null, null);
    }
}
