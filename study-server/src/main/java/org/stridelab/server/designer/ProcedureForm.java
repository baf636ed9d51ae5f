package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The sessions, and the steps in each list of the procedure. */
final class ProcedureForm {
    /** @param where completes "step 2 ..." */
    record Part(String key, String title, String where, String help) {
        boolean measures() {
            return key.equals("eachCondition");
        }
    }

    static final List<Part> PARTS = List.of(
            new Part("before", "At the very start", "at the very start", "Once, in the first session."),
            new Part("sessionStart", "At the start of each session", "at a session's start", ""),
            new Part("eachCondition", "In each condition", "in each condition", "Only laps in here are measured."),
            new Part("betweenConditions", "Between conditions", "between conditions", ""),
            new Part("sessionEnd", "At the end of each session", "at a session's end", ""),
            new Part("after", "At the very end", "at the very end", "Once, in the last session."));

    private static final List<Option> PLACES =
            List.of(new Option("headset", "in the headset"), new Option("browser", "in a browser"));
    private static final Option ANYWHERE = new Option("", "headset if it fits");
    private static final String ASK = "ask:";
    private static final Map<String, String> NEW_STEPS = Map.of(
            "instructions", "{'type': 'instructions'}",
            "practice", "{'type': 'trial', 'practice': true, 'course': 'practice'}",
            "laps", "{'type': 'trial'}",
            "timed", "{'type': 'trial', 'forS': 600}",
            "break", "{'type': 'break', 'durationS': 60}",
            "ranking", "{'type': 'ranking'}",
            "debrief", "{'type': 'debrief'}");

    private final Sheet sheet;
    private final List<Option> questionnaires;

    ProcedureForm(Sheet sheet) {
        this.sheet = sheet;
        questionnaires = new QuestionnairesForm(sheet).options();
    }

    /** Adds a step that asks a questionnaire. Only in and between conditions is the headset sure to be on. */
    static Place ask(Sheet sheet, String part, String questionnaire) {
        new QuestionnairesForm(sheet).requireWording(questionnaire);
        ObjectNode step = Trees.template("{'type': 'questionnaire'}").put("questionnaire", questionnaire);
        if (!part.matches("eachCondition|betweenConditions")) {
            step.put("place", "browser");
        }
        return addStep(sheet.study().get("procedure").get(part), step);
    }

    /** A debrief gives the study's purpose away, so it stays the last step. */
    private static Place addStep(Place list, ObjectNode step) {
        Place added = list.add(step);
        boolean afterDebrief =
                added.number() > 1 && added.neighbour(-1).get("type").text().equals("debrief");
        return afterDebrief && !added.get("type").text().equals("debrief")
                ? Action.swap(added, added.neighbour(-1))
                : added;
    }

    Group form() {
        Place procedure = sheet.study().get("procedure");
        Group form = new Group(procedure, Group.Look.PLAIN, "").with(sessions());
        for (Part part : PARTS) {
            Place list = procedure.get(part.key());
            Group card = new Group(list, Group.Look.CARD, part.title()).help(part.help());
            list.items().forEach(step -> card.with(step(step, part)));
            form.with(card.with(Action.pick(
                    "add",
                    list,
                    "Add step",
                    "A new step " + part.where(),
                    offered(part),
                    choice -> choice.startsWith(ASK)
                            ? ask(sheet, part.key(), choice.substring(ASK.length()))
                            : addStep(list, Trees.template(Objects.requireNonNull(NEW_STEPS.get(choice)))))));
        }
        return form;
    }

    private Group sessions() {
        Place sessions = sheet.study().get("sessions");
        return new Group(sessions, Group.Look.CARD, "Sessions")
                .with(
                        sheet.structural(Field.number(sessions.get("count"), "Number of sessions", "")
                                .orElse("1")
                                .help("How often each participant comes.")),
                        Field.number(sessions.get("leastGapH"), "Least gap", "h")
                                .orElse("0")
                                .help("Between two sessions of one participant."),
                        sheet.structural(Field.select(
                                sessions.get("conditions"),
                                "The conditions are",
                                List.of(
                                        new Option("spread", "spread over the sessions"),
                                        new Option("repeat", "all run in every session")),
                                "spread")));
    }

    private List<Option> offered(Part part) {
        List<Option> options = new ArrayList<>(
                List.of(new Option("instructions", "Instructions"), new Option("practice", "Practice")));
        if (part.measures()) {
            options.add(new Option("laps", "Measured laps, by count"));
            options.add(new Option("timed", "Measured laps, by time"));
        }
        options.add(new Option("break", "Timed break"));
        if (part.key().equals("after")) {
            options.add(new Option("ranking", "Ranking of the conditions"));
            options.add(new Option("debrief", "Debrief"));
        }
        questionnaires.forEach(asked -> options.add(new Option(ASK + asked.value(), asked.label(), "Questionnaire")));
        return options;
    }

    private Group step(Place step, Part part) {
        String type = step.get("type").text();
        String laps = step.get("practice").text().equals("true") ? "practice" : "measured laps";
        String what = type.equals("trial") ? laps : type;
        String name = "step " + step.number() + " (" + what + ") " + part.where();
        Group group = new Group(step, Group.Look.ENTRY, Typed.capitalised(what))
                .entry(type, name)
                .withTools(Action.forEntry(step, name));
        Field text = Field.prose(step.get("text"), "Text");
        Field place = type.equals("questionnaire")
                ? Field.select(
                                step.get("place"),
                                "Place",
                                Stream.concat(Stream.of(ANYWHERE), PLACES.stream())
                                        .toList())
                        .orElse(ANYWHERE.label())
                : Field.select(step.get("place"), "Place", PLACES, type.equals("instructions") ? "headset" : "browser");
        return switch (type) {
            case "trial" -> laps(group, step, name);
            case "break" -> group.with(Field.number(step.get("durationS"), "Length", "s"));
            case "questionnaire" ->
                group.with(Field.select(step.get("questionnaire"), "Questionnaire", questionnaires), place);
            case "ranking" ->
                group.with(
                        text.help("Left blank, it asks which one they liked best."),
                        place,
                        Field.select(
                                step.get("show"),
                                "Conditions are shown",
                                List.of(
                                        new Option("positions", "as part 1, part 2, …"),
                                        new Option("names", "by their names")),
                                "positions"));
            default -> group.with(text, place);
        };
    }

    private Group laps(Group group, Place step, String name) {
        boolean timed = step.get("forS").isPresent();
        group.with(
                        Field.number(step.get("repeat"), "Laps", "")
                                .orElse(timed ? "20" : "1")
                                .help(timed ? "At most so many." : ""),
                        Field.number(step.get("forS"), "Or for a time", "s")
                                .help(timed ? "Whole laps until it is used." : ""),
                        CourseFields.choice(step.get("course"), ""),
                        Field.checkbox(step.get("practice"), "Practice"))
                .with(CourseFields.upload(step.get("course")));
        Place settings = step.get("settings");
        for (String key : settings.keys()) {
            group.with(sheet.settings()
                    .overriding(settings.get(key))
                    .removableBy(Action.remove(settings.get(key), SettingFields.name(key) + " from " + name)));
        }
        return group.with(Action.pick(
                "add",
                settings,
                "Add setting",
                "A setting for these laps only",
                sheet.settings().options(settings.keys()),
                key -> {
                    settings.get(key).blank();
                    return settings.get(key);
                }));
    }
}
