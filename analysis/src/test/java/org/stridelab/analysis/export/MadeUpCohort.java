package org.stridelab.analysis.export;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.analysis.publishing.Pseudonyms;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;

/** A cohort that a test fills by hand. Everything that a person or a station could have typed holds {@link #SECRET}. */
public final class MadeUpCohort implements CohortData {
    public static final String SECRET = "Xyzzy";
    public static final String AWKWARD = "=1+1, \"Müller\"\t" + SECRET + "\n眩晕";
    public static final Pseudonyms PSEUDONYMS = new Pseudonyms(new byte[] {1});
    public static final Instant START = Instant.parse("2027-03-29T08:00:00Z");

    /** Its steps are a form, then for each of two conditions a practice lap, two laps and a form, then a ranking. */
    public static final String MIXED = """
            'title': 'Xyzzy', 'description': 'Xyzzy', 'consent': {'version': '2027-01-15', 'text': 'Ask Xyzzy'},
            'factors': [{'name': 'speed', 'assignment': 'within', 'levels': [
                          {'name': 'slow', 'settings': {'arm-swing.maxSpeedMps': 5}}, {'name': 'Very FAST'}]},
                        {'name': 'value', 'assignment': 'between', 'levels': [{'name': 'NA'}, {'name': 'b'}]}],
            'questionnaires': [{'id': 'rpe', 'title': 'Exertion',
              'items': [{'id': 'rpe1', 'type': 'scale', 'text': 'How hard?', 'min': 6, 'max': 20, 'labels': ['low', 'high']},
                        {'id': 'hand', 'type': 'choice', 'text': 'Which?', 'choices': ['Left', 'Right'], 'optional': true},
                        {'id': 'why', 'type': 'text', 'text': 'Why?', 'optional': true}],
              'scores': [{'name': 'exertion', 'items': ['rpe1']}]}],
            'procedure': {
              'before': [{'type': 'questionnaire', 'questionnaire': 'rpe'}],
              'eachCondition': [{'type': 'trial', 'practice': true}, {'type': 'trial', 'repeat': 2},
                                {'type': 'questionnaire', 'questionnaire': 'rpe'}],
              'after': [{'type': 'ranking'}]}""";

    public Cohort cohort = Cohort.REAL;

    private final Study study;
    private final List<Member> members = new ArrayList<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private final List<Form> forms = new ArrayList<>();
    private final List<Note> notes = new ArrayList<>();
    private final Map<UUID, List<TrialEvent>> events = new HashMap<>();
    private Selection selection = Selection.USUAL;
    private Session session;
    private Assignment assignment;

    public MadeUpCohort(String members) {
        String file = ("{'format': 1, 'id': 's', " + members + "}").replace('\'', '"');
        study = StudyFile.read("s.json", file.getBytes(StandardCharsets.UTF_8), Catalogue.builtIn());
    }

    /** Two who took part and whose codes differ only by a sign, and one who left before they began. */
    public static MadeUpCohort ofThree() {
        return new MadeUpCohort(MIXED)
                .enrol(SECRET + "-1", "finished", 0)
                .form(0, "complete", Map.of("rpe1", "7", "hand", "Left", "why", AWKWARD))
                .lap(1, "complete", false, 9)
                .lap(2, "stopped", false, 3)
                .lap(2, "complete", true, 10)
                .note(2, "repeat", AWKWARD)
                .lap(6, "complete", true, 5)
                .form(8, "complete", Map.of("rpe1", "12", "hand", SECRET))
                .enrol(SECRET + "_1", "started", 1)
                .lap(2, "complete", true, 4)
                .enrol("Müller 眩晕/" + SECRET, "withdrawn", 0);
    }

    /** What follows is theirs. */
    public MadeUpCohort enrol(String code, String status, int orderRow) {
        assignment = new Assignment(0, orderRow);
        CohortData.Order order = new CohortData.Order(
                study.design().groups().get(0).levels(),
                orderRow + 1,
                study.conditionsFor(assignment).stream().map(Condition::name).toList());
        DepartureCause cause = status.equals("withdrawn") ? DepartureCause.SICKNESS : null;
        members.add(new Member(
                code,
                status,
                order == null ? Reached.ENROLLED : Reached.FINISHED,
                START,
                order,
                cause,
                Map.of("participant_id", AWKWARD),
                "",
                new CohortData.Consent("2027-01-15", START, START, 1, true)));
        session = new Session(code, 1, 1);
        return this;
    }

    /** Of the next lap only. */
    public MadeUpCohort selected(Selection how) {
        selection = how;
        return this;
    }

    public MadeUpCohort session(int number) {
        session = new Session(session.participant(), number, 1);
        return this;
    }

