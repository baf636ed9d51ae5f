package org.stridelab.analysis.plots;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.world.Point;
import org.stridelab.protocols.world.WorldFile;
import org.stridelab.protocols.world.WorldMap.Feature;
import org.stridelab.protocols.world.WorldMap.Form;
import org.stridelab.protocols.world.WorldMap.Style;

class MapPlotTest {
    @Test
    void aSmallFigureFillsItsCloseUp() {
        List<Point> way = List.of(new Point(0, 0), new Point(-0.5, -1.4), new Point(0.9, -1.9), new Point(1.4, -0.5));
        Feature figure = new Feature(new Style(Form.TRACK, 0, "Way", ""), way, 0, "");
        MapPlot plot = MapPlot.of(WorldFile.builtIn("arena"), List.of(figure), "");
        assertThat(plot.remark()).startsWith("A close-up, 3 m");
    }
}
