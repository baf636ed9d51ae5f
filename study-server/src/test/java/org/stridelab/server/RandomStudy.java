package org.stridelab.server;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;

/** A random design, run over HTTP by participants of whom many leave or lose laps. It keeps its own record of what it did. */
public final class RandomStudy {
    private static final int PEOPLE = 14;

    private static final String EASE = """
            'questionnaires': [{'id': 'ease', 'title': 'Ease', 'items': [
              {'id': 'easy', 'type': 'scale', 'text': 'It was easy.', 'min': 1, 'max': 7, 'labels': ['No', 'Yes']},
              {'id': 'tiring', 'type': 'scale', 'text': 'It was tiring.', 'min': 1, 'max': 7, 'labels': ['No', 'Yes']},
              {'id': 'quick', 'type': 'scale', 'text': 'It was quick.', 'min': 1, 'max': 7, 'labels': ['No', 'Yes']},
              {'id': 'fun', 'type': 'scale', 'text': 'It was fun.', 'min': 1, 'max': 7, 'labels': ['No', 'Yes'], 'optional': true}],
              'scores': [{'name': 'total', 'of': 'mean', 'items': ['easy', 'tiring', 'quick']}]}],""";
    private static final String ASK = "{'type': 'questionnaire', 'questionnaire': 'ease'}";

    public final String id;
    private final Api api;
    private final Random chance;
    private final Desk desk;
    private final UUID station = UUID.randomUUID();
    private final int levels;
    private final boolean mixed;
    private final boolean varied;
    private String source = "headset";
    private final Map<String, String> reached = new LinkedHashMap<>();
    private final Map<String, String> orders = new HashMap<>();
    private final Map<String, String> replaces = new HashMap<>();
    private final List<String> left = new ArrayList<>();
    private final List<String> setAside = new ArrayList<>();

    RandomStudy(Api api, Random chance) {
        this(api, chance, false);
    }

    private RandomStudy(Api api, Random chance, boolean varied) {
        this.varied = varied;
        this.api = api;
        this.chance = chance;
        levels = 2 + chance.nextInt(2);
        mixed = chance.nextBoolean();
        String design = varied ? variedFrom(design()) : design();
        id = api.createStudy(design);
        desk = new Desk(api, id);
        IntStream.rangeClosed(1, PEOPLE).forEach(number -> reached.put("P" + number, "enrolled"));
        api.enrol(id, "real", reached.keySet().toArray(String[]::new)).expect(201);
        for (int number = 1; number < PEOPLE; number++) {
            if (varied && number == PEOPLE / 2 + 1) {
                api.send("PUT", "/studies/" + id, Api.studyFile(id, revised(design)))
                        .expect(200);
            }
            if (!left.contains("P" + number)) {
                run("P" + number);
            }
            // Also somebody who finished long ago, or who has not begun. The first three stay.
            String code = "P" + (4 + chance.nextInt(Math.min(number, PEOPLE - 4)));
            if (chance.nextInt(5) < 2 && !left.contains(code)) {
                leave(code, number + 1 + chance.nextInt(2));
            }
        }
    }

    /** One with questionnaires too, in which the course, the display, the questions or the key may differ. */
    public static RandomStudy varied(Api api, Random chance) {
        return new RandomStudy(api, chance, true);
    }

    /** Each participant's code, how far they got, and whose order they took over. */
    List<String> standings() {
        return reached.entrySet().stream()
                .map(one -> one.getKey() + " " + one.getValue() + " "
                        + (orders.containsKey(one.getKey()) ? replaces.getOrDefault(one.getKey(), "") : ""))
                .toList();
    }

    /** The code, the trial and the cause of each complete attempt that was set aside. */
    List<String> setAside() {
        return setAside;
    }

    /** For each level of the within-subjects factor, a condition that has it. */
    Map<String, String> conditions() {
        return Stream.of("a", "b", "c")
                .limit(levels)
                .collect(Collectors.toMap(level -> level, level -> mixed ? level + "+x" : level));
    }

