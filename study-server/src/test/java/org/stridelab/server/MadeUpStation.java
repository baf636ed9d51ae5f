package org.stridelab.server;

import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.PairingRequest;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;
import tools.jackson.databind.JsonNode;

/** A station's requests, made one at a time and without a runtime. */
public final class MadeUpStation {
    static final StationReport IDLE =
            new StationReport("headset", Map.of(), "waiting room", null, null, false, null, false, null, null);

    final StationIdentity identity;
    final String secret = "secret-" + UUID.randomUUID();

    private final Api api;

    public MadeUpStation(Api api) {
        this(api, new StationIdentity(UUID.randomUUID(), "Lab"));
    }

    MadeUpStation(Api api, StationIdentity identity) {
        this.api = api;
        this.identity = identity;
    }

    public UUID id() {
        return identity.id();
    }

    Api.Reply tryToAsk() {
        return post(null, "/pairing-requests", Messages.toBytes(new PairingRequest(identity, secret)));
    }

    public PairingReply ask() {
        return Messages.read(tryToAsk().expect(200).bytes(), PairingReply.class);
    }

    /** Leaves it ready. */
    public MadeUpStation pair() {
        api.approve(ask().code()).expect(201);
        beat(null, IDLE);
        return this;
    }

    /** Leaves it ready, with these facts about itself. */
    public void report(Map<String, String> facts) {
        beat(null, new StationReport("headset", facts, "waiting room", null, null, false, null, false, null, null));
    }

    Api.Reply call(String path, Object message) {
        return post(secret, path, Messages.toBytes(message));
    }

    HeartbeatReply beat(UUID session, StationReport report) {
        return Messages.read(
                call("/heartbeats", new Heartbeat(identity, session, 0, null, report, null, List.of()))
                        .expect(200)
                        .bytes(),
                HeartbeatReply.class);
    }

    public Api.Reply take(String study, String participant, UUID sending) {
        return call("/studies/" + study + "/sessions", new SessionRequest(participant, identity, "headset", sending));
    }

    /** Has the session sent to it, and takes it. */
    public SessionPlan start(String study, String participant) {
        beat(null, IDLE);
        api.sendSession(id(), study, participant).expect(202);
        UUID sending = beat(null, IDLE).sending().id();
        SessionPlan plan = Messages.read(
                        take(study, participant, sending).expect(200).bytes(), Handover.class)
                .plan();
        beat(
                plan.session(),
                new StationReport("headset", Map.of(), "a trial", null, sending, true, null, false, null, null));
        return plan;
    }

    Api.Reply upload(SessionPlan plan, List<? extends SessionRecord> records) {
        return post(secret, "/sessions/" + plan.session() + "/records", RecordStream.encodeAll(records));
    }

    Api.Reply upload(SessionPlan plan, SessionRecord chunk, Heartbeat carried) {
        return api.sendAs(
                secret,
                "POST",
                "/api/v1/sessions/" + plan.session() + "/records",
                HttpRequest.BodyPublishers.ofByteArray(RecordStream.encodeAll(List.of(chunk))),
                Map.of(Heartbeat.HEADER, carried.asHeader()));
    }

    Api.Reply resend(SessionPlan plan, List<? extends SessionRecord> records) {
        String path = "/sessions/" + plan.session() + "/records?resentFrom=" + id();
        return post(secret, path, RecordStream.encodeAll(records));
    }

    JsonNode listed() {
        return api.station(id());
    }

    private Api.Reply post(String token, String path, byte[] body) {
        return api.sendAs(token, "POST", "/api/v1" + path, HttpRequest.BodyPublishers.ofByteArray(body));
    }
}
