package org.stridelab.launcher;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Rerun;
import org.stridelab.server.ingest.AttemptStatus;

/** Runs one attempt's inputs again, and compares every frame, every event and the outcome with its recording. */
final class Recomputation {
    /**
     * What the tables must be made of. Where the inputs could not be run, it is what the chunks hold, so that the
     * server's copies are still held to those.
     */
    record Result(List<TrialEvent> events, int frames, String status) {}

    private static final String RECOMPUTED = "recomputed";

    private final StoredAttempt attempt;
    private final Verdict verdict;
    private final BooleanSupplier goOn;
    private final List<TrialEvent> recorded = new ArrayList<>();
    private final List<TrialEvent> recomputed = new ArrayList<>();
    private int frames;
    private int differingFrames;
    private String declaredOutcome = Outcome.INTERRUPTED.label();

    /** Once {@code goOn} says no, running it gives a {@link CancellationException}. */
    Recomputation(StoredAttempt attempt, Verdict verdict, BooleanSupplier goOn) {
        this.goOn = goOn;
        this.attempt = attempt;
        this.verdict = verdict;
    }

    Result run(Plugins installed) {
        Optional<String> obstacle = Rerun.obstacle(attempt.opening(), installed);
        obstacle.ifPresent(why -> verdict.leavesOut(why + "."));
        int rerun = obstacle.isPresent() ? 0 : rerun(new Rerun(attempt.plan(), attempt.opening(), installed));
        for (ChunkRecord record :
                attempt.chunks().subList(rerun, attempt.chunks().size())) {
            take(record, record.decode());
        }
        int unbroken = attempt.unbroken().size();
        if (unbroken < attempt.chunks().size() || unbroken < declaredChunks()) {
            verdict.leavesOut(
                    "Chunk " + (unbroken + 1) + " is not on the server, so nothing from there on can be run.");
        }
        return new Result(recomputed, frames, status());
    }

    /** Returns how many chunks were run. */
    private int rerun(Rerun rerun) {
        verdict.compare("the channels", attempt.opening().channels(), RECOMPUTED, rerun.channels());
        List<ChunkRecord> unbroken = attempt.unbroken();
        for (ChunkRecord record : unbroken) {
            Chunk stored = record.decode();
            Chunk again = rerun.run(stored, view -> {
                if (!goOn.getAsBoolean()) {
                    throw new CancellationException();
                }
            });
            compareFrames(stored, again, rerun.channels());
            if (differingFrames == 0) {
                verdict.compare("chunk " + record.number() + ", first tick", stored.firstTick(), RECOMPUTED, frames);
                verdict.compare("chunk " + record.number() + ", controls", stored.controls(), "run", again.controls());
            }
            recorded.addAll(stored.events());
            take(record, again);
        }
        if (differingFrames > 1) {
            verdict.differs(differingFrames + " frames differ in all");
        }
        compareEvents();
        verdict.count(frames, recomputed.size());
        return unbroken.size();
    }

    private void take(ChunkRecord record, Chunk chunk) {
        frames += chunk.frames().size();
        recomputed.addAll(chunk.events());
        for (TrialEvent event : chunk.events()) {
            if (event.type().equals(EventTypes.TRIAL_END) && record.number() <= declaredChunks()) {
                declaredOutcome = event.cause();
            }
        }
    }

    private int declaredChunks() {
        return attempt.closing().map(TrialClosing::chunks).orElse(0);
    }

    /** As the station and the server arrive at it: the outcome is that of the chunks which the closing declares. */
    private String status() {
        if (attempt.closing().isEmpty()) {
            return Outcome.INTERRUPTED.label();
        }
        TrialClosing closing = attempt.closing().get();
        if (attempt.unbroken().size() < closing.chunks()) {
            return AttemptStatus.WAITING;
        }
        if (!closing.matches(attempt.chunks().stream()
                .limit(closing.chunks())
                .map(ChunkRecord::sha256)
                .toList())) {
            verdict.differs("the chunks do not have the hash that the station declared as the trial ended");
        }
        if (closing.outcome() != Outcome.INTERRUPTED) {
            verdict.compare(
                    "the count of chunks", attempt.chunks().size(), "declared by the station", closing.chunks());
        }
        verdict.compare("the outcome", closing.outcome().label(), RECOMPUTED, declaredOutcome);
        return declaredOutcome;
    }

    /** Only the first frame that differs is spelt out, since the later ones tend to follow from it. */
    private void compareFrames(Chunk stored, Chunk again, List<String> named) {
        for (int i = 0; i < stored.frames().size(); i++) {
            Frame frame = stored.frames().get(i);
            boolean ended = i >= again.frames().size();
            if ((ended || !frame.equals(again.frames().get(i))) && ++differingFrames == 1) {
                String tick = "tick " + (frames + i);
                if (ended) {
                    verdict.compare(tick, "a frame", RECOMPUTED, "none, since the trial has ended");
                } else {
                    compareCells(tick, cells(frame, named), cells(again.frames().get(i), named));
                }
            }
        }
    }

    /** Only the first that differs is named. */
    private void compareEvents() {
        int at = Arrays.mismatch(recorded.toArray(), recomputed.toArray());
        if (at < 0) {
            return;
        }
        if (name(recorded, at).equals(name(recomputed, at))) {
            TrialEvent again = recomputed.get(at);
            compareCells("tick " + again.tick() + ", event " + again.type(), cells(recorded.get(at)), cells(again));
        } else {
            verdict.compare("event " + (at + 1), name(recorded, at), RECOMPUTED, name(recomputed, at));
        }
    }

    private void compareCells(String place, Map<String, String> stored, Map<String, String> again) {
        if (stored.equals(again)) {
            verdict.differs(place + ": a zero is stored with another sign than was recomputed");
        }
        Set<String> names = new LinkedHashSet<>(stored.keySet());
        names.addAll(again.keySet());
        for (String name : names) {
            verdict.compare(
                    place + ", " + name, stored.getOrDefault(name, ""), RECOMPUTED, again.getOrDefault(name, ""));
        }
    }

    private static String name(List<TrialEvent> events, int at) {
        return at < events.size()
                ? events.get(at).type() + " at tick " + events.get(at).tick()
                : "";
    }

    private static Map<String, String> cells(Frame frame, List<String> named) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (Channel channel : Channel.values()) {
            cells.put(channel.column(), Decimals.format(frame.get(channel)));
        }
        for (int i = 0; i < frame.channels() - Channel.COUNT; i++) {
            cells.put(
                    i < named.size() ? named.get(i) : "channel " + (Channel.COUNT + i + 1),
                    frame.stored(Channel.COUNT + i) == Frame.UNSET
                            ? ""
                            : Decimals.format(Frame.quantity(frame.stored(Channel.COUNT + i))));
        }
        return cells;
    }

    private static Map<String, String> cells(TrialEvent event) {
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put("time_s", exactly(event.timeS()));
        cells.put("stage", String.valueOf(event.stage()));
        cells.put("x_m", exactly(event.x()));
        cells.put("y_m", exactly(event.y()));
        cells.put("z_m", exactly(event.z()));
        cells.put("cause", event.cause());
        event.values().forEach((name, value) -> cells.put("detail " + name, exactly(value)));
        return cells;
    }

    private static String exactly(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
