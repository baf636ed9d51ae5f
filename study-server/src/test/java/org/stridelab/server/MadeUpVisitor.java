package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.Visit;

/** Somebody who comes by a study's link, and their station's requests, without a browser. */
public final class MadeUpVisitor {
    /** The path of their personal link. */
    public final String link;

    private final Api api;
    private final Console browser;
    private Visit visit;

    /** Enrols with a headset. */
    public MadeUpVisitor(Api api, String studyLink) {
        this(api, studyLink, "input", "headset");
    }

    /** Enrols with these names and values in turn, such as "input" and "device". */
    public MadeUpVisitor(Api api, String studyLink, Object... fields) {
        this.api = api;
        browser = Console.guest(api);
        HttpResponse<String> page = browser.submit(studyLink, fields);
        assertThat(page.statusCode()).as(page::body).isEqualTo(200);
        link = page.uri().getPath().replaceFirst("/session/\\d+$", "");
    }

    public String page() {
        return browser.page(link);
    }

    public String stage() {
        return found("data-stage=\"(\\w+)\"", page());
    }

    public String completionCode() {
        return found("id=\"completion-code\">(.*?)<", page());
    }

    /** Sends a form of their personal page, with names and values in turn. */
    public HttpResponse<String> submit(String form, Object... fields) {
        return browser.submit(link + "/" + form, fields);
    }

    public HttpResponse<String> answerConsent(String answer) {
        return submit("consent", "answer", answer, "shown", found("name=\"shown\" value=\"(\\w+)\"", page()));
    }

    /** Confirms the safety advice, and opens the station's page. */
    public Visit open(int session) {
        submit("advice", "session", session);
        visit = Messages.read(
                found("id=\"station\">(.*?)</script>", browser.page(link + "/session/" + session)), Visit.class);
        return visit;
    }

    /** Opens the session's page, and takes the session as the station there would. */
    public SessionPlan start(int session) {
        open(session);
        return Messages.read(
                        take(visit.simulated() ? "simulated" : "headset")
                                .expect(200)
                                .bytes(),
                        Handover.class)
                .plan();
    }

    public Api.Reply take(String inputSource) {
        return call(
                "/studies/" + visit.study() + "/sessions",
                Messages.toBytes(new SessionRequest(
                        visit.participant(), new StationIdentity(station(), "<b>Mine</b>"), inputSource, null)));
    }

    public UUID station() {
        return visit.station();
    }

    public Visit.Standing standing() {
        return Messages.read(browser.page(visit.standing()), Visit.Standing.class);
    }

    public Api.Reply upload(SessionPlan plan, List<? extends SessionRecord> records) {
        return call("/sessions/" + plan.session() + "/records", RecordStream.encodeAll(records));
    }

    /** A POST to the API with their station's token. */
    public Api.Reply call(String path, byte[] body) {
        return api.sendAs(visit.token(), "POST", "/api/v1" + path, HttpRequest.BodyPublishers.ofByteArray(body));
    }

    private static String found(String pattern, String page) {
        return Pattern.compile(pattern)
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(page))
                .group(1);
    }
}
