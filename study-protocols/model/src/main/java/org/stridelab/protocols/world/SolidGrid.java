package org.stridelab.protocols.world;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/** A world's solids by the squares of a grid, so that a question about one place need not go through them all. */
public record SolidGrid(
        List<OpenWorld.Solid> all, double leftX, double backZ, double squareM, List<List<OpenWorld.Solid>> squares) {
    /** A square lists the solids that come this near to it. */
    private static final double MARGIN_M = 1;

    static SolidGrid of(List<OpenWorld.Solid> solids) {
        DoubleSummaryStatistics xs =
                solids.stream().mapToDouble(solid -> solid.volume().x()).summaryStatistics();
        DoubleSummaryStatistics zs =
                solids.stream().mapToDouble(solid -> solid.volume().z()).summaryStatistics();
        int across = across(solids.size());
        double squareM = Math.max(1, Math.max(xs.getMax() - xs.getMin(), zs.getMax() - zs.getMin()) / across);
        List<List<OpenWorld.Solid>> squares = Stream.<List<OpenWorld.Solid>>generate(ArrayList::new)
                .limit((long) across * across)
                .toList();
        SolidGrid grid = new SolidGrid(solids, xs.getMin(), zs.getMin(), squareM, squares);
        solids.forEach(grid::add);
        return grid;
    }

    /** In the world's order, every solid that starts within this distance of a place, and some others. */
    public List<OpenWorld.Solid> near(double x, double z, double distanceM) {
        return distanceM > MARGIN_M ? all : squares.get(index(z - backZ) * across(all.size()) + index(x - leftX));
    }

    private void add(OpenWorld.Solid solid) {
        Volume volume = solid.volume();
        double reachM = (volume.widthM() + volume.depthM()) / 2 + MARGIN_M;
        for (int row = index(volume.z() - reachM - backZ); row <= index(volume.z() + reachM - backZ); row++) {
            for (int column = index(volume.x() - reachM - leftX);
                    column <= index(volume.x() + reachM - leftX);
                    column++) {
                squares.get(row * across(all.size()) + column).add(solid);
            }
        }
    }

    /** The outermost squares go on without end. */
    private int index(double intoM) {
        return Math.max(0, Math.min(across(all.size()) - 1, (int) (intoM / squareM)));
    }

    private static int across(int solids) {
        return 1 + (int) Math.sqrt(solids) / 2;
    }
}