    private String design() {
        String within = IntStream.range(0, levels)
                .mapToObj(level -> "{'name': '" + (char) ('a' + level) + "'"
                        + (level == 1 ? "" : ", 'settings': {'arm-swing.maxSpeedMps': " + (2 + level) + "}") + "}")
                .collect(Collectors.joining(", "));
        return "'settings': {'docking.count': " + (2 + chance.nextInt(5)) + ", 'trial.timeLimitS': "
                + (300 + chance.nextInt(300))
                + (chance.nextBoolean() ? ", 'arm-swing.maxSpeedMps': 7.5" : "") + "}, 'order': 'latin-square',"
                + " 'factors': [{'name': 'c', 'assignment': 'within', 'levels': [" + within + "]}"
                + (mixed ? ", {'name': 'g', 'assignment': 'between', 'levels': [{'name': 'x'}, {'name': 'y'}]}" : "")
                + "], 'procedure': {'eachCondition': [{'type': 'trial'}"
                + (chance.nextBoolean() ? ", {'type': 'trial', 'settings': {'trial.timeLimitS': 90}}" : "") + "]}";
    }

    private String variedFrom(String design) {
        // A factor may have the name of a column that the command needs.
        String group = List.of("g", "value", "timing", "part", "teleports").get(chance.nextInt(5));
        return EASE
                + design.replace("'name': 'g'", "'name': '" + group + "'")
                        .replace(
                                "'eachCondition': [{'type': 'trial'}",
                                "'before': [" + ASK + "], 'eachCondition': [" + (chance.nextBoolean() ? ASK + ", " : "")
                                        + "{'type': 'trial'}, " + ASK
                                        + List.of("", ", " + ASK, ", {'type': 'trial', 'course': 'obstacle'}, " + ASK)
                                                .get(chance.nextInt(3)));
    }

    private String revised(String design) {
        return switch (chance.nextInt(4)) {
            case 0 -> design.replace("'quick']}", "'quick'], 'reversed': ['tiring']}");
            case 1 -> design.replace("'max': 7", "'max': 5");
            case 2 -> design + ", 'course': 'practice'";
            default -> design + ", 'description': 'Revised'";
        };
    }

    private void answer(SessionPlan plan, int step, Step.Questions questions) {
        List<SessionRecord> records = new ArrayList<>();
        records.add(new StepEvent(UUID.randomUUID(), station, step, StepEvent.Kind.STARTED, Instant.now(), null));
        for (Item item : questions.questionnaire().items()) {
            // So one level can be without any value.
            boolean passed = item.optional()
                    && (chance.nextInt(20) == 0
                            || "c".equals(questions.occasion().levels().get("c")));
            String answer = passed
                    ? ""
                    : item.options().get(chance.nextInt(item.options().size()));
            records.add(new Response(UUID.randomUUID(), station, step, item.id(), answer, source, Instant.now(), null));
        }
        records.add(new StepEvent(UUID.randomUUID(), station, step, StepEvent.Kind.FINISHED, Instant.now(), null));
        api.upload(plan, records).expect(200);
    }

    private void run(String code) {
        SessionPlan plan = api.takeSession(id, code, station).plan();
        String order = plan.steps().stream()
                .filter(Step.Trial.class::isInstance)
                .map(step -> ((Step.Trial) step).condition())
                .toList()
                .toString();
        orders.put(code, order);
        if (!replaces.containsKey(code)) {
            left.stream()
                    .filter(other -> order.equals(orders.get(other)) && !replaces.containsValue(other))
                    .findFirst()
                    .ifPresent(other -> replaces.put(code, other));
        }
        reached.put(code, "started");
        for (int step = 0; step < plan.steps().size(); step++) {
            if (plan.steps().get(step) instanceof Step.Questions questions) {
                answer(plan, step, questions);
                continue;
            }
            if (varied && chance.nextInt(step < 3 ? 2 : 30) == 0) {
                source = chance.nextInt(5) == 0 ? "desktop" : "headset";
            }
            int luck = code.matches("P[1-3]")
                    ? 99
                    : chance.nextInt(8 * plan.steps().size());
            if (luck == 0) {
                return;
            } else if (luck == 1) {
                attempt(plan, step, Outcome.STOPPED);
                return;
            } else if (luck == 2) {
                act(code, "skip", step, 0);
            } else {
                attempt(plan, step, luck == 3 ? Outcome.TIMED_OUT : Outcome.COMPLETE);
                chooseByHand(plan, step, luck);
            }
        }
        reached.put(code, "finished");
    }

