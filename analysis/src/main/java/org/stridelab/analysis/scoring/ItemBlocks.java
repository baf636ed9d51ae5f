package org.stridelab.analysis.scoring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.tables.Table;

/** Finds the sets of columns that could hold a questionnaire's items: by their questions, names or numbers. */
final class ItemBlocks {
    /** The surest first. */
    enum By {
        QUESTION,
        NAME,
        /** Numbered columns that do not say which questionnaire they are. */
        NUMBER
    }

    /** The column of each item that has one, by the item's place in the questionnaire. */
    record Block(By by, SortedMap<Integer, Integer> columns) {
        int first() {
            return Collections.min(columns.values());
        }

        int last() {
            return Collections.max(columns.values());
        }
    }

    /** A column that fits an item, and the other words in its heading. */
    private record Fit(int column, int item, List<String> rest) {}

    private record Question(int item, String plain, List<String> stems) {}

    private record Name(int item, List<String> words) {}

    private final List<Item> items;
    private final List<List<String>> ids;
    private final Pattern ownName;
    private final List<Question> questions = new ArrayList<>();
    private final List<Name> names = new ArrayList<>();

    ItemBlocks(Questionnaire questionnaire) {
        items = questionnaire.items().stream().filter(Item::givesNumber).toList();
        ids = questionnaire.items().stream()
                .map(item -> HeadingWords.of(item.id()))
                .toList();
        ownName = Pattern.compile("(^| )(pre|post|raw|nasa|r)?" + String.join(" ?", HeadingWords.of(questionnaire.id()))
                + "(pre|post)?( |$)");
        for (int at = 0; at < items.size(); at++) {
            Item item = items.get(at);
            String original = Instruments.find(questionnaire.id())
                    .flatMap(builtIn -> builtIn.item(item.id()))
                    .orElse(item)
                    .text();
            names.add(new Name(at, HeadingWords.of(item.id())));
            Set<String> texts = new HashSet<>(List.of(item.text(), original));
            if (Instruments.needsWording(questionnaire.id())) {
                names.add(new Name(at, HeadingWords.of(original)));
                texts.remove(original);
            }
            for (String text : texts) {
                // Of "Effort: How hard did you have to work?", a form may have either half.
                for (String part : (text + ":" + text.replace(':', ' ')).split(":", -1)) {
                    questions.add(new Question(at, Table.plainHeading(part), HeadingWords.stems(part)));
                }
            }
        }
    }

    List<Item> items() {
        return items;
    }

    /** Also one that gives no number, such as a comment. */
    boolean namesAnItem(String heading) {
        return ids.stream().anyMatch(id -> Collections.indexOfSubList(HeadingWords.of(heading), id) >= 0);
    }

    boolean isWhole(Block block) {
        return block.columns().size() == items.size();
    }

    /**
     * The whole blocks, from left to right. Where none says what it is, the fullest part of one is among them.
     *
     * @param captions what further header rows say of each column
     */
    List<Block> among(List<String> headings, IntFunction<String> captions) {
        List<Fit> asked = new ArrayList<>();
        List<Fit> named = new ArrayList<>();
        for (int column = 0; column < headings.size(); column++) {
            asking(column, headings.get(column) + " " + captions.apply(column)).ifPresent(asked::add);
            naming(column, headings.get(column)).ifPresent(named::add);
        }
        List<Block> found = new ArrayList<>();
        // A lone rating's words may stand in any heading, so its name comes first.
        if (items.size() > 1 || named.isEmpty()) {
            collect(asked, By.QUESTION, found);
        }
        collect(named, By.NAME, found);
        numbered(headings, found);
        Map<Integer, Integer> askedIn = asked.stream().collect(Collectors.toMap(Fit::column, Fit::item));
        found.removeIf(block -> asks(block, askedIn, false) > 1 && asks(block, askedIn, false) * 4 >= items.size());
        found.replaceAll(block -> block.by() == By.NUMBER && asks(block, askedIn, true) * 4 >= 3L * items.size()
                ? new Block(By.QUESTION, block.columns())
                : block);
        if (found.stream().allMatch(block -> block.by() == By.NUMBER)) {
            Set<Integer> taken = taken(found);
            SortedMap<Integer, Integer> part = new TreeMap<>();
            Stream.concat(asked.stream(), named.stream().filter(fit -> !askedIn.containsKey(fit.column())))
                    .filter(fit -> !taken.contains(fit.column()))
                    .collect(Collectors.groupingBy(Fit::item))
                    .forEach((item, fits) -> {
                        if (fits.size() == 1) {
                            part.put(item, fits.get(0).column());
                        }
                    });
            if (!part.isEmpty() && part.size() * 4 >= items.size()) {
                found.add(new Block(named.size() > asked.size() ? By.NAME : By.QUESTION, part));
            }
        }
        found.sort(Comparator.comparing(Block::first));
        return found;
    }

    /** How many of a block's columns have the question of their own item, or else of another. */
    private static long asks(Block block, Map<Integer, Integer> askedIn, boolean own) {
        return block.columns().entrySet().stream()
                .filter(item -> askedIn.containsKey(item.getValue())
                        && item.getKey().equals(askedIn.get(item.getValue())) == own)
                .count();
    }

