package org.stridelab.runtime.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.BlockTypeface;
import org.stridelab.runtime.panels.Card;
import org.stridelab.runtime.panels.Panel;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Question;
import org.stridelab.runtime.panels.QuestionPanel;
import org.stridelab.runtime.scene.Scene;

class PanelViewTest {
    private final Panel panel = new PanelPainter(new BlockTypeface(), Phrases.builtIn())
            .paint(Card.of("test", "Title", "", Answer.STOP, Answer.START));
    private final PanelView view = new PanelView();
    private final Tracking tracking = new Tracking();

    private Panel sickness() {
        List<String> points =
                IntStream.rangeClosed(0, 20).mapToObj(Integer::toString).toList();
        return new QuestionPanel(
                        new Question(
                                "test",
                                "Title",
                                "How sick?",
                                1,
                                1,
                                new Question.Scale(points, List.of(), Set.of()),
                                List.of(Answer.STOP, Answer.CONFIRM)),
                        new PanelPainter(new BlockTypeface(), Phrases.builtIn()))
                .blank();
    }

    /** The right hand is before the main button, and points at it. */
    private Answer frame(float z, double trigger) {
        return frame(panel, 0.275f, 0, z, trigger);
    }

    private Answer frame(Panel shown, float x, float y, float z, double trigger) {
        tracking.begin(tracking.nanos() + 11_000_000, 0, null);
        tracking.setPose(Device.HEAD, new Vector3f(0, 1.6f, 0), new Quaternionf(), true);
        tracking.setPose(Device.RIGHT_HAND, new Vector3f(x, 1.3f + y, z), new Quaternionf(), true);
        tracking.setAim(Device.RIGHT_HAND, new Vector3f(x, 1.3f + y, z), new Quaternionf());
        tracking.sample().setAxis(Channel.RIGHT_TRIGGER, trigger);
        return view.update(shown, tracking, new Scene());
    }

    @Test
    void everyPointOfALongScaleCanBePointedAtAndTouched() {
        Panel scale = sickness();
        for (Panel.Button key : scale.keys()) {
            frame(scale, key.xM(), key.yM(), -0.3f, 0);
            assertThat(frame(scale, key.xM(), key.yM(), -0.3f, 1)).isEqualTo(Answer.KEY);
            assertThat(view.key()).isEqualTo(key.number());
        }
        Panel.Button third = scale.keys().get(3);
        assertThat(frame(scale, third.xM(), third.yM(), -0.75f, 1)).isEqualTo(Answer.KEY);
        assertThat(view.key()).isEqualTo(3);
    }

    @Test
    void theJerkOfATriggerDoesNotChooseTheNeighbour() {
        Panel scale = sickness();
        Panel.Button aimed = scale.keys().get(7);
        float besideM = aimed.xM() + aimed.widthM() / 2 + 0.015f;
        frame(scale, aimed.xM(), aimed.yM(), -0.3f, 0);
        frame(scale, aimed.xM(), aimed.yM(), -0.3f, 0.2);
        frame(scale, besideM, aimed.yM(), -0.3f, 0.5);
        assertThat(frame(scale, besideM, aimed.yM(), -0.3f, 1)).isEqualTo(Answer.KEY);
        assertThat(view.key()).isEqualTo(7);
        frame(scale, besideM, aimed.yM(), -0.3f, 0);
        frame(scale, besideM, aimed.yM(), -0.3f, 1);
        assertThat(view.key()).as("aimed there in calm").isEqualTo(8);
    }

    @Test
    void confirmDoesNothingWhileNothingIsChosen() {
        Panel scale = sickness();
        frame(scale, 0.275f, 0, -0.3f, 0);
        assertThat(frame(scale, 0.275f, 0, -0.3f, 1)).isNull();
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
