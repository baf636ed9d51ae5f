package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;

/** Types a marker wherever a person can type, and looks for it in all that is meant for publishing. */
@ExtendWith(SharedServer.class)
class PublishingTest {
    private static final String STUDY = """
            'description': 'Xyzzy-description', 'seed': 918273645, 'order': 'random',
            'consent': {'version': 'Xyzzy-label', 'text': 'Xyzzy-consent'},
            'questionnaires': [{'id': 'own', 'title': 'Own', 'items': [
                {'id': 'fun', 'type': 'scale', 'text': 'Was it fun?', 'min': 1, 'max': 5, 'labels': ['No', 'Yes']},
                {'id': 'years', 'type': 'number', 'text': 'How old are you?', 'min': 0, 'max': 120},
                {'id': 'why', 'type': 'text', 'text': 'Why?', 'private': false},
                {'id': 'credit', 'type': 'number', 'text': 'Your student number, for course credit', 'min': 0, 'max': 99999999},
                {'id': 'salary', 'type': 'number', 'text': 'How much?', 'min': 0, 'max': 9999, 'private': %s}],
              'scores': [{'name': 'riches', 'items': ['salary']}]}],
            'procedure': {
              'before': [{'type': 'instructions', 'text': 'Xyzzy-instructions'},
                         {'type': 'questionnaire', 'questionnaire': 'own', 'place': 'browser'}],
              'eachCondition': [{'type': 'trial', 'repeat': 2}],
              'after': [{'type': 'debrief', 'text': 'Xyzzy-debrief', 'place': 'browser'}]},""" + Api.conditions(2);

    private static final List<String> MARKED = List.of("""
            description label consent instructions debrief code stays withdraws excluded heading cell name contact note repeat
            skip choice withdrawal exclusion back answer station graphics event cause value directions""".split("\\s+", -1));

    private static final String STUDENT_NUMBER = "76543219";
    private static final String SALARY = "8765.4321";
    private static final String AGE = "87.654321";
    private static final Instant START = Instant.parse("2019-07-23T14:56:00Z");

    private final StationIdentity station = new StationIdentity(UUID.randomUUID(), "Xyzzy-station");
    private final Api api;
    private final String study;
    private final Colleague staff;
    private final Desk desk;

    PublishingTest(Api api) {
        this.api = api;
        study = api.createStudy(STUDY.formatted(false));
        staff = new Colleague(api, new Console(api), "experimenter", study);
        desk = new Desk(staff.console, study);
    }

    @Test
    void nothingThatWasTypedIsInAnythingThatIsPublished(StudyServer server) throws IOException {
        typeEverywhere();
        assertThat(unpacked("sharing")).as("before it is made private").contains(SALARY, "riches");
        api.send("PUT", "/studies/" + study, Api.studyFile(study, STUDY.formatted(true)))
                .expect(200);

        String research = unpacked("archive") + unpacked("uxf");
        String console = desk.get("/live?code=Xyzzy-code").html()
                + desk.get("/participant?code=Xyzzy-code").html()
                + desk.get("/participant?code=Xyzzy-stays").html()
                + desk.get("/slots").html()
                + desk.get("/sessions").html();
        assertThat(MARKED)
                .allSatisfy(place -> assertThat((research + console).contains("Xyzzy-" + place))
                        .as(place)
                        .isTrue());
        assertThat(List.of(STUDENT_NUMBER, SALARY))
                .noneMatch(answer -> ErasureTest.tablesHolding(server, answer).isEmpty());
        assertThat(research).contains(AGE, staff.name, "918273645").doesNotContain(STUDENT_NUMBER, SALARY);

        String report = download("/report.html").text();
        List<String> sections = Diary.found("<article class=\"card\" id=\"([^\"]+)\"", report);
        assertThat(sections)
                .contains("flow", "time_s", "own-fun-before-item")
                .noneMatch(id -> id.matches(".*(credit|salary|riches|years).*"));
        String pages = sections.stream()
                .map(id -> desk.get("/results?cohort=real&section=" + id).html())
                .collect(Collectors.joining());
        assertThat(pages).contains("Xyzzy-code: ", "Xyzzy-withdraws");
        // The page's button saves these as they are, under these names.
        assertThat(plotsIn(pages)).hasSizeGreaterThan(5).isEqualTo(plotsIn(report));

        Pattern personal =
                Pattern.compile("(?i)xyzzy|" + String.join("|", STUDENT_NUMBER, SALARY, AGE, staff.name, "918273645")
                        + "|2019-07|\\d\\d:\\d\\d:\\d\\d|[0-9a-f]{8}-[0-9a-f]{4}-|salary|credit");
        for (String published : List.of(report, unpacked("sharing"), unpacked("bids"))) {
            assertThat(personal.matcher(published)
                            .results()
                            .map(MatchResult::group)
                            .distinct())
                    .isEmpty();
        }
        assertThat(Diary.text(report))
                .contains(
                        "1 participant withdrew before finishing (sickness)",
                        "1 participant was excluded before finishing (not eligible)",
                        "N = 2");

        Map<String, String> sharing = filesOf("sharing");
        List<String> labels = Api.columns(Api.rows(Api.json(sharing.get("participants.csv"))), "participant");
        assertThat(labels).hasSize(2).isSorted();
        assertThat(Diary.found("(?m)^sub-(\\w+)\t", filesOf("bids").get("participants.tsv")))
                .isEqualTo(labels);
        api.enrol(study, "real", "Latecomer").expect(201);
        assertThat(filesOf("sharing")).isEqualTo(sharing);
    }

