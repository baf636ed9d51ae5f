package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Factor;
import org.stridelab.protocols.study.Study;

/** Works out which column of a wide table a long row belongs in, and the order of those columns. */
final class WideOccasions {
    /**
     * When the value in a column of a wide table was taken.
     *
     * @param part such as "phase2 stage1", or a form's timing; empty for a whole trial
     * @param levels those of the within-subject factors; none outside the conditions
     * @param block of the condition; 0 where no order has a condition twice
     * @param session 0 where it can be in only one
     * @param setUp what tells it from values that are not the same measure
     * @param turn from 1, for a form that is asked again with all else the same
     * @param only the name and a value of a trial list's variable, where it is about those trials alone
     */
    record WideOccasion(
            String part, List<String> levels, int block, int session, List<String> setUp, int turn, List<String> only) {

        WideOccasion(String part, List<String> levels, int block, int session, List<String> setUp, int turn) {
            this(part, levels, block, session, setUp, turn, List.of());
        }

        WideOccasion where(String variable, String value) {
            return new WideOccasion(part, levels, block, session, setUp, turn, List.of(variable, value));
        }

        List<String> nameParts() {
            List<String> parts = new ArrayList<>();
            if (!part.isEmpty()) {
                parts.addAll(List.of(part.split(" ", -1)));
            }
            parts.addAll(levels);
            if (block > 0) {
                parts.add("block" + block);
            }
            // A name can have no sign, and would not tell -45 from 45.
            only.forEach(word -> parts.add(word.replaceFirst("^-(?=\\d)", "minus")));
            if (session > 0) {
                parts.add("session" + session);
            }
            parts.addAll(setUp);
            if (turn > 1) {
                parts.add("turn" + turn);
            }
            return parts;
        }
    }

    private static final List<String> TIMINGS =
            Stream.of(Timing.values()).map(Timing::label).toList();
    private static final Set<String> ONCE_IN_A_STUDY = Set.of(Timing.BEFORE.label(), Timing.AFTER.label());

    private final List<Study> protocols;
    /** Each condition with its factors' names, as the latest version that has it spells them. */
    private final Map<List<String>, String> spelt = new HashMap<>();

    private final Map<String, Column> factors = new HashMap<>();
    private final List<List<String>> conditions = new ArrayList<>();

    /** Each variable's name with each of its values, as they are written. */
    private final List<List<String>> values = new ArrayList<>();

    private final Map<List<Object>, Integer> turns = new HashMap<>();

    WideOccasions(DataTable source, List<Study> protocols) {
        this.protocols = protocols;
        source.columns().stream()
                .filter(column -> column.kind() == Column.Kind.FACTOR)
                .forEach(column -> factors.put(column.name(), column));
        for (int index = protocols.size() - 1; index >= 0; index--) {
            conditions.addAll(conditionsOf(protocols.get(index)));
            protocols
                    .get(index)
                    .variables()
                    .forEach((name, all) -> all.forEach(value -> values.add(List.of(name, value))));
            protocols.get(index).staircases().forEach(rule -> values.add(List.of(ListColumns.STAIRCASE, rule.name())));
            for (Condition condition : protocols.get(index).design().withinConditions()) {
                spelt.putIfAbsent(
                        List.copyOf(condition.levels().values()),
                        condition.levels().entrySet().stream()
                                .map(level -> level.getKey() + " = " + level.getValue())
                                .collect(Collectors.joining(" and ")));
            }
        }
    }

    /** Those of the latest version's measured trials. */
    List<WideOccasion> planned() {
        if (protocols.isEmpty()) {
            return List.of();
        }
        Study latest = protocols.get(protocols.size() - 1);
        IntStream sessions = latest.sessions().sharePositions()
                ? IntStream.rangeClosed(1, latest.sessions().count())
                : IntStream.of(0);
        return sessions.boxed()
                .flatMap(session -> conditionsOf(latest).stream()
                        .flatMap(levels -> blocksOf(latest, levels)
                                .mapToObj(block -> new WideOccasion("", levels, block, session, List.of(), 1))))
                .toList();
    }

    private static IntStream blocksOf(Study study, List<String> levels) {
        if (!study.orders().shape().repeats()) {
            return IntStream.of(0);
        }
        List<Condition> within = study.design().withinConditions();
        Map<String, String> wanted =
                within.get(conditionsOf(study).indexOf(levels)).levels();
        long most = study.coveringAssignments().stream()
                .mapToLong(assignment -> study.conditionsFor(assignment).stream()
                        .filter(condition -> condition.levels().entrySet().containsAll(wanted.entrySet()))
                        .count())
                .max()
                .orElse(0);
        return IntStream.rangeClosed(1, (int) most);
    }

