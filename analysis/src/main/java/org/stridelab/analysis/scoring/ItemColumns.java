package org.stridelab.analysis.scoring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.analysis.scoring.ItemBlocks.Block;
import org.stridelab.analysis.scoring.ItemBlocks.By;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.Score;
import org.stridelab.protocols.tables.Table;

/** Finds a questionnaire's table in a file, and chooses its items' columns. What is wrong joins the table's problems. */
final class ItemColumns {
    /** An item, and the column with its answers. */
    record Column(Item item, int index) {}

    private static final Table.Limits LIMITS = new Table.Limits(ScoreSheet.MAX_BYTES, 100_000, 3_000_000);
    /** While the file's separator is sought, a whole line may come as one cell. */
    private static final Pattern SEPARATOR = Pattern.compile("[,;\\t|](?! )");

    private static final String VRSQ = "vrsq";
    private static final Questionnaire SSQ = Instruments.find("ssq").orElseThrow();
    private static final Pattern RATING = Pattern.compile("fms(?:(?:sq|q|t|min|minute|rating)(?=\\d))?(\\d{0,6})");

    private final Questionnaire questionnaire;
    private final FormRows forms;
    private final Table table;

    /** The questionnaire's own, and then that of one which has all of its items. */
    private final List<ItemBlocks> finders;

    ItemColumns(Questionnaire questionnaire, String source, byte[] bytes) {
        this.questionnaire = questionnaire;
        finders = questionnaire.id().equals(VRSQ)
                ? List.of(new ItemBlocks(questionnaire), new ItemBlocks(SSQ))
                : List.of(new ItemBlocks(questionnaire));
        table = Table.find(source, bytes, LIMITS, this::isHeader)
                .filter(found -> !found.rows().isEmpty())
                .orElseGet(() -> Table.readForPreview(source, bytes, LIMITS, List.of(), ""));
        FormRows asWritten = FormRows.of(
                table,
                row -> finders.get(0).among(row.cells(), unused -> "").stream()
                        .anyMatch(block ->
                                block.by() == By.QUESTION && block.columns().size() > 1));
        forms = !ratings(asWritten.headings()).isEmpty()
                        || finders.stream().anyMatch(finder -> isSure(blocks(finder, asWritten)))
                ? asWritten
                : RowPerItem.turn(
                                table,
                                finders,
                                labels -> ratings(labels).values().stream()
                                        .flatMap(List::stream)
                                        .toList())
                        .orElse(asWritten);
    }

    FormRows forms() {
        return forms;
    }

    /** A row that lists one item beside its answers is no header. */
    private boolean isHeader(Table.Row row) {
        int items = finders.stream()
                .flatMap(finder -> finder.among(row.cells(), unused -> "").stream())
                .mapToInt(block -> block.columns().size())
                .reduce(ratings(row.cells()).size(), Math::max);
        return items > 1
                || (items == 1
                        && row.cells().stream()
                                .flatMap(SEPARATOR::splitAsStream)
                                .noneMatch(AnswerReader::looksLikeOne));
    }

    /** In the order of the items. One can lack its column if no score needs it together with another. */
    List<Column> items(Optional<String> wanted) {
        ItemBlocks finder = fittingFinder();
        boolean fromSsq = finders.indexOf(finder) > 0;
        Block block = choose(finder, wanted);
        if (fromSsq) {
            table.note("The VRSQ's nine symptoms were taken from the SSQ's columns.");
        }
        if (wanted.isEmpty() && block.by() == By.NAME) {
            refuseLongerSeries(finder, block);
        }
        List<Column> columns = new ArrayList<>();
        List<String> lacking = new ArrayList<>();
        for (Item item : finders.get(0).items()) {
            int at = fromSsq ? sameSymptom(item) : finder.items().indexOf(item);
            Integer index = block.columns().get(at);
            String id = finder.items().get(at).id();
            String name = block.by() == By.QUESTION ? Wording.quote(item.text()) + " (" + id + ")" : Wording.quote(id);
            List<Score> needing = questionnaire.scores().stream()
                    .filter(score -> score.items().contains(item.id()))
                    .toList();
            if (index != null) {
                columns.add(new Column(item, index));
            } else if (finder.fitting(at, forms.headings()).size() > 1) {
                table.rejectHeader(item.id() + " stands twice, as "
                        + Wording.quoted(finder.fitting(at, forms.headings())) + "; rename the one that is not meant");
            } else if (needing.stream().anyMatch(score -> score.items().size() > 1)) {
                lacking.add(name);
            } else if (!needing.isEmpty()) {
                table.note("There is no column " + name + ", so its score is empty.");
            }
        }
        if (!lacking.isEmpty()) {
            table.rejectHeader("there is no column " + String.join(", ", lacking)
                    + "; give its column that name, or add an empty one for what was not asked");
        }
        if (!columns.stream()
                .allMatch(column -> String.join(
                                "", HeadingWords.of(forms.headings().get(column.index())))
                        .equals(Table.plainHeading(column.item().id())))) {
            table.note("The items were taken from " + span(block)
                    + (block.by() == By.QUESTION ? ", each by its words." : "."));
        }
        return columns;
    }

