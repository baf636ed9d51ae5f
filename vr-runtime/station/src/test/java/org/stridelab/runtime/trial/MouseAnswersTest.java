package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.controls.KeyCode;
import org.stridelab.runtime.controls.KeysAndMouse;
import org.stridelab.runtime.controls.VirtualBody;
import org.stridelab.runtime.display.Controllers;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.panels.BlockTypeface;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.view.RunView;

/** On a desktop, a click works the control that a task waits for, and the key that travels does not. */
class MouseAnswersTest {
    private final KeysAndMouse keys = new KeysAndMouse();
    private final VirtualBody body = new VirtualBody(keys, new Camera());
    private final Tracking tracking = new Tracking();
    private final Scene scene = new Scene();
    private long nanos;

    private void pass(double seconds, ReachTrial done, RunView view) {
        for (int frame = 0; frame < 60 * seconds; frame++) {
            nanos += 16_666_667;
            tracking.begin(nanos, 0, null);
            body.move(tracking);
            keys.clear();
            done.trial.offer(nanos, tracking.sample());
            scene.clear();
            view.draw(tracking, 0, scene);
            body.see(scene);
        }
    }

    private void click() {
        keys.note(KeyCode.LEFT_MOUSE, true);
        keys.note(KeyCode.LEFT_MOUSE, false);
    }

    private List<String> signs() {
        return IntStream.range(0, scene.itemCount())
                .mapToObj(index -> scene.item(index).picture())
                .filter(Objects::nonNull)
                .map(Picture::words)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"arm-swing, grip", "cart, grip", "continuous, trigger", "teleport, trigger", "grab-move, trigger"})
    void theyTravelByKeyAndAnswerByMouse(String technique, String button) {
        ReachTrial done = new ReachTrial(
                ReachTrial.world(""),
                1,
                List.of(
                        new Phase(
                                "reach",
                                "",
                                new Settings(Map.of("trial.durationS", 8.5)),
                                ReachTrial.phase("reach", "targets", "{'x': 15, 'z': 15}")
                                        .lists()),
                        ReachTrial.phase("point")),
                List.of(ReachTrial.phase("n-back")),
                Plugins.builtIn(),
                "technique=" + technique,
                "n-back.button=" + button);
        body.follow(Catalogue.builtIn().technique(technique).gesture());
        PanelPainter painter =
                new PanelPainter(new BlockTypeface(), Phrases.builtIn().holding(Controllers.DESKTOP));
        RunView view = new RunView(done.trial, Landscape.NONE, painter, Rigs.builtIn());
        pass(4.8, done, view);
        assertThat(signs()).as("the third letter").anyMatch(words -> words.matches("[A-Z]"));
        keys.move(0, 150);
        keys.note(KeyCode.W, true);
        pass(1, done, view);
        keys.note(KeyCode.W, false);
        pass(1, done, view);
        click();
        pass(2.5, done, view);
        keys.note(KeyCode.W, true);
        pass(0.5, done, view);

        assertThat(done.trial.view().body().groundPoint().z()).isLessThan(-0.2);
        assertThat(done.events("item-scored"))
                .map(event -> event.values().containsKey("response_time_s"))
                .containsExactly(false, true);
        assertThat(signs()).containsExactly("Point to where you started", "Click to answer");
        click();
        pass(0.1, done, view);
        assertThat(done.events("pointed")).hasSize(1);
    }
}
