package org.stridelab.analysis.scoring;

import java.text.Normalizer;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.analysis.scoring.ItemColumns.Column;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.tables.Table;

/** Reads answers that are numbers, labels or both, and works out from all of them how the form numbered its scales. */
final class AnswerReader {
    /**
     * What a cell says. Each number is NaN where it says nothing of that.
     *
     * @param share where its label lies on the scale, from 0 to 1
     */
    private record Said(double number, String label, double share) {}

    private static final String NUMBER = "([+-]?(?:\\d{1,12}[.,]?\\d{0,20}|[.,]\\d{1,20})(?:[eE][+-]?\\d{1,2})?)";
    private static final Pattern NUMBER_FIRST =
            Pattern.compile("[(\\[]?" + NUMBER + "(?:[^\\p{L}\\d]{1,9}(\\p{L}\\D{0,200}))?");
    private static final Pattern NUMBER_LAST = Pattern.compile("(\\p{L}\\D{0,200}?)[\\s(\\[:=]" + NUMBER + "[)\\]]?");
    private static final Pattern NO_ANSWER = Pattern.compile(
            "na|n(ot|o)(applicable|answer|answered)|i?do(not|nt)know|missing|keineangabe|wei(ß|ss)nicht");

    /** Other words for the points of a scale with these labels, between bars. */
    private static final Map<List<String>, List<String>> USUAL = Map.of(
            List.of("stronglydisagree", "stronglyagree"),
            List.of(
                    "stronglydisagree",
                    "disagree|somewhatdisagree",
                    "neutral|undecided|neither|neitheragreenordisagree|neitherdisagreenoragree|neitheragreeordisagree",
                    "agree|somewhatagree",
                    "stronglyagree"),
            List.of("none", "slight", "moderate", "severe"),
            List.of("notatall", "slightly|mild", "moderately", "severely"));

    /** Fewer answers than this beyond a scale may be slips. */
    private static final int MORE_THAN_SLIPS = 3;

    private static final int MAX_WORDS = 50;

    private final Questionnaire questionnaire;
    private final ScoreSheet.Form form;
    private final Table table;
    private final Map<String, Map<String, Double>> shares = new HashMap<>();

    /** By item, the answers that have both a number and a known label. */
    private final Map<String, Set<Said>> anchors = new HashMap<>();

    private final Map<String, Set<Boolean>> directions = new HashMap<>();
    private final Set<String> labelsUsed = new LinkedHashSet<>();
    private final Set<String> labelsUnknown = new LinkedHashSet<>();
    private final DoubleSummaryStatistics bare = new DoubleSummaryStatistics();
    private final List<Item> scales;
    private int fractions;
    private int offScale;
    private Optional<AnswerRange> range;

    AnswerReader(Questionnaire questionnaire, ScoreSheet.Form form, FormRows forms, List<Column> columns) {
        this.questionnaire = questionnaire;
        this.form = form;
        table = forms.table();
        scales = columns.stream()
                .map(Column::item)
                .filter(item -> item.type() == Item.Type.SCALE)
                .toList();
        for (Column column : columns) {
            if (column.item().type() == Item.Type.SCALE) {
                shares.put(column.item().id(), sharesOf(column.item()));
                forms.rows().forEach(row -> survey(column.item(), row.cell(column.index())));
            }
        }
        range = form.range().or(this::rangeOfLabels);
        if (range.isEmpty()) {
            range = onlyUsualRange();
            range.ifPresent(only -> refuseSlips(only, forms, columns));
        }
        range.map(found -> found.explain(questionnaire)).ifPresent(table::note);
        noteLabels();
    }

    /** Whether a cell could be an answer to some built-in scale. */
    static boolean looksLikeOne(String cell) {
        String plain = Table.plainHeading(cell);
        return NUMBER_FIRST.matcher(cell).matches()
                || USUAL.entrySet().stream()
                        .anyMatch(usual -> usual.getKey().contains(plain)
                                || usual.getValue().stream().anyMatch(plain::matches));
    }

