package org.stridelab.server.designer;

import java.util.Map;
import java.util.TreeMap;

/** What protects participants: their consent, and the sickness ratings that can stop a trial. */
final class ConsentForm {
    /** The settings that are shown here and not among the others, with their labels. */
    static final Map<String, String> SICKNESS = new TreeMap<>(Map.of(
            "sickness.everyS", "Time between sickness ratings", "sickness.stopAt", "Rating that stops the trial"));

    private ConsentForm() {}

    static Group of(Sheet sheet) {
        Place consent = sheet.study().get("consent");
        Group card = new Group(consent, Group.Look.CARD, "Consent");
        if (consent.isPresent()) {
            card.help("It is taken before the first session starts, so somebody who declines uses up no order.")
                    .with(
                            Field.line(consent.get("version"), "Consent version")
                                    .help("Recorded with each participant's consent."),
                            Field.prose(consent.get("text"), "Consent text")
                                    .help(
                                            "As your ethics board approved it. After a change, those who have agreed are asked again."))
                    .with(Action.of("remove", consent, "Ask for no consent", "Ask for no consent", () -> {
                        consent.remove();
                        return consent;
                    }));
        } else {
            card.help(
                            "This study asks for no consent. With a text, no session starts until the participant has agreed to it.")
                    .with(Action.of("add", consent, "Ask for consent", "Ask for consent", () -> {
                        consent.set(Trees.template("{'version': '1'}"));
                        return consent.get("text");
                    }));
        }
        Group sickness = new Group(sheet.study().get("settings").get("sickness"), Group.Look.CARD, "Sickness ratings")
                .help(
                        "During trials the participant rates their sickness from 0 to 20 in the headset (the FMS), while the "
                                + "clock stands. Many studies ask every 60 s and stop at 15.");
        SICKNESS.forEach((key, label) -> sickness.with(sheet.settings().forStudy(key, label)));
        return new Group(sheet.study(), Group.Look.PLAIN, "").with(card).with(sickness);
    }
}
