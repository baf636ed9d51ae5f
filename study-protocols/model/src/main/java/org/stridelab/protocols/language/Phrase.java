package org.stridelab.protocols.language;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** All that Stridelab itself says on the tablet, to visitors and in a ranking. Stored plans hold the English of the steps' titles, so those never change. */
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
    THANKS("Thank you"),
    TURN_TO_EXPERIMENTER("Please turn to the experimenter."),
    CLOSED("This link is closed"),
    CLOSED_WHY("It has been used, or is no longer needed."),
    CLOSED_MEANWHILE("This link is no longer open. Please ask the experimenter."),
    NOT_HANDED_IN("Your form was not handed in from this page."),
    OTHER_TAB("This is already open in another tab. Please go on there, or close that tab to go on here."),
    STATION_OFFLINE("No connection. Please keep this page open: everything is sent when it is back."),
    SENDING("Your data is being sent. Please keep this page open."),
    NOT_STORED(
            "This browser cannot store anything just now. You can go on, but please keep this page open until the end."),

    // From here on, only visitors read them.
    WELCOME("Before you take part, this page checks your equipment. Nothing about you is stored until you go on."),
    CHECKING("Checking your equipment… This needs JavaScript."),
    HEADSET_FOUND("Your headset can run this study."),
    DESKTOP_FOUND("This computer can run this study, with keyboard and mouse."),
    NEEDS_HEADSET(
            "This study needs a VR headset. Please open this address in the headset's own browser, such as that of a Meta Quest."),
    NEEDS_DESKTOP(
            "This study needs a computer with keyboard and mouse, and no headset connected. Please open this address there."),
    NEEDS_BROWSER(
            "This browser cannot show 3D graphics (WebGL 2). A current Meta Quest Browser, Chrome, Edge or Firefox can."),
    NEEDS_HTTPS("This page was not opened over HTTPS, which a headset needs. Please tell the study's team."),
    NOT_CHECKED(
            "This study cannot run with the equipment that was found. Please open your link on a device that it accepts."),
    SEND_TO_QUEST("Send this page to my Quest"),
    TAKE_PART("Take part"),
    BEGUN_HERE("Somebody has begun this study in this browser. If that was you, please do not start again."),
    GO_ON("Go on where I was"),
    STUDY_CLOSED("This study takes no participants just now."),
    STUDY_FULL("All places in this study are taken. One may become free later."),
    TOO_MANY("Too many people have enrolled from your network. Please try again in an hour."),
    SAFETY("Before you start"),
    SAFETY_SPACE(
            "Clear a space of at least 2 by 2 metres, away from stairs, glass and anything low overhead. Keep children and pets out of it."),
    SAFETY_BOUNDARY(
            "Switch your headset's boundary on, stay inside it, and wear the controllers' straps. You may have to swing your arms."),
    SAFETY_HEALTH("Do not start if you feel unwell, have drunk alcohol, or are prone to seizures or loss of balance."),
    SAFETY_SICKNESS(
            "Moving through a virtual world can make you feel sick. If it does, stop at once and sit down. Do not drive until it has passed."),
    AREA_CLEAR("My play area is clear"),
    SESSION_OF("Session {number} of {count}"),
    READY("You can stop at any time, and go on later by your personal link."),
    START_SESSION("Start the session"),
    STOP_FOR_NOW("Stop for now"),
    UNWELL(
            "Since you felt sick, there are no more trials. Please take the headset off and rest. Do not drive until you feel well again."),
    UNSENT(
            "Some of your data has not arrived. Please open your personal link in the browser in which you took part, and continue there. If this stays, tell the study's team."),
    NEXT_SESSION("That is all for now. Please open your personal link again for the next session, from:"),
    NEXT_SESSION_BY("Please come back no later than:"),
    HALTED("This study cannot go on just now. Please try again later."),
    COMPLETED("All of your data has arrived. Your completion code is:"),
    RETURN("Hand in the code"),
    WITHDRAWN("You have withdrawn, and your data will not be analysed."),
    PLACE_LOST("Your part in this study has ended. If you did not expect that, please ask the study's team."),
    PERSONAL_LINK(
            "This is your personal link. Bookmark it, and give it to nobody: it lets you go on, withdraw, or have your data erased."),
    WITHDRAW("Withdraw from the study"),
    WITHDRAW_WHY("You cannot go on afterwards. Your data is kept but not analysed, unless you have it erased too."),
    FELT_SICK("It is because I felt sick"),
    WITHDRAW_NOW("Withdraw now"),
    ERASE("Erase my data"),
    ERASE_WHY(
            "All that was recorded of you is deleted for good, and this link stops working. If you have a completion code, hand it in first."),
    ERASE_NOW("Erase for good"),
    ERASED("Your data has been erased.");

    static final Pattern BLANK = Pattern.compile("\\{[a-z]+}");

    private final String english;

    Phrase(String english) {
        this.english = english;
    }

    public String english() {
        return english;
    }

    /** Whether only those read it who come by a study's link. */
    public boolean isForVisitors() {
        return compareTo(WELCOME) >= 0;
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
