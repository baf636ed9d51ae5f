package org.stridelab.runtime.guide;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.settings.Gesture;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.runtime.display.Controllers;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Card;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Question;
import org.stridelab.runtime.parkour.ParkourView;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.view.StageCoins;

/** What the panels say. None is ever given a condition, a level or a course's name, which would tell the participant too much. */
record Cards(Phrases phrases, Controllers held) {
    Card connecting() {
        return card("the wait for the server", "connecting");
    }

    Card pairing(String code) {
        return card("the pairing code", "pairing").withFigure(code);
    }

    Card waitingRoom() {
        return card("the waiting room", "waiting");
    }

    Card trouble(String sentence) {
        return Card.of("nothing", say("trouble.title"), sentence);
    }

    Card preparing() {
        return card("a short wait", "preparing");
    }

    Card height(String name, String phrase, Answer... answers) {
        return Card.of(name, say("height.title"), say(phrase), answers);
    }

    String centimetres(double metres) {
        return phrases.say("height.figure", "centimetres", Math.round(100 * metres));
    }

    Card instructions(String text) {
        return Card.of("the instructions", say("instructions.title"), text, Answer.STOP, Answer.CONTINUE);
    }

    /** How to move, and what to do. */
    List<Card> explanations(Settings settings, Course course, Descriptor technique) {
        boolean gamepad = GamepadHands.isChosen(settings);
        boolean flies = technique.name().equals("continuous") && settings.flag("continuous.fly");
        String turning = settings.choice("turn.mode");
        String moving = lines(
                travelling(settings, technique),
                sayIf(!turning.equals("none"), "turn"),
                sayIf(
                        held == Controllers.WAND && Controllers.areSticksNeeded(technique.gesture(), settings),
                        "trackpad"),
                sayIf(settings.flag("climb.enabled") && !course.walls().isEmpty() && !gamepad, "climb"),
                sayIf(settings.number("jump.speedMps") > 0 && !flies, "jump"),
                say("respawn"));
        List<Card> cards = new ArrayList<>(List.of(Card.of("how to move", say("moving.title"), moving)));
        if (gamepad) {
            cards.add(card("how to steer the hands", "gamepad"));
        }
        cards.add(Card.of(
                "the task",
                say("task.title"),
                lines(
                        say("task.text"),
                        sayIf(
                                !course.coins().isEmpty(),
                                technique.gesture() == Gesture.POINT ? "task.coins-by-teleport" : "task.coins"),
                        sayIf(settings.flag("pacer.enabled"), "task.pacer"))));
        if (settings.integer("docking.count") > 0 && !course.dockingZones().isEmpty()) {
            cards.add(card("how to dock", "docking"));
        }
        return cards;
    }

    Card gamepadMissing() {
        return card("that no gamepad is connected", "no-gamepad", Answer.STOP);
    }

    /** Run 0 is practice. Laps by time, whose number nobody knows beforehand, are one run; any other is lap 0. */
    Card ready(int run, int runs, int lap) {
        String title = run == 0 ? say("ready.practice") : phrases.say("ready.run", "run", run, "runs", runs);
        return Card.of(
                "the Start button",
                lap == 0 ? title : phrases.say("ready.lap", "run", title, "lap", lap),
                lines(say("ready.text"), say("pausing")),
                Answer.STOP,
                Answer.START);
    }

    Card pauseMenu() {
        return card("the pause menu", "paused", Answer.STOP, Answer.RESUME);
    }

    Card absent() {
        return Card.of(
                "nothing: the trial waits until they are back", say("paused.title"), say("paused.absent"), Answer.STOP);
    }

    Card pausedByExperimenter() {
        return Card.of("the experimenter's pause", say("paused.title"), say("paused.experimenter"), Answer.STOP);
    }

    Card stopConfirmation() {
        return card("the question whether to stop", "stop", Answer.STOP_NOW, Answer.GO_BACK);
    }

    /** What comes before a questionnaire's items, or is all of one that has none. */
    Card opening(Questionnaire questionnaire, boolean explain) {
        return Card.of(
                "the opening of " + questionnaire.id(),
                questionnaire.title(),
                lines(questionnaire.instructions(), sayIf(explain, "questions.how")),
                Answer.STOP,
                Answer.CONTINUE);
    }

    Question.Keypad keypad(Item number) {
        boolean whole = number.step() > 0 && number.step() % 1 == 0 && number.min() % 1 == 0;
        return new Question.Keypad(
                lines(
                        phrases.say(
                                "questions.range",
                                "least",
                                Decimals.format(number.min()),
                                "most",
                                Decimals.format(number.max())),
                        number.step() == 0 || (whole && number.step() == 1)
                                ? ""
                                : phrases.say("questions.step", "step", Decimals.format(number.step()))),
                !whole,
                number.min() < 0);
    }