    /** The columns whose headings name or ask this item. */
    List<String> fitting(int item, List<String> headings) {
        return headings.stream()
                .filter(heading -> naming(0, heading)
                        .or(() -> asking(0, heading))
                        .filter(fit -> fit.item() == item)
                        .isPresent())
                .toList();
    }

    /** Columns belong together if the rest of their headings is the same; failing that, but for numbers; or anyhow. */
    private void collect(List<Fit> fits, By by, List<Block> found) {
        for (Function<Fit, Object> key : List.<Function<Fit, Object>>of(
                Fit::rest,
                fit -> fit.rest().stream()
                        .filter(word -> !HeadingWords.isNumber(word))
                        .toList(),
                fit -> "")) {
            Set<Integer> taken = taken(found);
            for (List<Fit> group : fits.stream()
                    .filter(fit -> !taken.contains(fit.column()))
                    .collect(Collectors.groupingBy(key))
                    .values()) {
                Map<Integer, List<Fit>> byItem = group.stream().collect(Collectors.groupingBy(Fit::item));
                int times = group.size() / items.size();
                if (byItem.size() == items.size() && byItem.values().stream().allMatch(same -> same.size() == times)) {
                    IntStream.range(0, times)
                            .forEach(time -> found.add(block(
                                    by,
                                    item -> Objects.requireNonNull(byItem.get(item))
                                            .get(time)
                                            .column())));
                }
            }
        }
    }

    /** As many headings as there are items, which differ in one running number. */
    private void numbered(List<String> headings, List<Block> found) {
        Map<String, TreeMap<Integer, Integer>> series = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (int column = 0; column < headings.size(); column++) {
            List<String> words = HeadingWords.of(headings.get(column));
            int time = seen.merge(String.join(" ", words), 1, Integer::sum);
            for (int at = 0; at < Math.min(words.size(), 10); at++) {
                if (HeadingWords.isNumber(words.get(at))) {
                    List<String> stem = new ArrayList<>(words);
                    int number = Integer.parseInt(stem.set(at, "#"));
                    series.computeIfAbsent(String.join(" ", stem) + " " + time, unused -> new TreeMap<>())
                            .put(number, column);
                }
            }
        }
        series.forEach((stem, columns) -> {
            if (columns.size() == items.size()
                    && columns.size() > 1
                    && stem.chars().anyMatch(Character::isLetter)
                    && Collections.disjoint(taken(found), columns.values())) {
                boolean sure = ownName.matcher(stem).find() && columns.lastKey() - columns.firstKey() < items.size();
                found.add(block(sure ? By.NAME : By.NUMBER, List.copyOf(columns.values())::get));
            }
        });
    }

    Block block(By by, IntUnaryOperator columnOfItem) {
        SortedMap<Integer, Integer> columns = new TreeMap<>();
        IntStream.range(0, items.size()).forEach(item -> columns.put(item, columnOfItem.applyAsInt(item)));
        return new Block(by, columns);
    }

    private static Set<Integer> taken(List<Block> found) {
        return found.stream()
                .flatMap(block -> block.columns().values().stream())
                .collect(Collectors.toSet());
    }

    /** A grid's heading ends with its own question, after what is said of all: "Any nausea? [Fatigue]". */
    private Optional<Fit> asking(int column, String heading) {
        String own = heading.substring(Math.max(0, Math.max(heading.lastIndexOf('['), heading.lastIndexOf(" - "))));
        return asking(column, heading, own)
                .or(() -> own.equals(heading) ? Optional.empty() : asking(column, heading, heading));
    }

    /** The question of which that part has the most words, unless another item's has as many. */
    private Optional<Fit> asking(int column, String heading, String part) {
        List<String> stems = HeadingWords.stems(part);
        String plain = Table.plainHeading(part);
        TreeMap<Integer, List<Question>> byShared = new TreeMap<>(questions.stream()
                .collect(Collectors.groupingBy(question -> !plain.isEmpty() && plain.equals(question.plain())
                        ? Integer.MAX_VALUE
                        : HeadingWords.shared(question.stems(), stems))));
        return Optional.ofNullable(byShared.lastEntry())
                .filter(best -> best.getKey() > 0)
                .map(Map.Entry::getValue)
                .filter(best -> best.stream().map(Question::item).distinct().count() == 1)
                .map(best -> best.get(0))
                .map(best -> new Fit(
                        column,
                        best.item(),
                        HeadingWords.stems(heading).stream()
                                .filter(stem -> !best.stems().contains(stem))
                                .toList()));
    }

    /** A heading that is exactly an item's id is that item's, since a study may have both a_1 and a1. */
    private Optional<Fit> naming(int column, String heading) {
        List<String> words = HeadingWords.of(heading);
        return names.stream()
                .flatMap(name -> {
                    int at = Collections.indexOfSubList(words, name.words());
                    List<String> rest = new ArrayList<>(words);
                    if (String.join("", words).equals(String.join("", name.words()))) {
                        rest.clear();
                    } else if (at >= 0) {
                        rest.subList(at, at + name.words().size()).clear();
                    } else {
                        return Stream.empty();
                    }
                    return Stream.of(new Fit(column, name.item(), rest));
                })
                .min(Comparator.comparingInt(fit -> items.get(fit.item()).id().equalsIgnoreCase(heading)
                        ? -1
                        : fit.rest().size()));
    }
}
