package org.stridelab.server.designer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.session.Step;

/** A trial list as somebody types or pastes it. In the cases, ~ is a line break and > a tab. */
class TrialListFormTest {
    private static final String STEP = "procedure.eachCondition[0].";

    private final Editing draft = Editing.of("""
            'procedure': {'eachCondition': [{'type': 'trial', 'settings': {'technique': 'teleport'}, 'variables': [{'name': 'v', 'values': [1]}]}]}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            table               | turn, side~-45, left~~22.5,right       | [['turn','side'],[-45,'left'],[22.5,'right']]
            table               | gain>far>say~0,5>TRUE>Well, go.~1.125>false>2 to 4 | [['gain','far','say'],[0.5,true,'Well, go.'],[1.125,false,'2 to 4']]
            table               | a;b~1,5;"007"~;                        | [['a','b'],[1.5,'007']]
            table               | a,b~"-90, 90","two~lines"              | [['a','b'],['-90, 90','two\\nlines']]
            table               | gain~0,5~1                             | [['gain'],[0.5],[1]]
            table               | a,b~1,~2                               | [['a','b'],[1,''],[2]]
            variables[0].values | 0.5, 1, left                           | [0.5,1,'left']
            variables[0].values | 0.5,1,1.5                              | [0.5,1,1.5]
            variables[0].values | 0,5~1,5;2>3,                           | [0.5,1.5,2,3]
            variables[0].values | "-90, 90", 0                           | ['-90, 90',0]
            """)
    void whatIsTypedIsReadAndShownAgainWithTheSameMeaning(String field, String typed, String json) {
        draft.type(STEP + field, typed.replace('~', '\n').replace('>', '\t'));
        Control control = draft.control(STEP + field);
        assertThat(control.place().value()).hasToString(json.replace('\'', '"'));

        String shown = control.text();
        control.showing("").take(shown);
        assertThat(control.place().value()).hasToString(json.replace('\'', '"'));
    }

    @Test
    void aListOfChoicesOffersTheVariables() {
        draft.type(STEP + "table", "by\nteleport\ncontinuous").type(STEP + "order", "fixed");
        assertThat(draft.control(STEP + "settings.technique").options())
                .extracting(Option::value)
                .contains("teleport", "{by}", "{v}");

        draft.type(STEP + "settings.technique", "{by}");
        assertThat(draft.read()
                        .trials()
                        .map(Step.Trial::setup)
                        .map(setup -> setup.settings().choice("technique")))
                .containsExactly("teleport", "continuous");
    }
}
