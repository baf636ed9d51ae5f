package org.stridelab.launcher.bench;

import java.util.List;
import java.util.UUID;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.ChunkCodec;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.bench.SimulatedLap;

/** One simulated lap's chunks, encoded once, which every attempt in a benchmark sends as its own. */
record RecordedLap(List<String> channels, List<byte[]> chunks, int frames) {
    static RecordedLap ofLap(int seed) throws InterruptedException {
        SimulatedLap lap = SimulatedLap.run(Catalogue.builtIn().defaults(), seed);
        List<Chunk> chunks = lap.chunks();
        return new RecordedLap(
                lap.channels(), chunks.stream().map(ChunkCodec::encode).toList(), lap.frames());
    }

    ChunkRecord chunk(UUID attempt, int number) {
        return new ChunkRecord(ChunkRecord.Kind.SEALED, attempt, number, chunks.get(number - 1));
    }
}