    /** What stands under a scale. A ranking says which end is best, whatever its text says. */
    List<String> labels(Item scale) {
        return scale.type() == Item.Type.RANK && scale.labels().isEmpty()
                ? List.of(say("questions.best"), say("questions.worst"))
                : scale.labels();
    }

    Card browser() {
        return card("the request to turn to the tablet", "browser", Answer.STOP);
    }

    /** The Fast Motion Sickness scale, whose keys are numbered as its points are. What the study has not worded is a phrase. */
    Question sickness(Questionnaire fms) {
        Questionnaire builtIn = Instruments.find(Instruments.FMS).orElseThrow();
        Item usual = builtIn.items().get(0);
        Item item = fms.item(usual.id()).orElse(usual);
        return new Question(
                "the sickness rating",
                fms.title().equals(builtIn.title()) ? say("rating.title") : fms.title(),
                item.text().equals(usual.text()) ? say("rating.text") : item.text(),
                1,
                1,
                new Question.Scale(
                        usual.options(),
                        item.labels().equals(usual.labels())
                                ? List.of(say("rating.low"), say("rating.high"))
                                : item.labels(),
                        Set.of()),
                List.of(Answer.STOP, Answer.CONFIRM));
    }

    Card rest(long secondsLeft) {
        return card("the break", "break", Answer.STOP)
                .withFigure(String.format(Locale.ROOT, "%d:%02d", secondsLeft / 60, secondsLeft % 60));
    }

    Card results(LiveTrial trial) {
        ParkourView parkour = trial.view().parkour();
        boolean complete = trial.outcome().equals(Optional.of(Outcome.COMPLETE));
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("", say("results.time"), say("results.coins")));
        for (int stage = 1; parkour.course().stages() > 1 && stage <= parkour.stage(); stage++) {
            rows.add(List.of(
                    phrases.say("results.stage", "stage", stage),
                    time(trial.splitS(stage - 1), trial.splitS(stage)),
                    StageCoins.taken(parkour, stage) + " / " + parkour.course().coinsIn(stage)));
        }
        rows.add(List.of(
                say("results.total"),
                time(0, complete ? trial.splitS(parkour.course().stages()) : parkour.clockS()),
                parkour.coinsTaken() + " / " + parkour.course().coins().size()));
        int columns = parkour.course().coins().isEmpty() ? 2 : 3;
        return Card.of(
                        "their results",
                        say(complete ? "results.title" : "results.timed-out"),
                        "",
                        Answer.STOP,
                        Answer.CONTINUE)
                .withTable(
                        parkour.stage() == 0
                                ? List.of()
                                : rows.stream()
                                        .map(row -> row.subList(0, columns))
                                        .toList());
    }

    Card farewell(boolean finished) {
        return finished ? card("the end", "finished") : card("that the session has stopped", "stopped");
    }

    private String travelling(Settings settings, Descriptor technique) {
        if (technique.isPlugin()) {
            return phrases.say("technique.plug-in", "instructions", technique.instructions());
        }
        String key = "technique." + technique.name();
        return switch (technique.name()) {
            case "continuous" ->
                lines(
                        say(settings.choice("continuous.direction").equals("hand") ? key + "-by-hand" : key),
                        sayIf(settings.flag("continuous.fly"), "technique.flight"));
            case "cart" ->
                lines(
                        say(key + "-" + settings.choice("cart.mode")),
                        say(settings.flag("cart.strafe") ? key + "-strafing" : key + "-steering"));
            case "teleport" ->
                lines(
                        say(key + "-by-" + settings.choice("teleport.button")),
                        sayIf(settings.choice("teleport.targets").equals("anchors"), key + "-anchors"),
                        sayIf(
                                settings.number("teleport.maxSpeedMps") + settings.number("teleport.delayS") > 0,
                                key + "-wait"));
            case "two-handed-grab" ->
                lines(
                        say(key),
                        sayIf(settings.flag("two-handed-grab.rotate"), key + "-rotate"),
                        sayIf(settings.flag("two-handed-grab.scale"), key + "-scale"));
            default -> say(key);
        };
    }

    private String sayIf(boolean applies, String key) {
        return applies ? say(key) : "";
    }

    private Card card(String name, String phrase, Answer... answers) {
        return Card.of(name, say(phrase + ".title"), say(phrase + ".text"), answers);
    }

    private String say(String key) {
        return phrases.say(key);
    }

    private static String lines(String... paragraphs) {
        return Stream.of(paragraphs).filter(paragraph -> !paragraph.isEmpty()).collect(Collectors.joining("\n"));
    }

    /** Both ends are rounded, so that the stages add up to the total. */
    private static String time(double fromS, double toS) {
        long tenths = Math.round(10 * toS) - Math.round(10 * fromS);
        return Double.isNaN(toS)
                ? "–"
                : String.format(Locale.ROOT, "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
    }
}
