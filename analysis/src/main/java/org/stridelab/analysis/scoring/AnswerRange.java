package org.stridelab.analysis.scoring;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;

/** The whole numbers in which somebody's form recorded a questionnaire's scales, where they are not its own. */
public record AnswerRange(int least, int most) {
    private static final String OPTION = "--range";
    private static final Pattern TYPED = Pattern.compile("([+-]?\\d{1,4}) *(?:-|–|\\.\\.|to) *([+-]?\\d{1,4})");

    /** The forms of the TLX that are in use, the commonest first. */
    private static final List<AnswerRange> OF_TLX = Stream.of("1-20", "0-20", "1-21", "0-100", "1-10", "0-10", "1-7")
            .map(AnswerRange::parse)
            .toList();

    /** From text such as "1-20" or "-3..3". */
    public static AnswerRange parse(String typed) {
        Matcher ends = TYPED.matcher(typed.strip());
        if (!ends.matches() || Integer.parseInt(ends.group(1)) >= Integer.parseInt(ends.group(2))) {
            throw new BadInputException(
                    OPTION, Wording.quote(typed) + " must be the lowest and the highest answer, such as 1-20");
        }
        return new AnswerRange(Integer.parseInt(ends.group(1)), Integer.parseInt(ends.group(2)));
    }

    /** The ranges that people often use for this questionnaire; none if its scales differ. */
    static List<AnswerRange> usual(Questionnaire questionnaire) {
        return sharedScale(questionnaire).stream()
                .flatMap(scale -> {
                    int steps = scale.options().size() - 1;
                    return questionnaire.id().equals("tlx")
                            ? OF_TLX.stream()
                            : IntStream.of(1, 0, steps % 2 == 0 ? -steps / 2 : 0)
                                    .mapToObj(from -> new AnswerRange(from, from + steps));
                })
                .distinct()
                .toList();
    }

    int points() {
        return most - least + 1;
    }

    boolean hasEndsOf(Item item) {
        return item.min() == least && item.max() == most;
    }

    /** The item as the form had it. */
    Item asAsked(Item item) {
        return item.type() == Item.Type.SCALE
                ? new Item(item.id(), item.type(), item.text(), least, most, 1, List.of(), item.optional())
                : item;
    }

    /** Whether the form only numbered the scale's points in another way, so that answers can be put back on it. */
    boolean renumbers(Item item) {
        return item.type() == Item.Type.SCALE && item.options().size() == points();
    }

    /** Refuses a key that holds only on its own scale, and else says on which scale the scores are. */
    String explain(Questionnaire questionnaire) {
        Item scale = sharedScale(questionnaire)
                .orElseThrow(() -> new BadInputException(
                        OPTION, "needs scales that all have one range, and " + questionnaire.id() + " has not"));
        String own = Decimals.format(scale.min()) + " to " + Decimals.format(scale.max());
        if (hasEndsOf(scale)) {
            return "The answers were read as lying anywhere from " + own + ".";
        }
        if (renumbers(scale)) {
            return "Answers from " + least + " to " + most + " were scored as " + own + ".";
        }
        if (questionnaire.scores().stream().anyMatch(score -> score.times() != 1 || score.plus() != 0)) {
            throw new BadInputException(
                    OPTION,
                    this + " has " + points() + " points, but the key of " + questionnaire.id() + " holds only for its "
                            + scale.options().size() + ", from " + own);
        }
        return "The scores are on the answers' scale, " + least + " to " + most + ".";
    }

    @Override
    public String toString() {
        return least + "-" + most;
    }

    private static Optional<Item> sharedScale(Questionnaire questionnaire) {
        List<Item> scales = questionnaire.items().stream()
                .filter(item -> item.type() == Item.Type.SCALE)
                .toList();
        return scales.stream()
                .findFirst()
                .filter(first -> scales.stream().allMatch(item -> item.options().equals(first.options())));
    }
}
