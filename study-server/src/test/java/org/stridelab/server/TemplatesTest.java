package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedServer.class)
@Tag(SharedServer.RUN_ONCE)
class TemplatesTest {
    private final Api api;
    private final Console console;

    TemplatesTest(Api api) {
        this.api = api;
        console = new Console(api);
    }

    private static List<String> all(String pattern, String html) {
        return Pattern.compile(pattern)
                .matcher(html)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void eachTemplateMakesAStudyAsItIs() {
        List<String> offered = all("name=\"procedure\" value=\"([^\"]+)\"", console.page("/new-study"));
        assertThat(offered).contains("target-course");
        for (String template : offered.subList(2, offered.size())) {
            DraftWindow window = new DraftWindow(
                    console, console.submit("/new-study/drafts", "title", "From " + template, "procedure", template));
            assertThat(window.press("go:procedure").html()).as(template).contains("Map of the world");
            assertThat(window.press("go:review").press("publish").path()).isEqualTo("/studies/from-" + template);
        }
    }

    @Test
    void aTrialsMapFollowsWhatIsTypedEvenIntoAWall() {
        String study = api.createStudy("""
                'world': 'room', 'procedure': {'eachCondition': [{'type': 'trial', 'phases': [
                  {'task': 'reach', 'targets': [{'name': '<Home>', 'x': 2, 'z': 0}, {'turnDeg': 90, 'lengthM': 3, 'via': true}, {'turnDeg': 90, 'lengthM': 1}]},
                  {'task': 'reach', 'targets': [{'faceDeg': 90}, {'lengthM': 2}]}]}]}""");
        DraftWindow window = new DraftWindow(console, "/studies/" + study + "/draft/procedure");
        assertThat(window.html()).contains("d=\"M0 0L2 0L2 -3L1 -3L1 -1\"", ">&#60;Home&#62;</text>");
        window.type(all(" name=\"([^\"]*\\.x)\"", window.html()).get(0), "5,2")
                .press(all("value=\"(map:[^\"]+)\"", window.html()).get(0));
        assertThat(window.html()).contains("d=\"M0 0L5.2 0L5.2 -3", "lies inside the solid");
        assertThat(window.press(all("value=\"(try:[^\"]+)\"", window.html()).get(0))
                        .text())
                .contains("That trial cannot be run until");
    }
}
