package org.stridelab.server.visits;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.session.Cohort;

/**
 * Whom a link admits, and what they get at the end.
 *
 * @param places the greatest number of participants, not counting those who have declined or left
 * @param inputs the input sources that people may use
 * @param enrolmentsPerHour from one address
 * @param abandonedAfterH how long a participant may stay away before their place and order are given to another
 * @param completionCode the same for everybody; if it is empty, each gets their own
 * @param returnAddress empty for none. The completion code takes the place of <code>{code}</code>
 */
record LinkTerms(
        int places,
        List<String> inputs,
        int enrolmentsPerHour,
        int abandonedAfterH,
        String completionCode,
        String returnAddress) {

    static final String HEADSET = "headset";
    static final String DESKTOP = "desktop";
    private static final String CODE = "{code}";
    private static final int MOST_PLACES = 10_000;
    private static final int LONGEST_ADDRESS = 2000;

    static LinkTerms usual(Cohort cohort) {
        boolean simulated = cohort == Cohort.SIMULATED;
        return new LinkTerms(simulated ? 1000 : 100, List.of(HEADSET), simulated ? 1000 : 30, 24, "", "");
    }

    Duration patience() {
        return Duration.ofHours(abandonedAfterH);
    }

    String returnAddressWith(String code) {
        return returnAddress.replace(CODE, code);
    }

    /** Throws for the first value that is wrong, and names its field. */
    void check() {
        requireCount("places", places, MOST_PLACES);
        if (inputs.isEmpty() || !inputs.stream().allMatch(input -> HEADSET.equals(input) || DESKTOP.equals(input))) {
            throw wrong("inputs", "must be headset, desktop or both");
        }
        requireCount("enrolmentsPerHour", enrolmentsPerHour, MOST_PLACES);
        requireCount("abandonedAfterH", abandonedAfterH, 24 * 366);
        if (!completionCode.matches("[\\w-]{0,40}")) {
            throw wrong("completionCode", "must be at most 40 letters, digits, - and _");
        }
        if (!returnAddress.isEmpty() && !isWebAddress(returnAddressWith("CODE"))) {
            throw wrong("returnAddress", "must be a whole address that begins with https:// or http://");
        }
    }

    private static void requireCount(String field, int value, int most) {
        if (value < 1 || value > most) {
            throw wrong(field, "must be a whole number from 1 to " + most);
        }
    }

    private static BadInputException wrong(String field, String why) {
        return new BadInputException("The link", List.of(new Problem(0, field, why)));
    }

    private static boolean isWebAddress(String text) {
        try {
            return text.length() <= LONGEST_ADDRESS && text.matches("https?://.*") && new URI(text).getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
