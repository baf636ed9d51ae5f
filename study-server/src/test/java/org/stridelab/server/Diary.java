package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.net.http.HttpResponse;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.fortuna.ical4j.data.CalendarBuilder;
import net.fortuna.ical4j.data.ParserException;
import net.fortuna.ical4j.model.Calendar;
import net.fortuna.ical4j.model.component.VEvent;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.util.HtmlUtils;
import org.stridelab.protocols.session.SessionPlan;

/** A study with a station and an experimenter of its own, so that its bookings meet no other test's. */
final class Diary {
    static final LocalDate DAY = LocalDate.now(ZoneId.systemDefault()).plusDays(30);

    final Api api;
    final JdbcClient jdbc;
    final Console admin;
    final String study;
    final MadeUpStation station;
    final String experimenter;

    Diary(Api api, StudyServer server, String members) {
        this.api = api;
        jdbc = server.context().getBean(JdbcClient.class);
        admin = new Console(api);
        study = api.createStudy(members + Api.conditions(2));
        api.enrol(study, "real", "P1", "P2", "P3", "P4", "P5", "P6").expect(201);
        station = new MadeUpStation(api).pair();
        experimenter = newExperimenter();
    }

    /** The page as one line of text. */
    static String text(String html) {
        return HtmlUtils.htmlUnescape(html.replaceAll("<[^>]*>", " ")).replaceAll("\\s+", " ");
    }

    static List<String> found(String pattern, String html) {
        return Pattern.compile(pattern)
                .matcher(html)
                .results()
                .map(hit -> hit.group(1))
                .toList();
    }

    static void accepted(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(() -> text(reply.body())).isEqualTo(200);
    }

    /** The reason stands beside the field. */
    static void refused(HttpResponse<String> reply, String field, String reason) {
        assertThat(reply.statusCode()).as(() -> text(reply.body())).isIn(400, 409);
        assertThat(found("id=\"" + field + "-error\"[^>]*>([^<]*)", reply.body()))
                .as(() -> text(reply.body()))
                .singleElement()
                .satisfies(shown -> assertThat(text(shown)).contains(reason));
    }

    static Instant at(LocalDate day, String time) {
        return day.atTime(LocalTime.parse(time)).atZone(ZoneId.systemDefault()).toInstant();
    }

    /** Each event's properties, from a file that ical4j finds valid. */
    static List<Map<String, String>> events(String file) throws IOException, ParserException {
        Calendar calendar = new CalendarBuilder().build(new StringReader(file));
        List<VEvent> events = calendar.getComponents("VEVENT");
        assertThat(calendar.getComponentList().getAll())
                .isNotEmpty()
                .allSatisfy(part -> assertThat(part.validate().getEntries()).isEmpty());
        return events.stream()
                .map(event -> event.getProperties().stream()
                        .collect(Collectors.toMap(property -> property.getName(), property -> property.getValue())))
                .toList();
    }

    /** A member of the study's team, with the password of {@code admin}. */
    String newExperimenter() {
        String name = "exp-" + UUID.randomUUID().toString().substring(0, 8);
        jdbc.sql("insert into account (username, password_hash, created_at, role)"
                        + " select ?, password_hash, created_at, 'EXPERIMENTER' from account where username = 'admin'")
                .param(name)
                .update();
        jdbc.sql("insert into study_member (username, study_id) values (?, ?)")
                .params(name, study)
                .update();
        return name;
    }

    /** Books an hour of {@link #DAY}, unless further names and values say otherwise. */
    HttpResponse<String> book(String code, String time, Object... others) {
        return admin.submit("/schedule/book", form(Map.of("study", study, "code", code, "time", time), others));
    }

    HttpResponse<String> move(String booking, int revision, String time, Object... others) {
        return admin.submit(booking + "/move", form(Map.of("revision", revision, "time", time), others));
    }

    /** Slots of an hour from 09:00 to 12:00 on {@link #DAY}, unless further names and values say otherwise. */
    HttpResponse<String> openSlots(Object... others) {
        Map<String, Object> series =
                new HashMap<>(Map.of("first", DAY, "last", DAY, "from", "09:00", "to", "12:00", "gap", 0));
        Stream.of(DayOfWeek.values()).forEach(day -> series.put(day.name(), "on"));
        return admin.submit("/studies/" + study + "/slots", form(series, others));
    }

    String part(String code) {
        return admin.page("/studies/" + study + "/participant/bookings?code=" + code);
    }

    /** The paths of a participant's bookings, earliest first. */
    List<String> bookingsOf(String code) {
        return found("href=\"(/studies/[^\"]*/bookings/[^\"]*)\"", part(code));
    }

    List<String> statesOf(String code) {
        return found("class=\"status [^\"]*\">([^<]*)", part(code));
    }

    String linkOf(String code) {
        return found("href=\"(/p/book/[^\"]*)\"", part(code)).get(0);
    }

    /** Runs the participant's next session to its end. */
    void finishSession(String code) {
        UUID lab = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, code, lab).plan();
        api.upload(plan, new MadeUpAttempt(plan, plan.steps().size() - 1, lab, 2).all())
                .expect(200);
    }

    private Map<String, Object> form(Map<String, Object> own, Object... others) {
        Map<String, Object> form = new HashMap<>(
                Map.of("station", station.id(), "experimenter", experimenter, "date", DAY, "minutes", 60));
        form.putAll(own);
        for (int i = 0; i < others.length; i += 2) {
            form.put((String) others[i], others[i + 1]);
        }
        return form;
    }
}
