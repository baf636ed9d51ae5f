package org.stridelab.analysis.scoring;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Table;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.Score;

/** Finds the columns that hold a questionnaire's answers. What is wrong with them joins the table's problems. */
final class ItemColumns {
    /** An item, and the column with its answers. */
    record Column(Item item, int index) {}

    private static final String VRSQ = "vrsq";
    private static final Questionnaire SSQ = Instruments.find("ssq").orElseThrow();
    private static final Pattern LEADING_ZEROS = Pattern.compile("(?<=\\D)0+(?=\\d+$)");

    private final Table table;
    private final Questionnaire questionnaire;
    private final List<String> ids;
    private final List<String> headings;

    ItemColumns(Table table, Questionnaire questionnaire) {
        this.questionnaire = questionnaire;
        ids = questionnaire.items().stream().map(Item::id).toList();
        this.table = table;
        headings = table.header().cells();
    }

    /** Those by which the header row is known. */
    static List<String> keyHeadings(Questionnaire questionnaire) {
        Stream<String> others = switch (questionnaire.id()) {
            case VRSQ -> SSQ.items().stream().map(Item::id);
            case Instruments.FMS -> Stream.of("fms", "fms0");
            default -> Stream.empty();
        };
        return Stream.concat(
                        questionnaire.items().stream().filter(Item::givesNumber).map(Item::id), others)
                .flatMap(id -> Stream.of(id, id.replaceAll("(?<=\\D)(?=\\d$)", "0")))
                .toList();
    }

    /** In the order of the items. One can lack its column if no score needs it together with another. */
    List<Column> items(Consumer<String> notes) {
        boolean fromSsq = questionnaire.id().equals(VRSQ) && numbersAfter(VRSQ).isEmpty();
        if (fromSsq) {
            notes.accept("The VRSQ's nine symptoms were taken from the SSQ's columns.");
        } else if (questionnaire.id().equals(VRSQ)
                && numbersAfter(VRSQ).stream().anyMatch(number -> number > 9)) {
            reject("the VRSQ has nine items; if these are the SSQ's sixteen, name them ssq1 to ssq16");
        }
        List<Column> columns = new ArrayList<>();
        List<String> lacking = new ArrayList<>();
        for (Item item :
                questionnaire.items().stream().filter(Item::givesNumber).toList()) {
            String heading = fromSsq ? sameSymptom(item) : item.id();
            OptionalInt index = find(heading);
            List<Score> needing = questionnaire.scores().stream()
                    .filter(score -> score.items().contains(item.id()))
                    .toList();
            if (index.isPresent()) {
                columns.add(new Column(item, index.getAsInt()));
            } else if (needing.stream().anyMatch(score -> score.items().size() > 1)) {
                lacking.add(Wording.quote(heading));
            } else if (!needing.isEmpty()) {
                notes.accept("There is no column " + Wording.quote(heading) + ", so its score is empty.");
            }
        }
        if (!lacking.isEmpty()) {
            reject("there is no column " + String.join(", ", lacking) + "; add an empty one for what was not asked");
        }
        if (columns.stream().map(Column::index).distinct().count() < columns.size()) {
            reject("one column fits two items; name the columns exactly as the items are named");
        }
        return columns;
    }

    /** The columns fms1, fms2 and so on, by their number, which each has as its item's id. */
    List<Column> series() {
        Item rating = questionnaire.items().get(0);
        return numbersAfter(Instruments.FMS).stream()
                .map(number -> new Column(
                        new Item(
                                number.toString(),
                                rating.type(),
                                rating.text(),
                                rating.min(),
                                rating.max(),
                                rating.step(),
                                rating.labels(),
                                true),
                        find(Instruments.FMS + number).orElseThrow()))
                .toList();
    }

    private List<Integer> numbersAfter(String prefix) {
        return headings.stream()
                .map(ItemColumns::plain)
                .filter(heading -> heading.matches(prefix + "\\d{1,6}"))
                .map(heading -> Integer.valueOf(heading.substring(prefix.length())))
                .distinct()
                .sorted()
                .toList();
    }

    /** A heading that is exactly another item's id is that item's, since a study may have both a_1 and a1. */
    private OptionalInt find(String id) {
        int[] found = where(heading -> heading.equalsIgnoreCase(id)
                || (plain(heading).equals(plain(id)) && !ids.contains(heading.toLowerCase(Locale.ROOT))));
        if (found.length > 1) {
            reject("the column " + Wording.quote(id) + " stands twice");
        }
        return IntStream.of(found).findFirst();
    }

    private int[] where(Predicate<String> fits) {
        return IntStream.range(0, headings.size())
                .filter(index -> fits.test(headings.get(index)))
                .toArray();
    }

    private void reject(String message) {
        table.problems().add(table.header().line(), "", message);
    }

    /** So "SSQ_01" is ssq1, and a lone "FMS" the first rating. */
    private static String plain(String heading) {
        String plain = LEADING_ZEROS.matcher(Table.plainHeading(heading)).replaceAll("");
        return plain.equals(Instruments.FMS) ? plain + 1 : plain;
    }

    private static String sameSymptom(Item ofVrsq) {
        String symptom = Instruments.find(VRSQ)
                .flatMap(builtIn -> builtIn.item(ofVrsq.id()))
                .orElseThrow()
                .text();
        return SSQ.items().stream()
                .filter(item -> item.text().equals(symptom))
                .findFirst()
                .orElseThrow()
                .id();
    }
}
