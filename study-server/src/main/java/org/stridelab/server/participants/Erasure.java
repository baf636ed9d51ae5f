package org.stridelab.server.participants;

import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A participant is being erased, in the transaction that is still running, with their study and sessions locked.
 * Whoever keeps anything about them deletes it now. Their sessions are still there, and their own row stays.
 */
public record Erasure(UUID participant, String study, String code) {
    /**
     * Follows outside any transaction, and again after a kill, for as long as they have sessions. Those are deleted now, in
     * many short transactions, since on H2 a long one would hold up every upload and Stop.
     */
    public record Committed(UUID participant) {}

    /** Running numbers such as P07 and VP-12, but not Eva93, stand-ins for them, and what {@link #codeAfter} makes. */
    private static final Pattern NAMES_NOBODY = Pattern.compile(
            "(?i)((P|PILOT|SIM)\\d{1,5}|(\\p{L}{0,2}|sub|ppt)[-_ ]?\\d{1,3})(-restored(-\\d+)?)?|erased-\\p{XDigit}{8}");

    /** The code that stays. One that could be a name or a student number does not. */
    public String codeAfter() {
        return NAMES_NOBODY.matcher(code).matches()
                ? code
                : "erased-" + participant.toString().substring(0, 8);
    }

    /** Whether this code, as somebody has typed it, is theirs and must go. */
    public boolean replaces(String typed) {
        return !codeAfter().equals(code) && ParticipantCode.keyOf(typed).equals(ParticipantCode.keyOf(code));
    }
}
