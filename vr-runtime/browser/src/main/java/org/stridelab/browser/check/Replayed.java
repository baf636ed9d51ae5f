package org.stridelab.browser.check;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.ChunkCodec;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Rerun;

/**
 * What an attempt gives when this platform runs it again.
 *
 * @param tickMicros the mean tick of the fastest timed run, or 0 without any
 */
public record Replayed(Results results, double tickMicros) {

    /**
     * These must be the same on every platform.
     *
     * @param records a hash of the records as this platform writes them again
     * @param chunks a hash of the frames and events
     * @param poses a hash of every bit of the rig's pose at each tick, since a stored frame is rounded
     */
    public record Results(int ticks, int events, boolean asRecorded, String records, String chunks, long poses) {}

    private static final class PoseHash {
        private long hash;

        void add(BodyView body) {
            Vector3dc at = body.groundPoint();
            Quaterniondc turn = body.orientation();
            for (double number : new double[] {
                at.x(), at.y(), at.z(), turn.x(), turn.y(), turn.z(), turn.w(), body.scale(), body.speedMps()
            }) {
                hash = Long.rotateLeft(hash ^ Double.doubleToLongBits(number), 29) * 0x9E3779B97F4A7C15L;
            }
        }
    }

    /** One for each attempt in a stream of records. */
    public static List<Replayed> of(byte[] stream, Plugins plugins, int timedRuns) {
        List<SessionRecord> records = RecordStream.readAll(stream);
        String written = Sha256.hex(RecordStream.encodeAll(records));
        List<Replayed> attempts = new ArrayList<>();
        for (SessionRecord record : records) {
            if (record instanceof TrialOpening opening) {
                Recording recording = Recording.of(records, opening.attempt());
                Results results = results(recording, plugins, written);
                attempts.add(new Replayed(
                        results, fastestNanos(recording, plugins, timedRuns) / 1e3 / Math.max(1, results.ticks())));
            }
        }
        return attempts;
    }

    private static Results results(Recording recording, Plugins plugins, String written) {
        Rerun rerun = new Rerun(recording.plan(), recording.opening(), plugins);
        PoseHash poses = new PoseHash();
        List<Chunk> again = new ArrayList<>();
        StringBuilder hashes = new StringBuilder();
        for (Chunk recorded : recording.chunks()) {
            Chunk chunk = rerun.run(recorded, view -> poses.add(view.body()));
            again.add(chunk);
            hashes.append(Sha256.hex(ChunkCodec.encode(chunk)));
        }
        Recording replayed = new Recording(recording.plan(), recording.opening(), again);
        return new Results(
                replayed.frames().size(),
                replayed.events().size(),
                replayed.frames().equals(recording.frames())
                        && replayed.events().equals(recording.events()),
                written,
                Sha256.hex(hashes.toString()),
                poses.hash);
    }

    private static long fastestNanos(Recording recording, Plugins plugins, int runs) {
        long fastest = 0;
        for (int run = 0; run < runs; run++) {
            Rerun rerun = new Rerun(recording.plan(), recording.opening(), plugins);
            long start = System.nanoTime();
            recording.chunks().forEach(rerun::run);
            long took = System.nanoTime() - start;
            fastest = run == 0 ? took : Math.min(fastest, took);
        }
        return fastest;
    }
}
