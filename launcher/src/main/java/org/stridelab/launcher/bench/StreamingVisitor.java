package org.stridelab.launcher.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.Visit;

/** Makes the requests of a visitor's page, without a browser. Its trials are true ones for its own seeds, so they replay. */
final class StreamingVisitor {
    private record Admitted(Client client, StationIdentity station, SessionPlan plan) {}

    private static final Pattern VISIT = Pattern.compile("id=\"station\"[^>]*>([^<]+)<");
    private static final long HALF_SECOND = 500_000_000;

    private final Client browser;
    private final String link;

    /** What it sends in each second. */
    private final List<List<SessionRecord>> uploads = new ArrayList<>();

    private @Nullable Admitted admitted;

    StreamingVisitor(Client browser, String link) {
        this.browser = browser;
        this.link = link;
    }

    /** Enrols and takes the session, and returns the milliseconds that this took. */
    double arrive() throws IOException {
        long start = System.nanoTime();
        browser.page(link);
        Matcher page = VISIT.matcher(browser.follow(link, "input=" + TrialOpening.SIMULATED));
        if (!page.find()) {
            throw new IOException("The link did not lead to the station's page.");
        }
        Visit visit = Messages.read(page.group(1), Visit.class);
        browser.page(visit.standing());
        Client client = browser.as(visit.token());
        StationIdentity station = new StationIdentity(visit.station(), "Bench");
        SessionRequest request = new SessionRequest(visit.participant(), station, TrialOpening.SIMULATED, null);
        admitted = new Admitted(
                client,
                station,
                client.call("/studies/" + visit.study() + "/sessions", request, Handover.class)
                        .plan());
        return (System.nanoTime() - start) / 1e6;
    }

    /** Simulates the session, whose steps must be laps of the parkour. */
    void record() throws InterruptedException {
        Admitted own = Objects.requireNonNull(admitted);
        for (int step = 0; step < own.plan().steps().size(); step++) {
            TrialSetup setup =
                    own.plan().steps().get(step).asTrial().orElseThrow().setup();
            List<SessionRecord> records = RecordedLap.of(setup.settings(), setup.seed())
                    .attempt(own.plan(), step, own.station().id());
            // The opening goes with the first chunk, and the closing with the last.
            for (int chunk = 1; chunk < records.size() - 1; chunk++) {
                uploads.add(records.subList(
                        chunk == 1 ? 0 : chunk, chunk == records.size() - 2 ? records.size() : chunk + 1));
            }
        }
    }

    /** Each second a chunk and a heartbeat. Their replies are timed from when they were due. */
    double[] stream() throws IOException, InterruptedException {
        Admitted own = Objects.requireNonNull(admitted);
        double[] millis = new double[2 * uploads.size()];
        long first = System.nanoTime();
        TrialOpening running = (TrialOpening) uploads.get(0).get(0);
        for (int index = 0; index < millis.length; index++) {
            List<SessionRecord> records = uploads.get(index / 2);
            running = records.get(0) instanceof TrialOpening next ? next : running;
            Heartbeat beat = new Heartbeat(
                    own.station(),
                    own.plan().session(),
                    0,
                    new LiveState(
                            running.attempt(),
                            running.step() + 1,
                            1,
                            index / 2.0,
                            Map.of("Stage", "1 of 4"),
                            5,
                            0,
                            -index,
                            false,
                            List.of()),
                    null,
                    new Progress(running.step(), false, false, new Progress.Signal(true, true, true, 90, 0, false)),
                    List.of());
            long due = first + index * HALF_SECOND;
            TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
            if (index % 2 == 0) {
                own.client().upload(own.plan(), records, beat);
            } else {
                own.client().post("/heartbeats", beat);
            }
            millis[index] = (System.nanoTime() - due) / 1e6;
        }
        return millis;
    }
}
