package org.stridelab.server.consent;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Consent;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Reconsent;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** The record of participants' answers to the consent text. Answers are added, and the last one holds. */
@Service("consents")
public class Consents implements Reconsent {

    /** How many will be asked again, and the changes since they agreed that are not marked as corrections, newest first. */
    public record Pending(int askedAgain, List<ConsentChange> changes) {}

    /** {@code by} is the experimenter who gave out the link, or who saw the signed paper. */
    public record Answer(
            boolean agreed, String version, int protocolVersion, String textSha256, Way way, String by, Instant at) {}

    public enum Way {
        LINK,
        PAPER
    }

    private final Participants participants;
    private final Studies studies;
    private final ConsentTexts texts;
    private final JdbcClient jdbc;
    private final Clock clock;

    Consents(Participants participants, Studies studies, ConsentTexts texts, JdbcClient jdbc, Clock clock) {
        this.studies = studies;
        this.texts = texts;
        this.participants = participants;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Whether the study asks for consent to a text that they have not agreed to. A simulation is never asked. */
    public boolean isNeeded(Protocol protocol, Participant participant) {
        return protocol.study().consent().isPresent()
                && lastAnswer(participant)
                        .filter(last -> last.agreed() && texts.holding(protocol).test(last.protocolVersion()))
                        .isEmpty()
                && !participants.isSelfEnrolled(participant);
    }

    @Override
    public int askedAgain(Protocol protocol) {
        return outdated(protocol).size();
    }

    public Pending pending(Protocol protocol) {
        List<Answer> outdated = outdated(protocol);
        int since = outdated.stream().mapToInt(Answer::protocolVersion).min().orElse(protocol.version());
        Set<Integer> marked = texts.corrections(protocol.study().id()).keySet();
        return new Pending(
                outdated.size(),
                IntStream.iterate(protocol.version(), version -> version > since, version -> version - 1)
                        .filter(version -> !marked.contains(version))
                        .boxed()
                        .flatMap(version -> texts.changeIn(protocol, version).stream())
                        .toList());
    }

    public boolean hasDeclined(Participant participant) {
        return lastAnswer(participant).filter(last -> !last.agreed()).isPresent();
    }

    public void requireGiven(Protocol protocol, Participant participant) {
        if (!isNeeded(protocol, participant)) {
            return;
        }
        String version = protocol.study().consent().orElseThrow().version();
        String state = lastAnswer(participant)
                .map(last -> last.agreed()
                        ? " gave consent to version " + Wording.quote(last.version())
                                + (last.version().equals(version)
                                        ? ", but its text has changed since"
                                        : ", but the study now asks for " + Wording.quote(version))
                        : " declined consent")
                .orElse(" has not given consent");
        throw Refusal.conflict(
                participant.code() + state + ". Choose \"Take consent\" on their page, and then start the session.");
    }

    /** The consent that each participant last gave, by their id. One who has only declined is missing. */
    public Map<UUID, CohortData.Consent> latest(String study) {
        Protocol protocol = studies.current(study);
        IntPredicate holding = texts.holding(protocol);
        Map<UUID, CohortData.Consent> latest = new HashMap<>();
        for (Map.Entry<UUID, Answer> row : answers(study)) {
            Answer answer = row.getValue();
            if (answer.agreed()) {
                CohortData.Consent earlier = latest.get(row.getKey());
                boolean current = protocol.study().consent().isEmpty() || holding.test(answer.protocolVersion());
                latest.put(
                        row.getKey(),
                        new CohortData.Consent(
                                answer.version(),
                                answer.at(),
                                earlier == null ? answer.at() : earlier.firstAt(),
                                answer.protocolVersion(),
                                current));
            }
        }
        return latest;
    }

    /** Each participant's last answer, by their id. */
    public Map<UUID, Answer> lastAnswers(String study) {
        Map<UUID, Answer> last = new HashMap<>();
        answers(study).forEach(row -> last.put(row.getKey(), row.getValue()));
        return last;
    }

    /** Oldest first. */
    public List<Answer> answers(Participant participant) {
        return jdbc.sql("select * from consent where participant_id = ? order by number")
                .param(participant.id())
                .query((row, index) -> answer(row))
                .list();
    }

    /** Adds an answer to the current text, under the study's lock, and returns its number. */
    int add(Protocol locked, Participant participant, boolean agreed, Way way, String by) {
        Consent consent = locked.study().consent().orElseThrow();
        int number = answers(participant).size() + 1;
        jdbc.sql("insert into consent (participant_id, number, agreed, version, protocol_version, text_sha256, way,"
                        + " taken_by, given_at) values (?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(
                        participant.id(),
                        number,
                        agreed,
                        consent.version(),
                        locked.version(),
                        Sha256.hex(consent.text()),
                        way.name(),
                        by,
                        OffsetDateTime.now(clock))
                .update();
        return number;
    }

    @EventListener
    void forget(Erasure erasure) {
        jdbc.sql("delete from consent where participant_id = ?")
                .param(erasure.participant())
                .update();
    }

    /** The agreements that no longer hold, of those who have a session ahead. */
    private List<Answer> outdated(Protocol protocol) {
        if (protocol.study().consent().isEmpty()) {
            return List.of();
        }
        IntPredicate holding = texts.holding(protocol);
        Map<UUID, Answer> last = lastAnswers(protocol.study().id());
        last.values().removeIf(answer -> !answer.agreed() || holding.test(answer.protocolVersion()));
        return last.isEmpty()
                ? List.of()
                : Stream.of(Cohort.values())
                        .flatMap(cohort -> participants.of(protocol.study().id(), cohort).stream())
                        .filter(one -> !one.hasLeft() && one.status() != Participant.Status.FINISHED)
                        .flatMap(one -> Stream.ofNullable(last.get(one.id())))
                        .toList();
    }

    private List<Map.Entry<UUID, Answer>> answers(String study) {
        return jdbc.sql("select c.* from consent c join participant p on p.id = c.participant_id"
                        + " where p.study_id = ? order by c.number")
                .param(study)
                .query((row, index) -> Map.entry(row.getObject("participant_id", UUID.class), answer(row)))
                .list();
    }

    private Optional<Answer> lastAnswer(Participant participant) {
        return answers(participant).stream().reduce((earlier, later) -> later);
    }

    private static Answer answer(ResultSet row) throws SQLException {
        return new Answer(
                row.getBoolean("agreed"),
                row.getString("version"),
                row.getInt("protocol_version"),
                row.getString("text_sha256"),
                Way.valueOf(row.getString("way")),
                row.getString("taken_by"),
                row.getObject("given_at", OffsetDateTime.class).toInstant());
    }
}
