package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialOpening;

/**
 * What has reached a station's journals, read as a kill left them and without the station's recovery: every frame at
 * its tick, whichever kind of record held it.
 */
final class Journalled {
    final Map<UUID, List<Frame>> frames = new HashMap<>();
    /** Answers with their text, and ratings and step events with none. */
    final Map<UUID, String> notes = new HashMap<>();

    /** Whether a journal ends in something other than a whole record. */
    boolean read(Path folder) throws IOException {
        boolean torn = false;
        for (Path journal : Stored.journals(folder)) {
            byte[] bytes = Files.readAllBytes(journal);
            int end = endOfWholeRecords(bytes);
            addAll(RecordStream.readAll(Arrays.copyOf(bytes, end)));
            torn |= end < bytes.length;
        }
        return torn;
    }

    synchronized void addAll(List<SessionRecord> records) {
        records.forEach(this::add);
    }

    private void add(SessionRecord record) {
        if (record instanceof TrialOpening opening) {
            frames.putIfAbsent(opening.attempt(), new ArrayList<>());
        } else if (record instanceof ChunkRecord part) {
            Chunk chunk = part.decode();
            List<Frame> known = frames.get(part.attempt());
            assertThat(chunk.firstTick()).as("no gap in a journal").isLessThanOrEqualTo(known.size());
            for (int i = 0; i < chunk.frames().size(); i++) {
                if (chunk.firstTick() + i == known.size()) {
                    known.add(chunk.frames().get(i));
                } else if (!known.get(chunk.firstTick() + i)
                        .equals(chunk.frames().get(i))) {
                    throw new AssertionError("a journal has two frames for tick " + (chunk.firstTick() + i));
                }
            }
        } else if (record instanceof Response answer) {
            notes.put(answer.id(), answer.answer());
        } else if (record instanceof SicknessRating rating) {
            notes.put(rating.id(), "");
        } else if (record instanceof StepEvent event) {
            notes.put(event.id(), "");
        }
    }

    private static int endOfWholeRecords(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int at = RecordStream.header().length;
        while (at + 8 < bytes.length && in.getInt(at) > 0 && in.getInt(at) <= bytes.length - at - 8) {
            CRC32C crc = new CRC32C();
            crc.update(bytes, at + 4, in.getInt(at));
            if ((int) crc.getValue() != in.getInt(at + 4 + in.getInt(at))) {
                break;
            }
            at += in.getInt(at) + 8;
        }
        return at;
    }
}
