package org.stridelab.launcher.bench;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.ChunkCodec;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.runtime.bench.SimulatedLap;

/**
 * Fills the demo's study with participants who were booked and have finished. Each of their trials has all the events
 * of a simulated lap, but only its first second of motion, which no measured page reads.
 */
final class BenchParticipants {
    static final LocalDate FIRST_MONDAY = LocalDate.of(2098, 1, 6);

    private static final int LAPS = 12;
    private static final int BOOKINGS_A_DAY = 40;
    private static final int BOOKING_MINUTES = 15;

    private final StationIdentity station = new StationIdentity(UUID.randomUUID(), "Bench");
    private final Random chance = new Random(1);
    private final List<RecordedLap> laps = new ArrayList<>();
    private final BenchStudy study;
    private final Client browser;

    private int size;

    BenchParticipants(BenchStudy study, Client browser) throws IOException, InterruptedException {
        this.study = study;
        this.browser = browser;
        StreamingStation.pair(study.admin(), station);
        for (int seed = 1; seed <= LAPS; seed++) {
            SimulatedLap lap = SimulatedLap.run(Catalogue.builtIn().defaults(), seed);
            List<Frame> frames = lap.chunks().get(0).frames();
            List<TrialEvent> events = lap.stretches().stream()
                    .flatMap(stretch -> stretch.events().stream())
                    .toList();
            byte[] chunk = ChunkCodec.encode(new Chunk(0, frames, List.of(), events));
            laps.add(new RecordedLap(lap.channels(), List.of(chunk), frames.size(), Outcome.COMPLETE));
        }
    }

    void growTo(int participants) throws IOException {
        study.enrol(size + 1, participants);
        for (; size < participants; size++) {
            browser.submit(
                    "/schedule/book",
                    Map.of(
                            "study",
                            study.study(),
                            "code",
                            BenchStudy.code(size + 1),
                            "station",
                            station.id(),
                            "experimenter",
                            "admin",
                            "date",
                            FIRST_MONDAY.plusDays(size / BOOKINGS_A_DAY),
                            "time",
                            LocalTime.of(8, 0).plusMinutes((long) BOOKING_MINUTES * (size % BOOKINGS_A_DAY)),
                            "minutes",
                            BOOKING_MINUTES));
            SessionPlan plan = study.start(size + 1, station);
            List<SessionRecord> records = new ArrayList<>();
            for (int step = 0; step < plan.steps().size(); step++) {
                records.addAll(
                        plan.steps().get(step).asTrial().isPresent()
                                ? laps.get(chance.nextInt(LAPS)).attempt(plan, step, station.id())
                                : otherStep(plan, step));
            }
            study.admin().upload(plan, records, null);
        }
    }

    private List<SessionRecord> otherStep(SessionPlan plan, int step) {
        List<SessionRecord> records = new ArrayList<>();
        records.add(new StepEvent(UUID.randomUUID(), station.id(), step, StepEvent.Kind.STARTED, Instant.now(), null));
        Step.Questions questions = plan.steps().get(step).asQuestions().orElse(null);
        if (questions != null) {
            List<Item> items = questions.questionnaire().items();
            int turn = chance.nextInt(items.size());
            for (int index = 0; index < items.size(); index++) {
                List<String> options = items.get(index).options();
                // A ranking gives each place once.
                int choice =
                        questions.ranked().isEmpty() ? chance.nextInt(options.size()) : (index + turn) % items.size();
                records.add(new Response(
                        UUID.randomUUID(),
                        station.id(),
                        step,
                        items.get(index).id(),
                        options.get(choice),
                        TrialOpening.SIMULATED,
                        Instant.now(),
                        null));
            }
        }
        records.add(new StepEvent(UUID.randomUUID(), station.id(), step, StepEvent.Kind.FINISHED, Instant.now(), null));
        return records;
    }
}
