package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;

class LanguageTest {

    private static Study read(String file) {
        return StudyFile.read("test", file.getBytes(StandardCharsets.UTF_8), Catalogue.builtIn());
    }

    private static Study with(String members) {
        return read(("{'format': 1, 'id': 's', " + members + "}").replace('\'', '"'));
    }

    @Test
    void theGermanExampleLeavesNothingInEnglishAndGivesTheHeadsetTheEndsOfARanking() throws IOException {
        Study study = read(Files.readString(Path.of("../examples/german/study.json")));
        assertThat(LikelySlips.in(study)).isEmpty();
        assertThat(study.language().worded()).containsOnlyKeys(Phrase.values());
        Step.Questions ranking =
                (Step.Questions) study.stepsFor("P1", new Assignment(0, 0)).get(3);
        assertThat(ranking.questionnaire().items().get(0).labels()).containsExactly("Am besten", "Am schlechtesten");
    }

    @Test
    void blanksCanBeMovedAndWhatFillsThemStaysText() {
        Language language =
                with("'phrases': {'consentVersion': '{code}: $1 {version}'}").language();
        assertThat(language.say(Phrase.CONSENT_VERSION, "{code}", "$0")).isEqualTo("$0: $1 {code}");
        assertThat(language.say(Phrase.FINISH)).isEqualTo("Finish");
    }

    @Test
    void aWrongBlankKeyOrCodeIsRefused() {
        assertThatThrownBy(
                        () -> with(
                                "'language': 'Deutsch', 'phrases': {'part': 'Teil {nummer}', 'saved': '{code}', 'finnish': 'Valmis'}"))
                .hasMessageContainingAll(
                        "such as de", "must have {number} and {count}", "nothing in braces", "did you mean \"finish\"");
    }

    @Test
    void whatStaysInEnglishIsNamed() {
        String asks =
                "'phrases': {'consent': 'Einwilligung'}, 'procedure': {'before': [{'type': 'questionnaire', 'questionnaire': 'ssq'}]}";
        assertThat(LikelySlips.in(with("'language': 'de', " + asks)))
                .singleElement()
                .asString()
                .contains(
                        "English: the ssq's text, “Consent, version {version} · your participant code is {code}” (consentVersion), “I agree” (agree)");
        assertThat(LikelySlips.in(with("'language': 'en-GB', " + asks))).isEmpty();
    }
}