    /** Of SUS_0 to SUS_10, either end may be the column too many; and SSQ_1 to SSQ_27 is another form altogether. */
    private void refuseLongerSeries(ItemBlocks finder, Block block) {
        List<String> own =
                block.columns().values().stream().map(forms.headings()::get).toList();
        Set<List<String>> shapes =
                own.stream().map(HeadingWords::withoutNumbers).collect(Collectors.toSet());
        List<String> more = forms.headings().stream()
                .filter(heading -> shapes.equals(Set.of(HeadingWords.withoutNumbers(heading)))
                        && !own.contains(heading)
                        && !finder.namesAnItem(heading))
                .toList();
        if (own.size() > 1 && !more.isEmpty()) {
            throw table.refusal(
                    "the series goes beyond the " + finder.items().size() + " items, with " + Wording.quoted(more)
                            + ". If the items are " + span(block) + ", give --block "
                            + Wording.quote(forms.headings().get(block.first()))
                            + "; if they begin elsewhere, give that heading with --block"
                            + (questionnaire.id().equals(VRSQ)
                                    ? "; if these are the SSQ's sixteen, name them ssq1 to ssq16"
                                    : ""));
        }
    }

    private ItemBlocks fittingFinder() {
        return finders.stream()
                .filter(one -> isSure(blocks(one, forms)))
                .findFirst()
                .or(() -> finders.stream()
                        .filter(one -> !blocks(one, forms).isEmpty())
                        .findFirst())
                .orElse(finders.get(0));
    }

    private Block choose(ItemBlocks finder, Optional<String> wanted) {
        List<Block> all = blocks(finder, forms);
        List<String> names = namesOf(all);
        List<Block> chosen = wanted.map(name -> named(name, finder, all, names))
                .orElseGet(() ->
                        all.stream().filter(block -> block.by() != By.NUMBER).toList());
        if (chosen.size() == 1) {
            all.stream()
                    .filter(block -> wanted.isEmpty() && !chosen.contains(block))
                    .forEach(block -> table.note("The columns " + span(block) + " were passed over."));
            return chosen.get(0);
        }
        String id = questionnaire.id();
        int count = finder.items().size();
        String start = wanted.map(name -> "--block " + Wording.quote(name) + " names no one block; ")
                .orElse("");
        if (all.isEmpty()) {
            throw table.refusal(start + "there is no header row with a column "
                    + Wording.quote(finder.items().get(0).id()) + ", or with the questions of " + id + "; if its "
                    + count + " items stand side by side in order, give the first one's heading with --block");
        }
        List<String> options = new ArrayList<>();
        for (int at = 0; at < all.size(); at++) {
            String name = names.get(at);
            options.add(
                    "--block " + (name.matches("[\\w.]+") ? name : '"' + name + '"') + " (" + span(all.get(at)) + ")");
        }
        throw table.refusal(start
                + (all.size() == 1 ? "one block" : all.size() == 2 ? "two blocks" : all.size() + " blocks") + " of "
                + count + " columns could be the "
                + (Instruments.find(id).isPresent() ? id.toUpperCase(Locale.ROOT) : id)
                + (all.size() == 1 ? "; if it is, say so with " : "; say which with ") + String.join(" or ", options));
    }

