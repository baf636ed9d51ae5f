package org.stridelab.server;

import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.protocols.wire.StationIdentity;

/** A participant's session whose records a test makes by hand, and its live page. */
public final class MadeUpSession {
    public final UUID station = UUID.randomUUID();
    public final String study;
    final SessionPlan plan;
    final Console console;

    private final Api api;

    public MadeUpSession(Api api, String members) {
        this.api = api;
        study = api.createStudy(members);
        api.enrol(study, "real", "P1").expect(201);
        plan = api.takeSession(study, "P1", station).plan();
        console = new Console(api);
    }

    public Api.Reply upload(SessionRecord... records) {
        return api.upload(plan, List.of(records));
    }

    public MadeUpAttempt run(int step) {
        MadeUpAttempt attempt = new MadeUpAttempt(plan, step, station, 3);
        api.upload(plan, attempt.all()).expect(200);
        return attempt;
    }

    public StepEvent event(int step, StepEvent.Kind kind) {
        return new StepEvent(UUID.randomUUID(), station, step, kind, Instant.EPOCH, null);
    }

    Response answer(int step, String item, String answer) {
        return new Response(UUID.randomUUID(), station, step, item, answer, "headset", Instant.EPOCH, null);
    }

    HeartbeatReply beat(int step, boolean awaitsBrowser) {
        Heartbeat heartbeat = new Heartbeat(
                new StationIdentity(station, "Lab"),
                plan.session(),
                0,
                null,
                null,
                new Progress(step, false, awaitsBrowser, null),
                List.of());
        return Messages.read(
                api.send("POST", "/heartbeats", Messages.toBytes(heartbeat))
                        .expect(200)
                        .bytes(),
                HeartbeatReply.class);
    }

    public HttpResponse<String> act(String kind, int step, int attempt, String text) {
        return console.submit(
                "/studies/" + study + "/live/" + kind, "code", "P1", "step", step, "attempt", attempt, "text", text);
    }

    String page() {
        return console.page("/studies/" + study + "/live?code=P1");
    }

    /** The path of the first form that waits for a browser. */
    public String link() {
        return Pattern.compile("/p/answer/\\w+")
                .matcher(page())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    public List<String> table(String name, String... columns) {
        return Api.columns(api.rows(study, name, "real"), columns);
    }
}
