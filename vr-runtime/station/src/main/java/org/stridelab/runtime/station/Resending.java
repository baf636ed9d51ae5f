package org.stridelab.runtime.station;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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

/** Sends journals again, to a server that has lost what it had acknowledged. It only reads them. */
public final class Resending {
    /** Of the records, and of the journals that the server would not take in full. */
    public record Tally(int stored, int repeated, int failedJournals) {}

    /** {@code at} is by the server's clock, if the journal tells the offset. */
    private record Start(Path journal, SessionPlan plan, UUID station, UUID firstRecord, int step, Instant at) {
        LostSession session() {
            return new LostSession(plan, station, firstRecord, at);
        }

        Start correctedBy(Dated record) {
            return new Start(journal, plan, station, firstRecord, step, record.byServersClock(at));
        }
    }

    private static final String MENDING = ". A station mends a torn journal in its folder when it starts.";

    private final ServerClient server;
    private final Consumer<String> notices;
    private final Consumer<SessionPlan> broughtBack;
    /** The restore after which a station sends its own journals; null where a person sends them. */
    private final @Nullable String restore;

    private final Map<Path, String> failures = new LinkedHashMap<>();
    private Map<Path, Long> lengths = Map.of();
    private int stored;
    private int repeated;

    private Resending(
            ServerClient server,
            @Nullable String restore,
            Consumer<String> notices,
            Consumer<SessionPlan> broughtBack) {
        this.broughtBack = broughtBack;
        this.server = server;
        this.restore = restore;
        this.notices = notices;
    }

    static Resending byStation(ServerClient server, String restore, Consumer<String> notices) {
        return new Resending(
                server,
                restore,
                notices,
                plan -> notices.accept("The server was restored from a backup, and has been sent what it lacked of "
                        + plan.participant() + " in " + plan.study() + "."));
    }

    /** Sends sessions in the order in which they began, in which they were given their orders; a first before any second. */
    public static Tally of(List<Path> journals, ServerClient server, Consumer<String> notices)
            throws IOException, InterruptedException {
        return of(journals, server, notices, plan -> {});
    }

    /** {@code broughtBack} hears of each session of which the server has taken a record that it lacked. */
    public static Tally of(
            List<Path> journals, ServerClient server, Consumer<String> notices, Consumer<SessionPlan> broughtBack)
            throws IOException, InterruptedException {
        Resending resending = new Resending(server, null, notices, broughtBack);
        Map<Path, Long> whole = new LinkedHashMap<>();
        for (Path journal : journals) {
            whole.put(journal, Files.size(journal));
        }
        int failed = resending.send(whole).size();
        return new Tally(resending.stored, resending.repeated, failed);
    }

    /** Sends so many bytes of each, and returns a sentence for each that was not taken in full. */
    Map<Path, String> send(Map<Path, Long> journals) throws IOException, InterruptedException {
        lengths = journals;
        List<Start> starts = new ArrayList<>();
        for (Path journal : journals.keySet()) {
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
    boolean isOnServer(Path journal, long length) throws IOException, InterruptedException {
        try {
            List<SessionRecord> last = List.of();
            for (long at = RecordStream.header().length; at < length; ) {
                Backlog.Batch batch = Backlog.batchOf(journal, at, length);
                if (!batch.records().isEmpty()) {
                    last = List.of(batch.records().get(batch.records().size() - 1));
                }
                at = batch.endsAt();
            }
            Optional<UUID> session = StationFolder.sessionOf(journal);
            return last.isEmpty() || (session.isPresent() && server.has(session.get(), last, restore));
        } catch (MalformedMessageException e) {
            return false;
        } catch (ServerRefusal e) {
            requireToConcernOneJournal(e);
            return false;
        }
    }

    /** A journal that holds only its plan has nothing to send. */
    private Optional<Start> startOf(Path journal) throws IOException {
        Start start = null;
        try (InputStream in = new BufferedInputStream(Files.newInputStream(journal))) {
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
                Backlog.Batch batch = Backlog.batchOf(start.journal(), at, end);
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

    private void fail(Path journal, String why) {
        failures.put(journal, journal + " was not sent in full: " + why);
        notices.accept(failures.get(journal));
    }
}
