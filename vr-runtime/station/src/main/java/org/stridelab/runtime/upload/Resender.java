package org.stridelab.runtime.upload;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.session.Dated;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.wire.LostSession;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.client.ServerRefusal;
import org.stridelab.runtime.journal.Backlog;
import org.stridelab.runtime.journal.StationFiles;
import org.stridelab.runtime.journal.Storage;

/** Sends journals again, to a server that has lost what it had acknowledged. It only reads them. */
public final class Resender {
    /** Of the records, and of the journals that the server would not take in full. */
    public record Tally(int stored, int repeated, int failedJournals) {}

    /** {@code at} is by the server's clock, if the journal tells the offset. */
    private record Start(String journal, SessionPlan plan, UUID station, UUID firstRecord, int step, Instant at) {
        LostSession session() {
            return new LostSession(plan, station, firstRecord, at);
        }

        Start correctedBy(Dated record) {
            return new Start(journal, plan, station, firstRecord, step, record.byServersClock(at));
        }
    }

    private static final String MENDING = ". A station mends a torn journal in its folder when it starts.";

    private final Storage storage;
    private final ServerClient server;
    private final Consumer<String> notices;
    private final Consumer<SessionPlan> broughtBack;
    /** The restore after which a station sends its own journals; null where a person sends them. */
    private final @Nullable String restore;

    private final Map<String, String> failures = new LinkedHashMap<>();
    private Map<String, Long> lengths = Map.of();
    private int stored;
    private int repeated;

    Resender(
            Storage storage,
            ServerClient server,
            @Nullable String restore,
            Consumer<String> notices,
            Consumer<SessionPlan> broughtBack) {
        this.storage = storage;
        this.broughtBack = broughtBack;
        this.server = server;
        this.restore = restore;
        this.notices = notices;
    }

    /**
     * Sends sessions in the order in which they began, in which they were given their orders; a first before any second.
     * {@code broughtBack} hears of each session of which the server has taken a record that it lacked.
     */
    public static Tally resend(
            Storage storage,
            List<String> journals,
            ServerClient server,
            Consumer<String> notices,
            Consumer<SessionPlan> broughtBack)
            throws IOException, InterruptedException {
        Resender resender = new Resender(storage, server, null, notices, broughtBack);
        Map<String, Long> whole = new LinkedHashMap<>();
        for (String journal : journals) {
            whole.put(journal, storage.size(journal));
        }
        int failed = resender.send(whole).size();
        return new Tally(resender.stored, resender.repeated, failed);
    }

    /** Sends so many bytes of each, and returns a sentence for each that was not taken in full. */
    Map<String, String> send(Map<String, Long> journals) throws IOException, InterruptedException {
        lengths = journals;
        List<Start> starts = new ArrayList<>();
        for (String journal : journals.keySet()) {
            startOf(journal).ifPresent(starts::add);
        }
        starts.sort(Comparator.comparing((Start start) -> start.plan().number()).thenComparing(Start::at));
        Map<UUID, List<Start>> sessions = new LinkedHashMap<>();
        starts.forEach(start -> sessions.computeIfAbsent(start.plan().session(), unused -> new ArrayList<>())
                .add(start));
        for (List<Start> ofSession : sessions.values()) {
            sendSession(ofSession);
        }
        return failures;
    }

    /** Records arrive in their journal's order, so the last one tells, and a year's journals need not all be sent. */
    boolean isOnServer(String journal, long length) throws IOException, InterruptedException {
        try {
            List<SessionRecord> last = List.of();
            for (long at = RecordStream.header().length; at < length; ) {
                Backlog.Batch batch = Backlog.batchOf(storage, journal, at, length);
                if (!batch.records().isEmpty()) {
                    last = List.of(batch.records().get(batch.records().size() - 1));
                }
                at = batch.endsAt();
            }
            Optional<UUID> session = StationFiles.sessionOf(journal);
            return last.isEmpty() || (session.isPresent() && server.has(session.get(), last, restore));
        } catch (MalformedMessageException e) {
            return false;
        } catch (ServerRefusal e) {
            requireToConcernOneJournal(e);
            return false;
        }
    }