    private void typeEverywhere() {
        List<String> codes = List.of("Xyzzy-code", "Xyzzy-stays", "Xyzzy-withdraws", "Xyzzy-excluded");
        api.send(
                        "POST",
                        "/studies/" + study + "/participants",
                        Api.json("code,name,Xyzzy-heading\n" + String.join(",Xyzzy-name,Xyzzy-cell\n", codes) + ",,"))
                .expect(201);
        desk.post("/slots/terms", "directions", "Xyzzy-directions", "noticeH", "0")
                .expect(200);
        desk.post("/contacts", "code", codes.get(1), "label", "Room", "value", "Xyzzy-contact")
                .expect(200);
        for (int number = 0; number < codes.size(); number++) {
            takePart(codes.get(number), 3 + number);
        }
        act("note", 0, "Xyzzy-note");
        act("skip", 5, "Xyzzy-skip");
        act("count", 2, "Xyzzy-choice");
        act("repeat", 3, "Xyzzy-repeat");
        desk.post("/withdrawals", "code", codes.get(2), "cause", "sickness", "reason", "Xyzzy-withdrawal")
                .expect(200);
        desk.post("/exclusions", "code", codes.get(1), "cause", "other").expect(200);
        desk.post("/exclusions/cancel", "code", codes.get(1), "reason", "Xyzzy-back")
                .expect(200);
        desk.post("/exclusions", "code", codes.get(3), "cause", "not-eligible", "reason", "Xyzzy-exclusion")
                .expect(200);
    }

    /** All but their last lap. */
    private void takePart(String code, int seconds) {
        desk.post(
                        "/consent",
                        "code",
                        code,
                        "signed",
                        "true",
                        "shown",
                        desk.get("/consent?code=" + code).field("shown"))
                .expect(200);
        SessionPlan plan = Messages.read(
                        api.send(
                                        "POST",
                                        "/studies/" + study + "/sessions",
                                        Messages.toBytes(new SessionRequest(code, station, "headset", null)))
                                .expect(200)
                                .bytes(),
                        Handover.class)
                .plan();
        api.upload(
                        plan,
                        List.of(
                                new StepEvent(UUID.randomUUID(), station.id(), 0, StepEvent.Kind.FINISHED, START, null),
                                new StepEvent(UUID.randomUUID(), station.id(), 1, StepEvent.Kind.STARTED, START, null)))
                .expect(200);
        Diary.accepted(Console.guest(api)
                .submit(
                        desk.get("/live?code=" + code).find("(/p/answer/\\w+)"),
                        Map.of(
                                "fun",
                                seconds - 2,
                                "years",
                                AGE,
                                "why",
                                "Xyzzy-answer",
                                "credit",
                                STUDENT_NUMBER,
                                "salary",
                                SALARY)));
        for (int step = 2; step <= 4; step++) {
            api.upload(plan, lap(plan, step, seconds * step)).expect(200);
        }
    }

    private List<SessionRecord> lap(SessionPlan plan, int step, int seconds) {
        UUID id = UUID.randomUUID();
        List<TrialEvent> events = List.of(
                new TrialEvent(0, 0, "stage-start", 1, 0, 0, 0, "", Map.of()),
                new TrialEvent(1, 1, "Xyzzy-event", 1, 0, 0, 0, "", Map.of()),
                new TrialEvent(1, 1, "technique", 1, 0, 0, 0, "Xyzzy-cause", Map.of("Xyzzy-value", 1.0)),
                new TrialEvent(2, seconds, "trial-end", 1, 0, 0, 0, "complete", Map.of()));
        ChunkRecord chunk = ChunkRecord.of(
                ChunkRecord.Kind.SEALED,
                id,
                1,
                new Chunk(0, Collections.nCopies(3, new Frame(new int[Channel.COUNT])), List.of(), events));
        TrialSetup setup = ((Step.Trial) plan.steps().get(step)).setup();
        return List.of(
                new TrialOpening(
                        id,
                        station.id(),
                        step,
                        START.plusSeconds(step),
                        0.5,
                        "headset",
                        1,
                        setup,
                        List.of(),
                        Map.of("graphics", "Xyzzy-graphics")),
                chunk,
                TrialClosing.of(id, Outcome.COMPLETE, List.of(chunk.sha256())));
    }

    private void act(String kind, int step, String text) {
        desk.post("/live/" + kind, "code", "Xyzzy-code", "step", "" + step, "attempt", "1", "text", text)
                .expect(200);
    }

    private static List<String> plotsIn(String html) {
        return Diary.found("(?s)(data-name=\"[^\"]*\">\\s*<div class=\"scroll\"><svg.*?</svg>)", html);
    }

    private Api.Reply download(String path) {
        Api.Reply reply = staff.get("/studies/" + study + path).expect(200);
        assertThat(reply.headers().firstValue("Content-Disposition").orElseThrow())
                .doesNotContain("Xyzzy");
        return reply;
    }

    /** Its files' names and contents. */
    private String unpacked(String archive) throws IOException {
        return filesOf(archive).toString();
    }

    private Map<String, String> filesOf(String archive) throws IOException {
        Map<String, String> files = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(
                new ByteArrayInputStream(download("/export/" + archive + ".zip").bytes()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), new String(zip.readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        return files;
    }
}