    /** The item on the scale that its answers are scored on. */
    Item asScored(Item item) {
        return range.filter(found -> !found.renumbers(item))
                .map(found -> found.asAsked(item))
                .orElse(item);
    }

    /** As it is scored; empty where it is missing or refused. */
    String read(FormRows.Form row, Column column) {
        String cell = row.cell(column.index());
        Item item = column.item();
        Said said = parse(item, cell);
        if (Table.isMissing(cell) && Double.isNaN(said.share())) {
            return "";
        }
        Item asked = range.map(found -> found.asAsked(item)).orElse(item);
        boolean mirrored = form.reversed().contains(item.id());
        Set<Boolean> backwards = directions.computeIfAbsent(item.id(), unused -> backwards(item, asked));
        double share = said.share();
        String problem = "";
        if (!Double.isNaN(share)) {
            mirrored &= !backwards.equals(Set.of(true));
        } else if (asked.max() >= 1000 && cell.matches("[+-]?[1-9]\\d{0,2},\\d{3}")) {
            problem = "may be thousands or decimals; write it without a comma";
        } else if (!allows(asked, said.number())) {
            problem = "must be " + asked.allowed() + ", or empty"
                    + (Double.isNaN(said.number()) && item.type() == Item.Type.SCALE
                            ? "; if the form had words of its own, give them from the lowest point to the highest with --labels"
                            : "");
        } else if (backwards.isEmpty()
                || (backwards.size() > 1 && form.reversed().isEmpty())) {
            problem =
                    "cannot be placed, since the labelled answers are numbered in another way; give the form's --range or --labels, and with --reverse the items that ran backwards";
        } else {
            share = (said.number() - asked.min()) / (asked.max() - asked.min());
            mirrored |= backwards.equals(Set.of(true));
        }
        if (!problem.isEmpty()) {
            row.reject().accept(column.index(), Wording.quote(cell) + " " + problem);
            return "";
        }
        Item scored = asScored(item);
        return Decimals.format(scored.min() + (mirrored ? 1 - share : share) * (scored.max() - scored.min()));
    }

    /** Names the ranges that would hold the answers that were refused, or warns of one that nothing shows. */
    void doubtRange() {
        if (range.isPresent()) {
            return;
        }
        if (offScale > 0 && !usualRanges().isEmpty()) {
            table.reject(
                    "",
                    "if the form had another scale, say which with "
                            + usualRanges().stream()
                                    .map(usual -> "--range " + usual)
                                    .collect(Collectors.joining(" or ")));
        } else if (Set.of("ssq", "vrsq").contains(questionnaire.id())
                && labelsUsed.isEmpty()
                && bare.getCount() > 0
                && bare.getMin() > 0) {
            table.note("No answer is 0. If \"none\" was recorded as 1, these scores are too high: give --range 1-4.");
        }
    }

    private Map<String, Double> sharesOf(Item item) {
        int points = item.options().size();
        if (!form.labels().isEmpty()
                && form.labels().size() != 2
                && form.labels().size() != form.range().map(AnswerRange::points).orElse(points)) {
            throw new BadInputException(
                    "--labels", "must be two labels for the ends, or one for each of the " + points + " points");
        }
        Map<String, Double> byLabel = new HashMap<>();
        List<String> original = Instruments.find(questionnaire.id())
                .flatMap(builtIn -> builtIn.item(item.id()))
                .orElse(item)
                .labels();
        List<String> usual =
                USUAL.getOrDefault(original.stream().map(Table::plainHeading).toList(), List.of());
        for (List<String> labels :
                List.of(usual.size() == points ? usual : List.<String>of(), original, item.labels(), form.labels())) {
            for (int at = 0; at < labels.size(); at++) {
                for (String label : labels.get(at).split("\\|", -1)) {
                    byLabel.put(
                            Table.plainHeading(Normalizer.normalize(label, Normalizer.Form.NFKC)),
                            at / (labels.size() - 1.0));
                }
            }
        }
        byLabel.keySet().removeIf(HeadingWords::isNumber);
        return byLabel;
    }