    /** A journal that holds only its plan has nothing to send. */
    private Optional<Start> startOf(String journal) throws IOException {
        Start start = null;
        try (InputStream in = storage.read(journal, 0)) {
            RecordStream stream = RecordStream.open(in);
            if (!(stream.next() instanceof SessionPlan plan)) {
                throw new MalformedMessageException("it does not start with its session's plan");
            }
            for (SessionRecord record = stream.next(); record != null; record = stream.next()) {
                if (start == null && record instanceof StepEvent event) {
                    start = new Start(journal, plan, event.station(), event.id(), event.step(), event.at());
                    if (event.clockOffsetS() != null) {
                        return Optional.of(start.correctedBy(event));
                    }
                } else if (record instanceof TrialOpening trial) {
                    if (start == null) {
                        start = new Start(
                                journal, plan, trial.station(), trial.attempt(), trial.step(), trial.startedAt());
                    }
                    if (trial.clockOffsetS() != null) {
                        return Optional.of(start.correctedBy(trial));
                    }
                }
            }
        } catch (MalformedMessageException e) {
            // Sending meets the damage again, and names it.
            if (start == null) {
                fail(journal, e.getMessage() + MENDING);
            }
        }
        return Optional.ofNullable(start);
    }

    /** Goes by their first steps, which no wrong clock can mix up. */
    private void sendSession(List<Start> byTime) throws IOException, InterruptedException {
        if (byTime.size() > 1) {
            try {
                // The last station may still be at it, and would leave if it heard that an earlier one has the session.
                server.takeUp(byTime.get(byTime.size() - 1).session());
            } catch (ServerRefusal e) {
                requireToConcernOneJournal(e);
            }
        }
        int before = stored;
        try {
            for (Start start :
                    byTime.stream().sorted(Comparator.comparing(Start::step)).toList()) {
                send(start);
            }
        } finally {
            if (stored > before) {
                broughtBack.accept(byTime.get(0).plan());
            }
        }
    }

    private void send(Start start) throws IOException, InterruptedException {
        long end = Objects.requireNonNull(lengths.get(start.journal()));
        List<String> refusals = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        try {
            UUID session = server.takeUp(start.session());
            for (long at = RecordStream.header().length; at < end; ) {
                Backlog.Batch batch = Backlog.batchOf(storage, start.journal(), at, end);
                BatchSplitter.send(
                        batch.records(),
                        part -> count(server.resend(session, start.station(), part, restore)),
                        refusals::add);
                at = batch.endsAt();
            }
        } catch (ServerRefusal e) {
            requireToConcernOneJournal(e);
            reasons.add(String.valueOf(e.getMessage()));
        } catch (MalformedMessageException e) {
            reasons.add(e.getMessage() + MENDING);
        }
        if (!refusals.isEmpty()) {
            reasons.add(0, refusals.get(0) + " (Records refused: " + refusals.size() + ".)");
        }
        if (!reasons.isEmpty()) {
            fail(start.journal(), String.join(" ", reasons));
        }
    }

    /** Any other refusal, such as of the token, would meet every journal. */
    private void requireToConcernOneJournal(ServerRefusal refusal) {
        if (!(restore != null && refusal.isForbidden())
                && !refusal.concernsContent()
                && !refusal.concernsSize()
                && !refusal.isUnknownThere()) {
            throw refusal;
        }
    }

    private void count(Receipt receipt) {
        stored += receipt.stored();
        repeated += receipt.repeated();
    }

    private void fail(String journal, String why) {
        failures.put(journal, storage.locate(journal) + " was not sent in full: " + why);
        notices.accept(failures.get(journal));
    }
}