    private int block(DataTable.Row row) {
        return !protocolOf(row).orders().shape().repeats() || row.own("block").isEmpty()
                ? 0
                : Integer.parseInt(row.own("block"));
    }

    WideOccasion ofLap(DataTable.Row row, String part) {
        return new WideOccasion(part, levels(row), block(row), session(row), SetUp.namePartsOf(row.own("part")), 1);
    }

    /** Must be given each of a variable's rows in order, so that a form which was skipped keeps its turn. */
    WideOccasion ofForm(DataTable.Row row, List<String> variable) {
        String timing = row.own("timing");
        List<String> levels = levels(row);
        int session = ONCE_IN_A_STUDY.contains(timing) ? 0 : session(row);
        List<String> setUp = SetUp.namePartsOf(row.own("part"));
        int block = ONCE_IN_A_STUDY.contains(timing) ? 0 : block(row);
        int turn = turns.merge(
                List.of(row.own("participant"), variable, timing, levels, block, session, setUp), 1, Integer::sum);
        return new WideOccasion(timing, levels, block, session, setUp, turn);
    }

    /** A sentence to follow the variable's description; empty where there is but one occasion. */
    String inWords(WideOccasion occasion) {
        List<String> parts = new ArrayList<>();
        if (!occasion.part().isEmpty()) {
            parts.add(Labelled.find(Timing.values(), occasion.part())
                    .map(WideOccasions::whenOf)
                    .orElseGet(() -> "in " + occasion.part().replaceAll("(\\d+)\\b", " $1")));
        }
        if (!occasion.levels().isEmpty()) {
            parts.add("with " + spelt.getOrDefault(occasion.levels(), String.join(" and ", occasion.levels())));
        }
        if (!occasion.only().isEmpty()) {
            parts.add("in the trials with " + String.join(" = ", occasion.only()));
        }
        if (occasion.block() > 0) {
            parts.add("in its block " + occasion.block());
        }
        if (occasion.session() > 0) {
            parts.add("in session " + occasion.session());
        }
        if (!occasion.setUp().isEmpty()) {
            parts.add("in the part " + String.join("+", occasion.setUp()));
        }
        if (occasion.turn() > 1) {
            parts.add("at turn " + occasion.turn() + " of asking");
        }
        return parts.isEmpty() ? "" : " Taken " + String.join(", ", parts) + ".";
    }

    private static String whenOf(Timing timing) {
        return switch (timing) {
            case BEFORE -> "before the first condition";
            case SESSION_START -> "at the start of the session";
            case PRE -> "before the condition's first measured trial";
            case DURING -> "during the condition's trials";
            case POST -> "after a measured trial";
            case BETWEEN -> "between conditions";
            case SESSION_END -> "at the end of the session";
            case AFTER -> "after the last condition";
        };
    }

    Comparator<WideOccasion> order() {
        return Comparator.comparingInt((WideOccasion occasion) -> TIMINGS.indexOf(occasion.part()))
                .thenComparingInt(occasion -> occasion.part().length())
                .thenComparing(WideOccasion::part)
                .thenComparing(occasion -> occasion.setUp().toString())
                .thenComparingInt(WideOccasion::session)
                .thenComparing(occasion ->
                        occasion.only().isEmpty() ? "" : occasion.only().get(0))
                .thenComparingInt(occasion -> conditions.indexOf(occasion.levels()))
                .thenComparingInt(occasion -> values.indexOf(occasion.only()))
                .thenComparingInt(WideOccasion::block)
                .thenComparingInt(WideOccasion::turn);
    }

    /** Where conditions are spread over the sessions, a condition's session depends on the order, and names nothing. */
    private int session(DataTable.Row row) {
        Study study = protocolOf(row);
        boolean tellsApart = study.sessions().sharePositions()
                || (study.sessions().count() > 1
                        && !study.sessions().areLevels()
                        && row.own("position").isEmpty());
        return tellsApart ? Integer.parseInt(row.own("session")) : 0;
    }

    private List<String> levels(DataTable.Row row) {
        return within(protocolOf(row))
                .flatMap(name -> Stream.ofNullable(factors.get(name)))
                .map(row::get)
                .filter(level -> !level.isEmpty())
                .toList();
    }

    private Study protocolOf(DataTable.Row row) {
        return protocols.get(Integer.parseInt(row.own("protocol_version")) - 1);
    }

    private static List<List<String>> conditionsOf(Study study) {
        return study.design().withinConditions().stream()
                .map(condition -> List.copyOf(condition.levels().values()))
                .toList();
    }

    private static Stream<String> within(Study study) {
        return study.design().factors().stream().filter(Factor::within).map(Factor::name);
    }
}