    private void chooseByHand(SessionPlan plan, int step, int luck) {
        String code = plan.participant();
        if (luck == 4 || luck == 5) {
            act(code, "count", step, 0);
            setAside.add(code + " " + (step + 1) + " dropped-by-hand");
        } else if (luck == 6 || luck == 7) {
            act(code, "repeat", step, 0);
            attempt(plan, step, Outcome.COMPLETE);
            api.upload(
                            plan,
                            List.of(new StepEvent(
                                    UUID.randomUUID(), station, step, StepEvent.Kind.REPEATED, Instant.now(), null)))
                    .expect(200);
            if (luck == 7) {
                act(code, "count", step, 1);
            }
            setAside.add(code + " " + (step + 1) + (luck == 7 ? " passed-over-by-hand" : " other-attempt"));
        }
    }

    private void leave(String code, int replacement) {
        int how = chance.nextInt(3);
        left.add(code);
        if (how == 0 || !orders.containsKey(code)) {
            replaces.remove(code);
        }
        if (how == 0) {
            api.send("POST", "/studies/" + id + "/erasures", Api.json("{'participant': '" + code + "'}"))
                    .expect(200);
            orders.remove(code);
            setAside.removeIf(lap -> lap.startsWith(code + " "));
            return;
        }
        desk.post(
                        how == 1 ? "/withdrawals" : "/exclusions",
                        "code",
                        code,
                        "cause",
                        how == 1 ? "sickness" : "not-eligible")
                .expect(200);
        String by = "P" + Math.min(replacement, PEOPLE);
        if (orders.containsKey(code)
                && chance.nextBoolean()
                && !left.contains(by)
                && !orders.containsKey(by)
                && !replaces.containsKey(by)) {
            desk.post("/replacements", "code", code, "replacement", by).expect(200);
            replaces.put(by, code);
        }
    }

    /** Its time is a whole number of ticks, so that laps tie, and their seconds have no end of decimals. */
    private void attempt(SessionPlan plan, int step, Outcome outcome) {
        TrialOpening made = new MadeUpAttempt(plan, step, station, 0).opening;
        // A station's clock that is hours off must change nothing.
        long offS = 3600L * chance.nextInt(-3, 4);
        TrialOpening opening = new TrialOpening(
                made.attempt(),
                station,
                step,
                Instant.now().plusSeconds(offS),
                (double) offS,
                source,
                1,
                made.setup(),
                List.of(),
                Map.of());
        int ticks = 10 + chance.nextInt(8);
        List<TrialEvent> events = new ArrayList<>(List.of(event(0, "stage-start", "")));
        IntStream.range(0, chance.nextInt(3)).forEach(coin -> events.add(event(1, "coin", "")));
        if (outcome == Outcome.STOPPED) {
            events.add(event(ticks, "stop", "sickness"));
        }
        events.add(event(ticks, outcome == Outcome.COMPLETE ? "stage-end" : "stage-abandoned", ""));
        events.add(event(ticks, "trial-end", outcome.label()));
        ChunkRecord chunk = ChunkRecord.of(
                ChunkRecord.Kind.SEALED,
                opening.attempt(),
                1,
                new Chunk(0, Collections.nCopies(ticks + 1, new Frame(new int[Channel.COUNT])), List.of(), events));
        api.upload(plan, List.of(opening, chunk, TrialClosing.of(opening.attempt(), outcome, List.of(chunk.sha256()))))
                .expect(200);
    }

    private static TrialEvent event(int tick, String type, String cause) {
        return new TrialEvent(tick, tick / 90.0, type, 1, 0, 0, 0, cause, Map.of());
    }

    private void act(String code, String kind, int step, int attempt) {
        desk.post("/live/" + kind, "code", code, "step", "" + step, "attempt", "" + attempt, "text", "why")
                .expect(200);
    }
}
