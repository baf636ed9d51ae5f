package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.ChunkCodec;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.server.Api;
import org.stridelab.server.MadeUpAttempt;
import org.stridelab.server.SharedServer;

@ExtendWith(SharedServer.class)
class ReplayPageTest {
    /** It stands still but for a short teleport at tick 40, and one across the first banner at tick 61. Neither tick is a third one. */
    private static Chunk recorded() {
        List<Frame> frames = IntStream.range(0, 180)
                .mapToObj(tick -> {
                    int[] values = new int[Channel.COUNT];
                    Stream.of(Channel.HEAD_QW, Channel.RIG_QW, Channel.RIG_SCALE)
                            .forEach(channel -> values[channel.index()] = Frame.quantise(1));
                    values[Channel.RIG_Z_M.index()] = Frame.quantise(tick < 40 ? -5 : tick < 61 ? -5.4 : -12);
                    return new Frame(values);
                })
                .toList();
        return new Chunk(
                0,
                frames,
                List.of(),
                List.of(
                        new TrialEvent(10, 10 / 90.0, "respawn", 0, 3, -9, -5, "fall", Map.of()),
                        new TrialEvent(40, 40 / 90.0, "teleport", 0, 0, 0, -5.4, "", Map.of("distance_m", 0.4)),
                        new TrialEvent(61, 60.5 / 90, "teleport", 0, 0, 0, -12, "", Map.of("distance_m", 6.6)),
                        new TrialEvent(61, 60.5 / 90, "stage-start", 1, 0, 0, -12, "", Map.of())));
    }

    @Test
    void theMarkerIsWhereATeleportLandsAtItsEventAndAFallBeforeTheStartIsNotCounted(Api api) {
        String study = api.createStudy(Api.conditions(2));
        api.enrol(study, "real", "P1").expect(201);
        UUID station = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, "P1", station).plan();
        TrialOpening opening = new MadeUpAttempt(plan, 0, station, 1).opening;
        api.upload(
                        plan,
                        List.of(
                                opening,
                                new ChunkRecord(
                                        ChunkRecord.Kind.SEALED, opening.attempt(), 1, ChunkCodec.encode(recorded()))))
                .expect(200);

        try (Tab tab = Tab.ofAdmin(api)) {
            String path = "/studies/" + study + "/replay?attempt=" + opening.attempt();
            tab.open(path + "#t=0.44");
            Locator map = tab.page.locator(".map svg").first();
            for (String z : List.of("-5", "-5.4", "-12")) {
                assertThat(map.locator(".runner"))
                        .hasAttribute("transform", Pattern.compile("translate\\(0 " + z + "\\)"));
                if (!z.equals("-12")) {
                    tab.press("Next event");
                }
            }
            assertThat(tab.page.locator("#latest")).containsText("Respawn: fall (not counted)");
            assertThat(map.locator(".respawns")).hasAttribute("d", "");
            assertThat(tab.page.locator("#timeline")).not().containsText("Respawns");
            tab.inspect("replay-teleport");
        }
    }
}
