package org.stridelab.analysis.export;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.Score;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.Study;

/** What the items and scores of a wide table mean, so that its codebook can be read without the long one. */
final class WideQuestions {
    /** Each version's by id, from the first. */
    private final List<Map<String, Questionnaire>> versions;

    WideQuestions(List<Study> protocols) {
        PrivateItems privateItems = PrivateItems.of(protocols);
        versions = protocols.stream()
                .map(study -> QuestionCodes.asked(study).stream()
                        .map(privateItems::without)
                        .collect(Collectors.toMap(Questionnaire::id, Function.identity())))
                .toList();
    }

    String describeItem(String instrument, String item) {
        return instrument.equals(Instruments.RANKING)
                ? "The place that the participant gave this condition in their ranking, from 1."
                : "The answer to the item " + item + " of the questionnaire " + instrument + ".";
    }

    Optional<Item> item(int version, String instrument, String item) {
        return Optional.ofNullable(versions.get(version - 1).get(instrument)).flatMap(asked -> asked.item(item));
    }

    String describeScore(String instrument, String score) {
        List<String> keys = Stream.concat(
                        versions.stream()
                                .flatMap(asked -> Stream.ofNullable(asked.get(instrument)))
                                .flatMap(asked -> asked.scores().stream())
                                .filter(key -> key.name().equals(score))
                                .map(Score::formula),
                        Stream.ofNullable(instrument.equals(Instruments.FMS) ? QuestionCodes.SERIES.get(score) : null))
                .distinct()
                .toList();
        return "The score " + score + " of the questionnaire " + instrument
                + (keys.isEmpty()
                        ? ""
                        : keys.size() == 1 ? ": " : ", by the latest of these keys that fits the answers: ")
                + String.join("; ", keys) + ".";
    }
}
