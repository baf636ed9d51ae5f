package org.stridelab.server.participants;

import java.text.Normalizer;
import java.util.Locale;
import org.stridelab.protocols.files.TypedText;

/** The name by which a participant is known in the data. */
record ParticipantCode(String text) {
    static final int LONGEST = 40;

    ParticipantCode {
        text = Normalizer.normalize(TypedText.trim(text), Normalizer.Form.NFC);
        if (text.isEmpty()) {
            throw new IllegalArgumentException("the code is missing");
        }
        if (text.length() > LONGEST || text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a code is one line of at most " + LONGEST + " characters");
        }
    }

    /** What stays of a code without the differences that people overlook. */
    static String keyOf(String code) {
        return Normalizer.normalize(code, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\s\\p{Z}\\p{C}]", "");
    }

    String key() {
        return keyOf(text);
    }
}
