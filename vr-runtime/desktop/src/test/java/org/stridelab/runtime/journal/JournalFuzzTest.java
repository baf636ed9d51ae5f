package org.stridelab.runtime.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.disk.UserFiles;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.runtime.disk.FileStorage;

/** Whatever a journal holds, a station starts and keeps every whole record. {@code -Dfuzz.times=N} runs N times the cases. */
class JournalFuzzTest {
    private static final int CASES = 100 * Integer.getInteger("fuzz.times", 1);

    @Test
    void aDamagedJournalIsMendedOnceAndKeepsItsWholeRecords(@TempDir Path folder) {
        for (int seed = 0; seed < CASES; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            String name = "seed " + seed;
            Assertions.assertTimeoutPreemptively(
                    Duration.ofMinutes(1),
                    () -> Assertions.assertDoesNotThrow(() -> recover(folder, random), name),
                    name);
        }
    }

    @Test
    void recordsThatAreWholeButMakeNoSenseLeaveTheAttemptInterrupted(@TempDir Path folder) throws IOException {
        UUID id = new UUID(3, 4);
        List<Frame> frames = Collections.nCopies(600, new Frame(new int[Channel.COUNT]));
        TrialEvent end = new TrialEvent(0, 0, EventTypes.TRIAL_END, 1, 0, 0, 0, "complate", Map.of());
        Path journal = Files.write(
                folder.resolve(id + ".journal"),
                RecordStream.encodeAll(List.of(
                        ChunkRecord.of(
                                ChunkRecord.Kind.SEALED, id, 1, new Chunk(0, List.of(), List.of(), List.of(end))),
                        ChunkRecord.of(ChunkRecord.Kind.FRAGMENT, id, 2, new Chunk(0, frames, List.of(), List.of())),
                        ChunkRecord.of(
                                ChunkRecord.Kind.FRAGMENT, id, 2, new Chunk(600, frames, List.of(), List.of())))));
        JournalRecovery.recover(new FileStorage(folder), journal.getFileName().toString(), notice -> {});
        assertThat(RecordStream.readAll(Files.readAllBytes(journal)))
                .last()
                .extracting("outcome")
                .isEqualTo(Outcome.INTERRUPTED);
    }

    private static void recover(Path folder, Random random) throws IOException {
        Path journal = folder.resolve(new UUID(1, 2) + ".journal");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(RecordStream.header());
        List<byte[]> whole = new ArrayList<>();
        for (byte[] record : attempt(random)) {
            boolean spared = random.nextInt(4) > 0;
            bytes.writeBytes(spared ? record : damaged(record, random));
            if (spared) {
                whole.add(record);
            }
        }
        Files.write(journal, bytes.toByteArray());
        assertThat(JournalRecovery.recover(
                        new FileStorage(folder), journal.getFileName().toString(), notice -> {}))
                .isPresent();
        byte[] mended = Files.readAllBytes(journal);
        assertThat(RecordStream.readAll(mended).stream()
                        .map(RecordStream::encode)
                        .map(ByteBuffer::wrap))
                .containsAll(whole.stream().map(ByteBuffer::wrap).toList());
        JournalRecovery.recover(new FileStorage(folder), journal.getFileName().toString(), Assertions::fail);
        assertThat(Files.readAllBytes(journal)).isEqualTo(mended);
        for (Path kept : UserFiles.list(folder, ".torn")) {
            Files.delete(kept);
        }
    }

    private static List<byte[]> attempt(Random random) {
        ChunkSealer sealer = new ChunkSealer(new UUID(3, 4));
        List<byte[]> records = new ArrayList<>();
        int stretches = 1 + random.nextInt(12);
        for (int i = 0; i < stretches; i++) {
            List<TrialEvent> events = i == stretches - 1 && random.nextBoolean()
                    ? List.of(new TrialEvent(18 * i, 1, EventTypes.TRIAL_END, 1, 0, 0, 0, "complete", Map.of()))
                    : List.of();
            Frame frame = new Frame(random.ints(Channel.COUNT, 0, 100).toArray());
            records.add(RecordStream.encode(
                    sealer.add(new Chunk(18 * i, Collections.nCopies(18, frame), List.of(), events))));
        }
        return records;
    }

    private static byte[] damaged(byte[] record, Random random) {
        byte[] noise = new byte[random.nextInt(300)];
        return switch (random.nextInt(8)) {
            case 0 -> Arrays.copyOf(record, random.nextInt(record.length - Integer.BYTES));
            case 1 -> noise;
            case 2 -> {
                random.nextBytes(noise);
                yield noise;
            }
            case 3 -> {
                record[random.nextInt(record.length)] = (byte) random.nextInt();
                yield record;
            }
            default -> {
                // Past the checksum, and half of the time in the chunk's number, tick and counts.
                record[random.nextBoolean() ? 21 + random.nextInt(17) : 4 + random.nextInt(record.length - 8)] ^=
                        (byte) (1 << random.nextInt(8));
                CRC32C crc = new CRC32C();
                crc.update(record, 4, record.length - 8);
                yield ByteBuffer.wrap(record)
                        .putInt(record.length - 4, (int) crc.getValue())
                        .array();
            }
        };
    }
}