    private Said parse(Item item, String cell) {
        Map<String, Double> known = shares.getOrDefault(item.id(), Map.of());
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).replace('\u2212', '-');
        Matcher first = NUMBER_FIRST.matcher(text);
        boolean isFirst = first.matches();
        if (isFirst && first.group(2) == null) {
            return new Said(Double.parseDouble(first.group(1).replace(',', '.')), "", Double.NaN);
        }
        Matcher last = NUMBER_LAST.matcher(text);
        String label = Table.plainHeading(text);
        double number = Double.NaN;
        if (item.type() == Item.Type.SCALE && !known.containsKey(label) && (isFirst || last.matches())) {
            label = Table.plainHeading(isFirst ? first.group(2) : last.group(1));
            // "about 3" is no labelled number.
            if (known.containsKey(label)
                    || (!NO_ANSWER.matcher(label).matches() && (isFirst || text.matches("(?s).*[)\\]]")))) {
                number = Double.parseDouble((isFirst ? first.group(1) : last.group(2)).replace(',', '.'));
            }
        }
        return new Said(number, label, known.getOrDefault(label, Double.NaN));
    }

    private void survey(Item item, String cell) {
        Said said = parse(item, cell);
        boolean known = !Double.isNaN(said.share());
        Set<String> labels = known ? labelsUsed : labelsUnknown;
        if (!said.label().isEmpty() && (known || !Double.isNaN(said.number())) && labels.size() < MAX_WORDS) {
            labels.add(known ? said.label() : cell);
        }
        if (Double.isNaN(said.number())) {
            return;
        }
        if (!known) {
            bare.accept(said.number());
            fractions += said.number() % 1 == 0 ? 0 : 1;
            offScale += item.accept(Decimals.format(said.number())).isPresent() ? 0 : 1;
        } else if (anchors.computeIfAbsent(item.id(), unused -> new HashSet<>()).size() < MAX_WORDS) {
            anchors.get(item.id()).add(said);
        }
    }

    private void noteLabels() {
        if (labelsUsed.stream()
                        .anyMatch(label -> label.startsWith("somewhat")
                                && labelsUsed.contains(label.substring("somewhat".length())))
                && form.labels().isEmpty()
                && scales.get(0).labels().size() == 2) {
            table.reject(
                    "",
                    "the answers have both \"agree\" and \"somewhat agree\", or the like, so the form had more points than "
                            + questionnaire.id());
        }
        if (!labelsUsed.isEmpty() && labelsUnknown.isEmpty()) {
            table.note("Answers with a label were scored by the label, and numbers were placed to fit.");
        }
        if (!labelsUnknown.isEmpty()) {
            List<String> ends = scales.get(0).labels();
            table.note(
                    "Answers such as " + Wording.quote(labelsUnknown.iterator().next())
                            + " have words that are not known, and were scored by their number"
                            + (ends.isEmpty()
                                            || !anchors.values().stream()
                                                    .flatMap(Set::stream)
                                                    .allMatch(said -> said.share() == 0.5)
                                    ? ""
                                    : ", with the lowest as " + Wording.quote(ends.get(0)))
                            + ". If the form was numbered the other way round, the scores are wrong: give its words, in the questionnaire's order, with --labels.");
        }
    }

    /** The ways that fit the labelled answers: true for one that is numbered from its other end. */
    private Set<Boolean> backwards(Item item, Item asked) {
        Set<Boolean> own = ways(anchors.getOrDefault(item.id(), Set.of()), asked);
        if (own.size() < 2 || anchors.isEmpty()) {
            return anchors.isEmpty() ? Set.of(false) : own;
        }
        // Its own answers do not tell, so it runs as the others with its labels do.
        Set<Boolean> others = scales.stream()
                .filter(other -> other.labels().equals(item.labels()))
                .map(other -> ways(anchors.getOrDefault(other.id(), Set.of()), asked))
                .filter(ways -> ways.size() == 1)
                .flatMap(Set::stream)
                .collect(Collectors.toSet());
        return others.isEmpty() ? Set.of(false) : others;
    }

    private static Set<Boolean> ways(Set<Said> labelled, Item asked) {
        return Stream.of(false, true)
                .filter(backwards -> labelled.stream()
                        .allMatch(said -> Math.abs(asked.min()
                                        + (backwards ? 1 - said.share() : said.share()) * (asked.max() - asked.min())
                                        - said.number())
                                < 1e-6))
                .collect(Collectors.toSet());
    }

    private boolean fitsLabels(UnaryOperator<Item> asked) {
        return scales.stream()
                .noneMatch(item -> ways(anchors.getOrDefault(item.id(), Set.of()), asked.apply(item))
                        .isEmpty());
    }

    /** Where the labels are numbered in another way than the questionnaire's, and say in which. */
    private Optional<AnswerRange> rangeOfLabels() {
        if (bare.getCount() == 0
                || fitsLabels(item -> item)
                || AnswerRange.usual(questionnaire).isEmpty()) {
            return Optional.empty();
        }
        DoubleSummaryStatistics ends = anchors.values().stream()
                .flatMap(Set::stream)
                .mapToDouble(Said::number)
                .summaryStatistics();
        List<AnswerRange> fitting = ends.getMin() < ends.getMax()
                        && fitsLabels(new AnswerRange((int) ends.getMin(), (int) ends.getMax())::asAsked)
                ? List.of(new AnswerRange((int) ends.getMin(), (int) ends.getMax()))
                : usualRanges();
        return fitting.stream().findFirst().filter(unused -> fitting.size() == 1);
    }

    private Optional<AnswerRange> onlyUsualRange() {
        List<AnswerRange> fitting = offScale == 0 ? List.of() : usualRanges();
        return fitting.stream()
                .findFirst()
                // A scale's own ends give the same numbers. Below them, 0 and -1 may stand for "no answer".
                .filter(only -> fitting.size() == 1
                        && (only.hasEndsOf(scales.get(0))
                                || (offScale >= MORE_THAN_SLIPS
                                        && (bare.getMax() > scales.get(0).max() || bare.getMin() < -1))));
    }

    /** A 55 among answers from 1 to 7 is more likely a key pressed twice than a sign of a scale up to 100. */
    private void refuseSlips(AnswerRange only, FormRows forms, List<Column> columns) {
        int top = AnswerRange.usual(questionnaire).stream()
                .filter(usual -> usual.points() < only.points())
                .mapToInt(AnswerRange::most)
                .max()
                .orElse(Integer.MIN_VALUE);
        long enough = Math.max(MORE_THAN_SLIPS, bare.getCount() / 10);
        List<Runnable> refusals = forms.rows().stream()
                .flatMap(row -> columns.stream()
                        .filter(column ->
                                parse(column.item(), row.cell(column.index())).number() > top)
                        .<Runnable>map(column -> () -> row.reject()
                                .accept(
                                        column.index(),
                                        Wording.quote(row.cell(column.index())) + " is one of few answers above "
                                                + top + ". If it is a slip, correct it; if the form ran from "
                                                + only.least() + " to " + only.most() + ", give --range " + only)))
                .limit(enough)
                .toList();
        if (!refusals.isEmpty() && refusals.size() < enough) {
            refusals.forEach(Runnable::run);
            throw table.problems().toException();
        }
    }

    private List<AnswerRange> usualRanges() {
        return AnswerRange.usual(questionnaire).stream()
                .filter(usual -> bare.getMin() >= usual.least()
                        && bare.getMax() <= usual.most()
                        && (fractions == 0 || areSliders())
                        && fitsLabels(usual::asAsked))
                .toList();
    }

    /** A few answers between the points are slips, or a row of means. */
    private boolean areSliders() {
        return fractions * 2L > bare.getCount()
                || (bare.getMax() > Item.MAX_POINTS
                        && bare.getMax() <= scales.get(0).max());
    }

    private boolean allows(Item asked, double number) {
        boolean anywhere = asked.type() == Item.Type.SCALE
                && range.isPresent()
                && (areSliders() || range.get().hasEndsOf(scales.get(0)));
        return number >= asked.min()
                && number <= asked.max()
                && (anywhere || asked.accept(Decimals.format(number)).isPresent());
    }
}
