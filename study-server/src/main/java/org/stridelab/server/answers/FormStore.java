package org.stridelab.server.answers;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Step;
import org.stridelab.server.queries.GivenIds;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.PrivateLinks;

/** The questionnaires that participants have reached, and their answers. They change only under their session's lock. */
@Component
public record FormStore(Sql sql) {
    /** A form, and the token of its link for as long as a browser may answer it. */
    public record Entry(
            UUID session, CohortData.Form form, @Nullable String token) {}

    private record Key(UUID session, int step) {}

    private record Given(CohortData.Answer answer, boolean late) {}

    private static final String SESSIONS = "study_session s";

    public List<Entry> of(UUID session) {
        return select(SESSIONS, "where s.id = ?", session);
    }

    public List<Entry> of(String study, Cohort cohort) {
        return select(SESSIONS, "where p.study_id = ? and p.cohort = ?", study, cohort.label());
    }

    public List<Entry> of(UUID[] sessions) {
        return select(GivenIds.in(SESSIONS, "s.id"), "", (Object) sessions);
    }

    /** The words of those that count, by item. */
    public Map<String, String> answers(UUID session, int step) {
        Map<String, String> words = new HashMap<>();
        find(session, step)
                .ifPresent(entry -> entry.form().answers().forEach((item, answer) -> words.put(item, answer.text())));
        return words;
    }

    Optional<Entry> find(UUID session, int step) {
        return select(SESSIONS, "where s.id = ? and f.step = ?", session, step).stream()
                .findFirst();
    }

    /** Makes a place for the answers, but no link. */
    void keep(UUID session, int step, Step.Questions questions) {
        if (!sql.exists("select 1 from form where session_id = ? and step = ?", session, step)) {
            sql.update("""
                    insert into form (session_id, step, questions, deferred) values (?, ?, ?, false)
                    """, session, step, Messages.toText(questions));
        }
    }

    /** The session has reached the form, so one for the browser gets its link. */
    void open(UUID session, int step, Step.Questions questions) {
        keep(session, step, questions);
        if (questions.inBrowser()) {
            sql.update("""
                    update form set token = ? where session_id = ? and step = ? and token is null
                    and handed_in_at is null
                    """, PrivateLinks.newToken(), session, step);
        }
    }

    void defer(UUID session, int step) {
        sql.update("""
                update form set deferred = true where session_id = ? and step = ? and handed_in_at is null
                """, session, step);
    }

    void handIn(UUID session, int step, Instant at) {
        sql.update("""
                update form set handed_in_at = ? where session_id = ? and step = ? and handed_in_at is null
                """, at, session, step);
    }

    boolean isHandedIn(UUID session, int step) {
        return sql.exists(
                "select 1 from form where session_id = ? and step = ? and handed_in_at is not null", session, step);
    }

    void add(UUID session, UUID id, int step, String item, CohortData.Answer answer, boolean late) {
        sql.update("""
                insert into response (id, session_id, step, item, answer, input_source, answered_at, late)
                values (?, ?, ?, ?, ?, ?, ?, ?)
                """, id, session, step, item, answer.text(), answer.inputSource(), answer.at(), late);
    }

    private List<Entry> select(String sessions, String where, Object... parameters) {
        String from = "from " + sessions + " join participant p on p.id = s.participant_id ";
        // The forms come first, so that one which is seen as handed in has all of its answers.
        Map<Key, Map<String, CohortData.Answer>> answers = new HashMap<>();
        // A cohort's thousands of forms have a handful of questionnaires and items between them.
        Map<String, Step.Questions> questions = new HashMap<>();
        Sql.Reader<Entry> read = row -> entry(
                row,
                questions.computeIfAbsent(
                        row.getString("questions"), json -> Messages.read(json, Step.Questions.class)),
                answers.computeIfAbsent(keyOf(row), unused -> new HashMap<>()));
        String forms = """
                select f.session_id, f.step, f.questions, f.token, f.deferred, f.handed_in_at, o.kind,
                       p.code, p.withdrawn_at, s.number, s.protocol_version
                """ + from + """
                        join form f on f.session_id = s.id
                        left join step_order o on o.session_id = f.session_id and o.step = f.step
                        """ + where + " order by p.number, s.number, f.step";
        List<Entry> entries = sql.list(read, forms, parameters);
        Map<Key, Map<String, Given>> latest = new HashMap<>();
        String responses = "select f.session_id, f.step, f.item, f.answer, f.input_source, f.answered_at, f.late "
                + from + "join response f on f.session_id = s.id " + where + " order by f.number";
        sql.statement(responses, parameters).query(row -> {
            latest.computeIfAbsent(keyOf(row), unused -> new HashMap<>())
                    .merge(row.getString("item").intern(), given(row), FormStore::later);
        });
        answers.forEach((key, byItem) ->
                latest.getOrDefault(key, Map.of()).forEach((item, given) -> byItem.put(item, given.answer())));
        return entries;
    }

    private static Entry entry(ResultSet row, Step.Questions questions, Map<String, CohortData.Answer> answers)
            throws SQLException {
        boolean complete = row.getObject("handed_in_at") != null;
        boolean skipped = row.getString("kind") != null;
        boolean left = row.getObject("withdrawn_at") != null;
        boolean deferred = row.getBoolean("deferred");
        String done = deferred ? CohortData.Form.LATE : "complete";
        String open = deferred ? "deferred" : "incomplete";
        return new Entry(
                row.getObject("session_id", UUID.class),
                new CohortData.Form(
                        new CohortData.Session(
                                row.getString("code"), row.getInt("number"), row.getInt("protocol_version")),
                        row.getInt("step"),
                        questions,
                        complete ? done : skipped ? "skipped" : open,
                        complete && !left,
                        Collections.unmodifiableMap(answers)),
                complete || skipped || left ? null : row.getString("token"));
    }

    private static Given given(ResultSet row) throws SQLException {
        return new Given(
                new CohortData.Answer(
                        row.getString("answer"),
                        Sql.instant(row, "answered_at"),
                        row.getString("input_source").intern(),
                        0),
                row.getBoolean("late"));
    }

    /** A late answer stands only where there is no other. */
    private static Given later(Given earlier, Given next) {
        if (next.late() && !earlier.late()) {
            return earlier;
        }
        CohortData.Answer answer = next.answer();
        int corrections = earlier.answer().corrections()
                + (answer.text().equals(earlier.answer().text()) ? 0 : 1);
        return new Given(
                new CohortData.Answer(answer.text(), answer.at(), answer.inputSource(), corrections), next.late());
    }

    private static Key keyOf(ResultSet row) throws SQLException {
        return new Key(row.getObject("session_id", UUID.class), row.getInt("step"));
    }
}
