package org.stridelab.protocols.privacy;

import java.util.List;
import java.util.Optional;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.questionnaires.Item;

/**
 * Why a column or an item should stay private, in words that can follow "because"; empty for research data. In doubt it
 * is private, since a column that was kept back can still be exported, while one that was published cannot be recalled.
 */
public final class PrivacyGuess {
    private PrivacyGuess() {}

    public static Optional<String> ofColumn(String written, List<String> cells) {
        Heading heading = new Heading(written);
        Values values = new Values(cells);
        return asked(heading, values)
                .or(() -> heading.mentioned().filter(unused -> values.differ() && !areFew(values)))
                .filter(detail -> detail != Detail.NOTES || (values.sayMuch() && !areFew(values)))
                .map(detail -> "its heading suggests " + detail.words)
                .or(() -> values.unmistakable()
                        .or(() -> values.resembled(heading))
                        .map(detail -> "its values look like " + detail.words));
    }

    /** Whether participants' codes, which differ for everybody by design, are more than codes. */
    public static boolean codesNamePeople(List<String> codes) {
        Values values = new Values(codes);
        return values.unmistakable()
                .or(() -> values.resembled(new Heading("")))
                .filter(detail -> detail != Detail.NOTES)
                .isPresent();
    }

    /** Judged before anybody has answered, by its wording, its id and the answers that it allows. */
    public static Optional<String> ofItem(Item item) {
        Heading question = new Heading(item.text());
        Optional<Detail> detail = switch (item.type()) {
            case SCALE, RANK -> Optional.empty();
            case CHOICE -> question.plainly().or(() -> new Values(item.labels()).unmistakable());
            case TEXT ->
                typed(item, question, new Values(List.of()))
                        .or(() -> Optional.of(Detail.EMAIL).filter(question::mentions));
            case NUMBER ->
                typed(item, question, new Values(List.of(Decimals.format(item.max()))))
                        .or(() -> Optional.of(Detail.IDENTIFIER)
                                .filter(unused -> !question.isMeasure() && takesLongIds(item)));
        };
        // Comments are what a questionnaire is for, and are published nowhere.
        return detail.filter(kind -> kind != Detail.NOTES).map(kind -> "it seems to ask for " + kind.words);
    }

    private static Optional<Detail> typed(Item item, Heading question, Values values) {
        return asked(question, values)
                .or(() -> new Heading(item.id())
                        .plainly()
                        .filter(unused -> !question.hasOtherSubject() && !values.areSmallNumbers()));
    }

    private static Optional<Detail> asked(Heading heading, Values values) {
        return heading.plainly()
                .or(() -> heading.surely().filter(unused -> !(heading.hasOtherSubject() && areFew(values))))
                .or(() -> heading.likely().filter(unused -> !areFew(values)))
                .filter(unused -> !values.areYesOrNo());
    }

    /** Whether there are too few possible values to tell people apart. */
    private static boolean areFew(Values values) {
        return values.areYesOrNo() || values.areSmallNumbers() || values.areCategories();
    }

    /** A range that reaches five digits has room for a student or phone number. */
    private static boolean takesLongIds(Item item) {
        return item.max() >= 99_999;
    }
}
