package org.stridelab.server.consent;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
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
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.study.Consent;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Reconsent;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** The record of participants' answers to the consent text. Answers are added, and the last one holds. */
@Service("consents")
public record Consents(Participants participants, Studies studies, ConsentTexts texts, Sql sql, Clock clock)
        implements Reconsent {
    /** How many will be asked again, and the changes since they agreed that are not marked as corrections, newest first. */
    public record Pending(int askedAgain, List<ConsentChange> changes) {}

    /** {@code by} is the experimenter who gave out the link, or who saw the signed paper. It is empty for a visitor. */
    public record Answer(
            boolean agreed, String version, int protocolVersion, String textSha256, Way way, String by, Instant at) {}

    public enum Way {
        LINK,
        PAPER
    }

    private static final String OF_STUDY = """
            select c.participant_id, c.* from consent c join participant p on p.id = c.participant_id
            where p.study_id = ? order by c.number
            """;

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
        sql.statement(OF_STUDY, study).query(row -> {
            Answer answer = answer(row);
            if (answer.agreed()) {
                boolean current = protocol.study().consent().isEmpty() || holding.test(answer.protocolVersion());
                latest.compute(row.getObject(1, UUID.class), (participant, earlier) -> {
                    Instant first = earlier == null ? answer.at() : earlier.firstAt();
                    return new CohortData.Consent(
                            answer.version(), answer.at(), first, answer.protocolVersion(), current);
                });
            }
        });
        return latest;
    }

    /** Each participant's last answer, by their id. */
    public Map<UUID, Answer> lastAnswers(String study) {
        return sql.map(UUID.class, Consents::answer, OF_STUDY, study);
    }

    /** Oldest first. */
    public List<Answer> answers(Participant participant) {
        return sql.list(
                Consents::answer, "select * from consent where participant_id = ? order by number", participant.id());
    }

    /** Adds an answer to the current text, under the study's lock, and returns its number. */
    int add(Protocol locked, Participant participant, boolean agreed, Way way, String by) {
        Consent consent = locked.study().consent().orElseThrow();
        int number = answers(participant).size() + 1;
        sql.update(
                """
                insert into consent (participant_id, number, agreed, version, protocol_version, text_sha256, way, taken_by, given_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?)
                """,
                participant.id(),
                number,
                agreed,
                consent.version(),
                locked.version(),
                Sha256.hex(consent.text()),
                way.name(),
                by,
                clock.instant());
        return number;
    }

    @EventListener
    void forget(Erasure erasure) {
        sql.update("delete from consent where participant_id = ?", erasure.participant());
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
                : participants
                        .all(protocol.study().id())
                        .filter(one -> !one.hasLeft() && one.status() != Participant.Status.FINISHED)
                        .flatMap(one -> Stream.ofNullable(last.get(one.id())))
                        .toList();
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
                Sql.instant(row, "given_at"));
    }
}
