package org.stridelab.analysis.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Cohort;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Text is measured in this machine's sans-serif font, not by the plots' own estimate. */
class LongNamesTest {

    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    private static final List<String> LEVELS = List.of(
            "Arm swinging with a narrow vignette and a lower top speed",
            "Arm swinging with a medium vignette and a lower top speed",
            "MWmw".repeat(15));

    @Test
    void everyNameIsWholeWithinItsPlotAndClearOfOtherText() throws Exception {
        MadeUpCohort cohort = CaveatsTest.crossing(
                CaveatsTest.factor("the_way_in_which_the_participants_moved", "within", LEVELS.toArray(String[]::new)),
                CaveatsTest.factor(
                        "pace",
                        "within",
                        "with a pacer that runs ahead on the road",
                        "without a pacer that runs ahead on the road"));
        cohort.cohort = Cohort.SIMULATED;
        Random random = new Random(1);
        CaveatsTest.run(
                cohort,
                trial -> 100 + random.nextInt(30),
                trial -> List.of(
                        MadeUpCohort.event(40, "stage-end", "", Map.of()),
                        new TrialEvent(3600, 40, "stage-start", 2, 0, 0, 0, "", Map.of()),
                        new TrialEvent(6300, 70, "stage-end", 2, 0, 0, 0, "", Map.of())),
                6);
        List<Block.Plot> plots = Stream.of("time_s", "routes")
                .flatMap(id -> Shown.of(cohort.results(), id).plots().stream())
                .toList();

        Map<String, String> written = new HashMap<>();
        for (Block.Plot plot : plots) {
            Element svg = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(plot.svg())))
                    .getDocumentElement();
            written.put(plot.name(), svg.getTextContent().replace(" ", ""));
            checkText(plot.name(), svg);
        }

        for (String level : LEVELS) {
            String whole = level.replace(" ", "");
            assertThat(written.get("time_s")).contains(whole);
            assertThat(written.get("time_s-stages")).contains(whole + "+withapacerthatrunsaheadontheroad");
            assertThat(written.get("routes-" + (1 + 2 * LEVELS.indexOf(level)))).contains(whole);
        }
    }

    private static void checkText(String name, Element svg) {
        double[] view = Stream.of(svg.getAttribute("viewBox").split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        Rectangle2D whole = new Rectangle2D.Double(view[0], view[1], view[2], view[3]);
        List<Rectangle2D> taken = new ArrayList<>();
        NodeList texts = svg.getElementsByTagName("text");
        for (int at = 0; at < texts.getLength(); at++) {
            Element text = (Element) texts.item(at);
            Element group = (Element) text.getParentNode();
            if (group.hasAttribute("transform") || ((Element) group.getParentNode()).hasAttribute("transform")) {
                continue;
            }
            double width = FONT.getStringBounds(text.getTextContent(), new FontRenderContext(null, true, true))
                    .getWidth();
            double left = Double.parseDouble(text.getAttribute("x"))
                    - width * List.of("start", "middle", "end").indexOf(text.getAttribute("text-anchor")) / 2;
            Rectangle2D box = new Rectangle2D.Double(left, Double.parseDouble(text.getAttribute("y")) - 10, width, 13);
            assertThat(whole.contains(box))
                    .as("%s is within %s", text.getTextContent(), name)
                    .isTrue();
            assertThat(taken)
                    .as("%s is clear in %s", text.getTextContent(), name)
                    .noneMatch(box::intersects);
            taken.add(box);
        }
        assertThat(whole.getWidth()).as(name).isLessThan(1100);
    }
}
