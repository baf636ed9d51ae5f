package org.stridelab.server.consent;

import java.util.List;
import org.stridelab.protocols.study.Consent;
import org.stridelab.server.studies.Passage;

/** A protocol version's consent, and the other one that was asked before it. */
public record ConsentChange(int protocolVersion, Consent before, Consent after) {
    /** None where only the version differs. */
    public List<Passage> passages() {
        String from = before.wording().text();
        String to = after.wording().text();
        return from.equals(to) ? List.of() : Passage.between(from, to);
    }
}
