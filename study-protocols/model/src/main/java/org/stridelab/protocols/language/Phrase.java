package org.stridelab.protocols.language;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** All that Stridelab itself says on the tablet and in a ranking. Stored plans hold the English of the steps' titles, so those never change. */
public enum Phrase {
    CONSENT("Consent"),
    CONSENT_VERSION("Consent, version {version} · your participant code is {code}"),
    AGREE("I agree"),
    DECLINE("I do not agree"),
    AGREED("Your consent is recorded. You may still stop at any time."),
    DECLINED("It is recorded that you do not agree, so you will not take part."),
    TELL_EXPERIMENTER("Please tell the experimenter that you are done."),
    CHOOSE_ONE("Please choose one of the two answers below the text."),
    CONSENT_CHANGED(
            "The text was changed while this page was open, so your answer was not recorded. Please read the new text, and answer again."),
    EXPIRED("This link no longer works"),
    ASK_FOR_LINK("Please ask the experimenter for a new one."),
    PARTICIPANT("Participant {code}"),
    INSTRUCTIONS("Instructions"),
    DEBRIEF("About this study"),
    RANKING("Ranking"),
    PART("Part {number} of {count}"),
    BEST("Best"),
    WORST("Worst"),
    OPTIONAL("(optional)"),
    NO_ANSWER("No answer"),
    CONTINUE("Continue"),
    FINISH("Finish"),
    WHOLE_NUMBER("a whole number from {least} to {most}"),
    NUMBER("a number from {least} to {most}"),
    NUMBER_IN_STEPS("a number from {least} to {most} in steps of {step}"),
    ONE_OF("one of {choices}"),
    TEXT("text of up to {most} characters"),
    PLEASE_GIVE("Please give {allowed}."),
    AMBIGUOUS(
            "This can be read in two ways. Please write thousands without a mark, as in 1200, and decimals as in 1.2."),
    UNANSWERED("Please answer this question."),
    PLACE_TWICE("Place {place} is given twice. Please give each place once."),
    ONE_MARKED("Nearly done. Please look at the marked question."),
    SEVERAL_MARKED("Nearly done. Please look at the {count} marked questions."),
    SAVED("Saved"),
    SAVED_AT_FINISH("This answer will be saved when you finish."),
    ANSWERED_ELSEWHERE("This was answered later on another device, so that answer stands."),
    OFFLINE("No connection. Please keep this page open: your answers are saved when it is back."),
    OFFLINE_AT_FINISH("No connection. Please keep this page open: the form is handed in when it is back."),
    OTHER_TAB("This is already open in another tab. Please go on there, or close that tab to go on here."),
    STATION_OFFLINE("No connection. Please keep this page open: everything is sent when it is back."),
    SENDING("Your data is being sent. Please keep this page open."),
    NOT_STORED(
            "This browser cannot store anything just now. You can go on, but please keep this page open until the end."),
    THANKS("Thank you"),
    TURN_TO_EXPERIMENTER("Please turn to the experimenter."),
    CLOSED("This link is closed"),
    CLOSED_WHY("It has been used, or is no longer needed."),
    CLOSED_MEANWHILE("This link is no longer open. Please ask the experimenter."),
    NOT_HANDED_IN("Your form was not handed in from this page.");

    static final Pattern BLANK = Pattern.compile("\\{[a-z]+}");

    private final String english;

    Phrase(String english) {
        this.english = english;
    }

    public String english() {
        return english;
    }

    /** Its name in a study file, such as "noAnswer". */
    public String key() {
        return Pattern.compile("_(.)")
                .matcher(name().toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    /** What is filled in, such as "{code}". */
    public List<String> blanks() {
        return BLANK.matcher(english).results().map(MatchResult::group).toList();
    }
}
