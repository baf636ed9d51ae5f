package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.protocols.wire.StationIdentity;

/** A paired station's single chunks, as they come in a trial. */
@ExtendWith(SharedServer.class)
class LiveChunksTest {
    private final Api api;
    private final String study;
    private final MadeUpStation station;
    private final SessionPlan plan;
    private final MadeUpAttempt attempt;

    LiveChunksTest(Api api) {
        this.api = api;
        study = api.createStudy(Api.conditions(2));
        api.enrol(study, "real", "P1", "P2").expect(201);
        station = new MadeUpStation(api).pair();
        plan = station.start(study, "P1");
        attempt = new MadeUpAttempt(plan, 0, station.id(), 3);
    }

    private Api.Reply send(SessionRecord record) {
        return station.upload(plan, List.of(record));
    }

    private List<String> trials() {
        return Api.columns(api.rows(study, "trials", "real"), "status", "frames");
    }

    @Test
    void eachIsStoredOnceInAnyOrderAndTheLastOneCompletesAClosedAttempt() {
        send(attempt.chunks.get(0)).expectRefusal(409, "opening must come first");
        send(attempt.opening).expect(200);
        assertThat(send(attempt.chunks.get(2)).expect(200).text()).contains("\"stored\":1");
        assertThat(send(attempt.chunks.get(2)).expect(200).text()).contains("\"stored\":0");
        send(attempt.chunks.get(0)).expect(200);
        assertThat(trials()).containsExactly("running 180");
        send(attempt.closing).expect(200);
        send(attempt.chunks.get(1)).expect(200);
        assertThat(trials()).containsExactly("complete 270");
        assertThat(api.rows(study, "events", "real")).hasSize(3);
    }

    @Test
    void oneCarriesItsHeartbeatAndBringsBackCommands() {
        send(attempt.opening).expect(200);
        api.send("POST", "/sessions/" + plan.session() + "/commands", Api.json("{'kind': 'stop'}"))
                .expect(201);
        LiveState live = new LiveState(
                attempt.opening.attempt(), 1, 1, 7.5, Map.of("Coins", "3 of 9"), 2, 0, 0, false, List.of());
        Receipt receipt = Messages.read(
                station.upload(
                                plan,
                                attempt.chunks.get(0),
                                new Heartbeat(station.identity, plan.session(), 0, live, null, null, List.of()))
                        .expect(200)
                        .bytes(),
                Receipt.class);
        assertThat(receipt.heartbeat().commands()).containsExactly(new Command(1, Command.Kind.STOP, null));
        assertThat(station.listed().at("/session/live/timeS").asDouble()).isEqualTo(7.5);

        StationIdentity other = new StationIdentity(UUID.randomUUID(), "Other");
        station.upload(
                        plan,
                        attempt.chunks.get(1),
                        new Heartbeat(other, plan.session(), 0, live, null, null, List.of()))
                .expect(403);
        station.upload(
                        plan,
                        attempt.chunks.get(1),
                        new Heartbeat(station.identity, UUID.randomUUID(), 0, live, null, null, List.of()))
                .expect(400);
        assertThat(trials()).containsExactly("running 90");

        // As after a restore, the station has obeyed more commands than the server knows of.
        station.upload(
                        plan,
                        attempt.chunks.get(1),
                        new Heartbeat(station.identity, plan.session(), 5, live, null, null, List.of()))
                .expect(200);
        assertThat(api.send("POST", "/sessions/" + plan.session() + "/commands", Api.json("{'kind': 'pause'}"))
                        .json()
                        .get("number")
                        .asInt())
                .isEqualTo(6);
    }

    @Test
    void oneThatWouldGiveItsAttemptTooManyEventsIsRefusedWithTheLimit(StudyServer server) {
        send(attempt.opening).expect(200);
        send(attempt.chunks.get(0)).expect(200);
        SharedServer.database(server)
                .sql("update attempt set events = events + ? where id = ?")
                .params(TrialEvent.MAX_PER_ATTEMPT - 2, attempt.opening.attempt())
                .update();
        send(attempt.chunks.get(1)).expect(200);
        send(attempt.chunks.get(2)).expectRefusal(400, "the limit is " + TrialEvent.MAX_PER_ATTEMPT);
        assertThat(trials()).containsExactly("running 180");
    }

    @Test
    void oneThatIsWrongOrAnothersIsRefusedAndChangesNothing() {
        send(attempt.opening).expect(200);
        send(attempt.chunks.get(0)).expect(200);
        send(attempt.impostor(ChunkRecord.Kind.SEALED, 1)).expectRefusal(409, "other content");
        send(attempt.impostor(ChunkRecord.Kind.FRAGMENT, 2)).expectRefusal(400, "stay in the journal");
        Chunk wide =
                new Chunk(90, Collections.nCopies(90, new Frame(new int[Channel.COUNT + 1])), List.of(), List.of());
        send(ChunkRecord.of(ChunkRecord.Kind.SEALED, attempt.opening.attempt(), 2, wide))
                .expectRefusal(400, "channels");

        List<ChunkRecord> next = List.of(attempt.chunks.get(1));
        MadeUpStation other = new MadeUpStation(api).pair();
        SessionPlan others = other.start(study, "P2");
        other.upload(plan, next).expect(403);
        other.upload(others, next).expect(409);
        station.upload(others, next).expect(403);
        api.send("DELETE", "/stations/" + station.id(), new byte[0]).expect(204);
        station.upload(plan, next).expect(401);
        assertThat(trials()).containsExactly("running 90");
    }
}
