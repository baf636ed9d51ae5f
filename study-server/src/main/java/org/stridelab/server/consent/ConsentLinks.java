package org.stridelab.server.consent;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Withdrawal;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.PrivateLinks;

/** The one-time links on which participants answer. They change only under the study's lock. */
@Component
record ConsentLinks(Sql sql, Ages ages) {
    /** {@code agreed} is null until an answer has used the link up. */
    record Link(
            String study,
            String code,
            String issuedBy,
            OffsetDateTime issuedAt,
            @Nullable Boolean agreed) {}

    static final Duration LIFETIME = Duration.ofHours(24);

    /** The token of a link with at least half of its lifetime left: the same one when the page is reloaded. */
    String issue(Participant participant, String by) {
        Map<String, OffsetDateTime> open =
                sql.map(String.class, row -> row.getObject(2, OffsetDateTime.class), """
                        select token, issued_at from consent_link where participant_id = ? and issued_by = ?
                        and answer is null
                        """, participant.id(), by);
        open.values().removeIf(issued -> !ages.isWithin(LIFETIME.dividedBy(2), issued));
        if (!open.isEmpty()) {
            return Collections.min(open.keySet());
        }
        String token = PrivateLinks.newToken();
        sql.update("""
                insert into consent_link (token, participant_id, issued_by, issued_at) values (?, ?, ?, ?)
                """, token, participant.id(), by, ages.now());
        return token;
    }

    /** Also one that has expired. */
    Optional<Link> find(String token) {
        return !PrivateLinks.isToken(token) ? Optional.empty() : sql.find(Link.class, """
                select p.study_id as study, p.code, l.issued_by as issuedBy, l.issued_at as issuedAt, c.agreed
                from consent_link l
                join participant p on p.id = l.participant_id
                left join consent c on c.participant_id = l.participant_id and c.number = l.answer
                where l.token = ?
                """, token);
    }

    boolean isAlive(Link link) {
        return ages.isWithin(LIFETIME, link.issuedAt());
    }

    /** An answer uses up every link that the participant has, also when it was given on paper. */
    void useUp(Participant participant, int answer) {
        sql.update("""
                update consent_link set answer = ? where participant_id = ? and answer is null
                """, answer, participant.id());
    }

    @EventListener
    void revoke(Withdrawal withdrawal) {
        sql.update("delete from consent_link where participant_id = ?", withdrawal.participant());
    }
}
