package org.stridelab.protocols.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.ChunkCodec;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.study.StudyFile;

class RecordingLimitsTest {
    private static final UUID ID = new UUID(1, 2);
    private static final int DAY = 7_776_000;
    private static final TrialEvent COIN = new TrialEvent(0, 0, "coin", 1, 0, 0, 0, "", Map.of());

    private static Chunk chunk(int firstTick, int frames, int channels, int events) {
        return new Chunk(
                firstTick,
                Collections.nCopies(frames, new Frame(new int[channels])),
                List.of(),
                Collections.nCopies(events, COIN));
    }

    private static void assertRefused(Consumer<ByteBuffer> changeOfHeader, String words) {
        byte[] bytes = ChunkCodec.encode(chunk(0, 1, Channel.COUNT, 0));
        changeOfHeader.accept(ByteBuffer.wrap(bytes));
        assertThatThrownBy(() -> ChunkCodec.decode(bytes))
                .isInstanceOf(MalformedMessageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void aChunkAtEveryLimitIsTaken() {
        Chunk full = chunk(DAY - 899, 900, 128, 5000);
        assertThat(ChunkCodec.decodeNew(ChunkCodec.encode(full))).isEqualTo(full);
    }

    @Test
    void tooManyFramesOrChannelsAreNamedWithTheirLimit() {
        assertThatThrownBy(() -> chunk(0, 901, 128, 0)).hasMessageContaining("at most 900 frames, not 901");
        assertRefused(header -> header.putShort(5, (short) 901), "at most 900 frames, not 901");
        assertThatThrownBy(() -> chunk(0, 1, 129, 0)).hasMessageContaining("at most 128 channels, not 129");
        assertRefused(header -> header.putShort(7, (short) 129), "at most 128 channels, not 129");
    }

    @Test
    void soAreTooManyEvents() {
        byte[] json = Messages.toBytes(Map.of("controls", List.of(), "events", Collections.nCopies(5001, COIN)));
        byte[] bytes = ByteBuffer.allocate(13 + json.length)
                .put((byte) 1)
                .putLong(0)
                .putInt(json.length)
                .put(json)
                .array();
        assertThatThrownBy(() -> ChunkCodec.decode(bytes))
                .isInstanceOf(MalformedMessageException.class)
                .hasMessageContaining("at most 5000 events and controls, not 5001");
    }

    @Test
    void soAreTooManyChannelsInAnOpening() {
        TrialSetup setup = ((Step.Trial) StudyFile.example("swing-variants")
                        .stepsFor("P", new Assignment(0, 1))
                        .get(1))
                .setup();
        List<String> own = IntStream.range(Channel.COUNT, 128)
                .mapToObj(index -> "c" + index)
                .toList();
        String json =
                Messages.toText(new TrialOpening(ID, ID, 1, Instant.EPOCH, null, "headset", 1, setup, own, Map.of()));
        assertThatThrownBy(() -> Messages.read(json.replace("\"c127\"", "\"c127\",\"c128\""), TrialOpening.class))
                .isInstanceOf(MalformedMessageException.class)
                .hasMessageContaining("at most 128 channels, not 129");
    }

    @Test
    void aChunkThatOnlyEndsAfterADayIsRefusedWhenItIsNewButStaysReadable() {
        String words = "at most 24 hours, so its ticks run from 0 to 7776000, not to 7776001";
        assertRefused(header -> header.putInt(1, DAY + 1), words);
        ChunkRecord late = ChunkRecord.of(ChunkRecord.Kind.SEALED, ID, 1, chunk(DAY, 2, Channel.COUNT, 0));
        assertThatThrownBy(late::decodeNew)
                .isInstanceOf(MalformedMessageException.class)
                .hasMessageContaining(words);
        assertThat(late.decode().frames()).hasSize(2);
    }
}
