package org.stridelab.server.visits;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.accounts.RouteTargets;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.accounts.VisitorTokens;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.PrivateLinks;

/** The participants who came by a link, with their personal links and their stations' tokens. */
@Service
public record Visitors(Sql sql, Ages ages) implements VisitorTokens {

    private static final String FROM = " from visitor v join participant p on p.id = v.participant_id where ";

    public boolean isVisitor(UUID participant) {
        return sql.exists("select 1 from visitor where participant_id = ?", participant);
    }

    @Override
    public Optional<Viewer> visitorOf(String presented) {
        return presented.startsWith(Visitor.SECRET_PREFIX)
                ? where("v.secret_sha256 = ?", Sha256.hex(presented))
                        .map(visitor -> Viewer.ofVisitor(
                                visitor.station(), new RouteTargets.Target(visitor.study(), visitor.code())))
                : Optional.empty();
    }

    Optional<Visitor> find(String token) {
        return PrivateLinks.isToken(token) ? where("v.token = ?", token) : Optional.empty();
    }

    Optional<Visitor> of(Participant participant) {
        return where("p.id = ?", participant.id());
    }

    Optional<Visitor> of(StudyLink link, Recruit recruit) {
        return recruit.keyAt(link).flatMap(key -> where("v.recruit = ?", key));
    }

    /** In the order of enrolment. */
    List<Visitor> of(StudyLink link) {
        return all(
                "p.study_id = ? and p.cohort = ? order by p.number",
                link.study(),
                link.cohort().label());
    }

    /** Those who have neither left nor declined. */
    int placesTaken(StudyLink link) {
        return sql.find(
                        Integer.class,
                        "select count(*)" + FROM + """
                p.study_id = ? and p.cohort = ? and p.withdrawn_at is null and not exists (
                    select 1 from consent c where c.participant_id = p.id and not c.agreed
                    and c.number = (select max(number) from consent where participant_id = p.id))
                """,
                        link.study(),
                        link.cohort().label())
                .orElseThrow();
    }

    /** {@code device} is as the browser gave it. Its hash differs between studies, so that they cannot be joined. */
    Visitor add(StudyLink link, Participant participant, Recruit recruit, String device) {
        String token = PrivateLinks.newToken();
        sql.update(
                """
                insert into visitor (participant_id, token, station_id, secret_sha256, device, recruit, advised, seen_at,
                    completion_code) values (?, ?, ?, ?, ?, ?, 0, ?, '')
                """,
                participant.id(),
                token,
                UUID.randomUUID(),
                Sha256.hex(Visitor.secretOf(token)),
                PrivateLinks.isToken(device) ? Sha256.hex(link.study() + " " + device) : "",
                recruit.keyAt(link).orElse(null),
                ages.now());
        return find(token).orElseThrow();
    }

    void noteAdvised(Visitor visitor, int session) {
        sql.update("update visitor set advised = ?, seen_at = ? where token = ?", session, ages.now(), visitor.token());
    }

    /** Returns the code that holds, which is the first that they were given. */
    String give(Visitor visitor, String completionCode) {
        sql.update(
                "update visitor set completion_code = ? where token = ? and completion_code = ''",
                completionCode,
                visitor.token());
        return find(visitor.token()).map(Visitor::completionCode).orElse(completionCode);
    }

    /** Those who may yet abandon the study, and have done nothing outside a session for this long. */
    List<Visitor> unseenFor(Duration time, StudyLink link) {
        return all(
                "p.study_id = ? and p.cohort = ? and v.seen_at < ?",
                link.study(),
                link.cohort().label(),
                ages.now().minus(time));
    }

    void stopExpecting(Visitor visitor) {
        sql.update("update visitor set seen_at = null where token = ?", visitor.token());
    }

    @EventListener
    void forget(Erasure erasure) {
        sql.update("delete from visitor where participant_id = ?", erasure.participant());
    }

    private Optional<Visitor> where(String condition, Object... values) {
        return all(condition, values).stream().findFirst();
    }

    private List<Visitor> all(String condition, Object... values) {
        return sql.list(
                row -> new Visitor(
                        row.getString("study_id"),
                        row.getString("code"),
                        row.getString("token"),
                        row.getObject("station_id", UUID.class),
                        row.getString("recruit") != null,
                        row.getInt("advised"),
                        row.getString("completion_code")),
                "select p.study_id, p.code, v.*" + FROM + condition,
                values);
    }
}