    /** By its name, by its first column, or by some words of its name. */
    private List<Block> named(String wanted, ItemBlocks finder, List<Block> all, List<String> names) {
        List<String> words = HeadingWords.of(wanted);
        List<List<String>> known = names.stream().map(HeadingWords::of).toList();
        int first = forms.headings().stream().map(HeadingWords::of).toList().indexOf(words);
        if (known.contains(words)) {
            return List.of(all.get(known.indexOf(words)));
        }
        if (first >= 0 && first + finder.items().size() <= forms.headings().size()) {
            return List.of(all.stream()
                    .filter(block -> finder.isWhole(block) && block.first() == first)
                    .findFirst()
                    .orElseGet(() -> finder.block(By.NUMBER, item -> first + item)));
        }
        return IntStream.range(0, all.size())
                .filter(at -> Collections.indexOfSubList(known.get(at), words) >= 0)
                .mapToObj(all::get)
                .toList();
    }

    /** What all headings of a block begin and end with; or 1, 2 and so on, where that does not tell them apart. */
    private List<String> namesOf(List<Block> blocks) {
        List<String> names = new ArrayList<>();
        for (Block block : blocks) {
            List<String> headings =
                    block.columns().values().stream().map(forms.headings()::get).toList();
            String start = headings.stream().reduce(ItemColumns::sharedStart).orElseThrow();
            String end = headings.stream()
                    .map(ItemColumns::backwards)
                    .reduce(ItemColumns::sharedStart)
                    .orElseThrow();
            names.add((start.replaceFirst("(?<=\\W)SQ0*$|(?<!\\d)0+$", "") + " "
                            + (headings.size() > 1 ? backwards(end) : ""))
                    .replaceAll("[^\\p{L}\\p{N}]+", " ")
                    .strip());
        }
        return names.stream()
                                .filter(name -> name.matches(".*\\p{L}.*"))
                                .map(HeadingWords::of)
                                .distinct()
                                .count()
                        == names.size()
                ? names
                : IntStream.rangeClosed(1, names.size())
                        .mapToObj(Integer::toString)
                        .toList();
    }

    private static String sharedStart(String one, String other) {
        int differs = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return differs < 0 ? one : one.substring(0, differs);
    }

    private static String backwards(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private String span(Block block) {
        return Wording.quote(forms.headings().get(block.first())) + " to "
                + Wording.quote(forms.headings().get(block.last()));
    }

    /** The columns fms1, fms2 and so on, by their number, which each has as its item's id. */
    List<Column> series(Optional<String> wanted) {
        Map<Integer, List<Integer>> ratings = ratings(forms.headings());
        if (ratings.isEmpty() || wanted.isPresent()) {
            ratings = Map.of(1, List.of(items(wanted).get(0).index()));
        }
        Item rating = questionnaire.items().get(0);
        List<Column> columns = new ArrayList<>();
        ratings.forEach((number, found) -> {
            if (found.size() > 1) {
                table.rejectHeader("the column " + Wording.quote(Instruments.FMS + number) + " stands twice");
            }
            String id = number.toString();
            Item item = new Item(
                    id, rating.type(), rating.text(), rating.min(), rating.max(), rating.step(), rating.labels(), true);
            columns.add(new Column(item, found.get(0)));
        });
        return columns;
    }

    /** The columns of a series by their numbers. A lone "FMS" is the first rating. */
    private Map<Integer, List<Integer>> ratings(List<String> headings) {
        Map<Integer, List<Integer>> ratings = new TreeMap<>();
        for (int column = 0; column < headings.size() && questionnaire.id().equals(Instruments.FMS); column++) {
            Matcher rating = RATING.matcher(Table.plainHeading(headings.get(column)));
            if (rating.matches()) {
                ratings.computeIfAbsent(
                                rating.group(1).isEmpty() ? 1 : Integer.parseInt(rating.group(1)),
                                unused -> new ArrayList<>())
                        .add(column);
            }
        }
        return ratings;
    }

    private static List<Block> blocks(ItemBlocks finder, FormRows forms) {
        return finder.among(forms.headings(), forms.captions());
    }

    private static boolean isSure(List<Block> blocks) {
        return blocks.stream().anyMatch(block -> block.by() != By.NUMBER);
    }

    private static int sameSymptom(Item ofVrsq) {
        String symptom = Instruments.find(VRSQ)
                .flatMap(builtIn -> builtIn.item(ofVrsq.id()))
                .orElseThrow()
                .text();
        return SSQ.items().stream().map(Item::text).toList().indexOf(symptom);
    }
}
