package org.stridelab.server.designer;

import java.util.Map;
import java.util.TreeMap;
import org.stridelab.protocols.study.StudyFormat;

/** What protects participants: their consent, and the sickness ratings that can stop a trial. */
final class ConsentForm {
    /** The settings that are shown here and not among the others, with their labels. */
    static final Map<String, String> SICKNESS = new TreeMap<>(Map.of(
            "sickness.everyS", "Time between sickness ratings", "sickness.stopAt", "Rating that stops the trial"));

    private ConsentForm() {}

    static Group of(FormSource sheet) {
        Place consent = sheet.get(StudyFormat.CONSENT);
        Group card = consent.isPresent()
                ? sheet.parts().card(consent).with(Action.of("remove", consent, "Ask for no consent", consent::remove))
                : new Group(consent, Group.Look.CARD, consent.field().label())
                        .help(
                                "This study asks for no consent. With a text, no session starts until the participant has agreed to it.")
                        .with(Action.of("add", consent, "Ask for consent", () -> {
                            consent.get(StudyFormat.CONSENT_VERSION).set("1");
                            return consent.get(StudyFormat.CONSENT_TEXT);
                        }));
        Group sickness = new Group(
                        sheet.get(StudyFormat.SETTINGS).setting("sickness"), Group.Look.CARD, "Sickness ratings")
                .help(
                        "During trials the participant rates their sickness from 0 to 20 in the headset (the FMS), while the "
                                + "clock stands. Many studies ask every 60 s and stop at 15.");
        SICKNESS.forEach((key, label) -> sickness.with(sheet.settings().forStudy(key, label)));
        return Group.page(sheet.study()).with(card).with(sickness);
    }
}
