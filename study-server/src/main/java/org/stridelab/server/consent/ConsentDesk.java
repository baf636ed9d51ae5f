package org.stridelab.server.consent;

import java.util.Optional;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.study.Consent;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Asks for consent, and takes the answer only if it is to the text that is current. */
@Service
public record ConsentDesk(
        Studies studies, Participants participants, Consents consents, ConsentLinks links, Audit audit, Sql sql) {
    /** A form carries this, to say which version and text it showed. */
    public static String fingerprint(Consent consent) {
        return Sha256.hex(Sha256.hex(consent.version()) + consent.text());
    }

    /** The token of a link for them; empty if there is nothing to ask. */
    Optional<String> link(String study, String code, String by) {
        return sql.inTransaction(() -> {
            Protocol protocol = studies.lock(study);
            Participant participant = participants.find(study, code);
            return participant.hasLeft() || !consents.isNeeded(protocol, participant)
                    ? Optional.empty()
                    : Optional.of(links.issue(participant, by));
        });
    }

    /** A link that is used up or gone records nothing, so a second tap is harmless. False if the text that was shown is out of date. */
    boolean answer(String token, String shown, boolean agreed) {
        return sql.inTransaction(() -> {
            Optional<Protocol> locked =
                    links.find(token).filter(links::isAlive).map(link -> studies.lock(link.study()));
            // Read again, since another answer may have come while this one waited for the lock.
            ConsentLinks.Link link = links.find(token)
                    .filter(open -> links.isAlive(open) && open.agreed() == null)
                    .orElse(null);
            if (link == null
                    || locked.isEmpty()
                    || locked.get().study().consent().isEmpty()) {
                return true;
            }
            if (!isCurrent(locked.get(), shown)) {
                return false;
            }
            add(locked.get(), participants.find(link.study(), link.code()), agreed, Consents.Way.LINK, link.issuedBy());
            return true;
        });
    }

    /** On a visitor's personal link, which takes one answer to each text. False if the text that was shown is out of date. */
    public boolean answerAtHome(String study, String code, String shown, boolean agreed) {
        return sql.inTransaction(() -> {
            Protocol protocol = studies.lock(study);
            Participant participant = participants.find(study, code);
            if (participant.hasLeft()
                    || !consents.isNeeded(protocol, participant)
                    || consents.hasDeclined(participant)) {
                return true;
            }
            if (!isCurrent(protocol, shown)) {
                return false;
            }
            add(protocol, participant, agreed, Consents.Way.LINK, "");
            return true;
        });
    }

    void recordPaper(String study, String code, String shown, String by) {
        sql.inTransaction(() -> {
            Protocol protocol = studies.lock(study);
            Participant participant = participants.find(study, code);
            if (participant.hasLeft()) {
                throw Refusal.conflict(
                        participant.code() + " was " + participant.status().label() + ".");
            }
            if (!consents.isNeeded(protocol, participant)) {
                throw Refusal.conflict(
                        "No consent is needed from " + participant.code() + " now, so none was recorded.");
            }
            if (!isCurrent(protocol, shown)) {
                throw Refusal.conflict(
                        "The consent text was changed while this page was open, so nothing was recorded. "
                                + "Check that the signed form has the text below.");
            }
            add(protocol, participant, true, Consents.Way.PAPER, by);
        });
    }

    private void add(Protocol locked, Participant participant, boolean agreed, Consents.Way way, String by) {
        links.useUp(participant, consents.add(locked, participant, agreed, way, by));
        String what = way == Consents.Way.PAPER ? "Recorded consent on paper to" : "Answered the consent form of";
        audit.record(
                what + " protocol version " + locked.version(), locked.study().id(), participant.code());
    }

    private static boolean isCurrent(Protocol protocol, String shown) {
        return protocol.study().consent().map(ConsentDesk::fingerprint).equals(Optional.of(shown));
    }
}