    /** It has three frames, with a pause of a minute before the last, and begins 100 s after the one before. */
    public MadeUpCohort lap(int step, String status, boolean counted, double seconds) {
        UUID id = new UUID(0, attempts.size());
        Step.Trial trial = (Step.Trial) step(step);
        TrialOpening opening = new TrialOpening(
                id,
                new UUID(7, 7),
                step,
                START.plusSeconds(100L * attempts.size()),
                null,
                cohort == Cohort.SIMULATED ? "simulated" : "headset",
                1,
                trial.setup(),
                List.of("gait", "right_aim_x", "right_aim_y", "right_aim_z"),
                Map.of("headset", SECRET, "runtime", SECRET, "graphics", SECRET));
        List<Attempt> earlier = attempts.stream()
                .filter(one -> one.session().equals(session) && one.opening().step() == step)
                .toList();
        attempts.add(new Attempt(
                session,
                trial,
                opening,
                earlier.size() + 1,
                status,
                selection,
                counted,
                true,
                3,
                ReplayState.NOT_NEEDED));
        selection = Selection.USUAL;
        attempts.sort((a, b) -> a.session().equals(b.session())
                ? a.opening().step() - b.opening().step()
                : 0);
        events.put(
                id,
                List.of(
                        new TrialEvent(0, 0, "stage-start", 1, 0, 0, -2.5, "", Map.of()),
                        new TrialEvent(1, 1 / 90.0, "resume", 1, 0, 0, 0, SECRET, Map.of("paused_s", 60.0)),
                        new TrialEvent(2, seconds, "trial-end", 1, 0, 0, 0, status, Map.of())));
        return this;
    }

    public MadeUpCohort form(int step, String status, Map<String, String> answers) {
        Map<String, Answer> given = new HashMap<>();
        answers.forEach((item, text) -> given.put(item, new Answer(text, START, "browser", 0)));
        forms.add(new Form(session, step, (Step.Questions) step(step), status, status.equals("complete"), given));
        return this;
    }

    public MadeUpCohort note(int step, String kind, String text) {
        notes.add(new Note(session, START, kind, SECRET, step(step), text));
        return this;
    }

    public static List<Map<String, String>> rows(DataTable sheet) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            sheet.write(out, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows(out.toString(StandardCharsets.UTF_8), ',');
    }

    public static List<Map<String, String>> rows(String file, char separator) {
        return CsvReader.builder().fieldSeparator(separator).ofNamedCsvRecord(file).stream()
                .map(NamedCsvRecord::getFieldsAsMap)
                .toList();
    }

    /** Each row's values in these columns, joined by bars. */
    public static List<String> columns(List<Map<String, String>> rows, String... names) {
        return rows.stream()
                .map(row -> Stream.of(names)
                        .map(name -> Objects.requireNonNull(row.get(name), () -> name + " in " + row.keySet()))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    private Step step(int index) {
        return study.stepsFor(session.participant(), assignment, session.number())
                .get(index);
    }

    @Override
    public String study() {
        return study.id();
    }

    @Override
    public Cohort cohort() {
        return cohort;
    }

    @Override
    public List<String> factors() {
        return study.design().factorNames();
    }

    @Override
    public List<Study> protocols() {
        return List.of(study);
    }

    @Override
    public List<Member> members() {
        List<Member> all = new ArrayList<>(members);
        if (all.size() > 2) {
            Member second = all.get(1);
            all.set(
                    1,
                    new Member(
                            second.code(),
                            second.status(),
                            second.reached(),
                            START,
                            second.order(),
                            second.cause(),
                            second.details(),
                            all.get(2).code(),
                            second.consent()));
        }
        return all;
    }

    @Override
    public List<Attempt> attempts() {
        return attempts;
    }

    @Override
    public List<Form> forms() {
        return forms;
    }

    @Override
    public List<Note> notes() {
        return notes;
    }

    @Override
    public void forEachEvent(Attempt attempt, Consumer<TrialEvent> action) {
        events.get(attempt.opening().attempt()).forEach(action);
    }

    /**
     * The rig stands at (1, 0, 0), turned 90 degrees left and twice its size, and the head is at (1, 0.85, 0) in it. The left
     * hand is never tracked, and the right one in the first frame only, as is its aim. The gait is not set in that frame.
     */
    @Override
    public void forEachChunk(Attempt attempt, Consumer<Chunk> action) {
        List<Frame> frames = IntStream.range(0, 3)
                .mapToObj(tick -> {
                    int[] values = new int[Channel.COUNT + 4];
                    Map.of(
                                    Channel.HEAD_X_M, 10_000,
                                    Channel.HEAD_Y_M, 8500,
                                    Channel.HEAD_QW, 10_000,
                                    Channel.HEAD_TRACKED, 1,
                                    Channel.RIGHT_TRACKED, tick == 0 ? 1 : 0,
                                    Channel.RIG_X_M, 10_000,
                                    Channel.RIG_QY, 7071,
                                    Channel.RIG_QW, 7071,
                                    Channel.RIG_SCALE, 20_000)
                            .forEach((channel, value) -> values[channel.index()] = value);
                    values[Channel.COUNT] = tick == 0 ? Frame.UNSET : -2500;
                    values[Channel.COUNT + 3] = tick == 0 ? -10_000 : 0;
                    return new Frame(values);
                })
                .toList();
        action.accept(new Chunk(0, frames, List.of(new Control(2, Control.Kind.RESUME, 60, "")), List.of()));
    }
}
