package org.stridelab.runtime.behaviour;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.world.World;

/** Finds a way on foot round solids and gaps, by A* on a grid that is laid from the start. */
final class Routes {
    private record Cell(int column, int row, long level) {}

    private record Node(
            Cell cell,
            Vector3dc at,
            double walkedM,
            double estimateM,
            @Nullable Node before) {}

    private static final double PROBE_M = 0.25;
    private static final double ROOM_M = 0.58;
    /** The start or the goal may lie nearer to a solid than anybody would pass it. */
    private static final double TIGHT_END_M = 0.7;

    private static final int MAX_CELLS = 30_000;

    private final World world;
    private final Predicate<Vector3dc> avoided;
    private final Vector3dc start;
    private final Vector3dc goal;

    private Routes(World world, Predicate<Vector3dc> avoided, Vector3dc start, Vector3dc goal) {
        this.world = world;
        this.avoided = avoided;
        this.start = start;
        this.goal = goal;
    }

    /** The corners of the way, ending with the goal. Where none is found, it is the straight line. */
    static List<Vector3dc> between(World world, Predicate<Vector3dc> avoided, Vector3dc start, Vector3dc goal) {
        Routes routes = new Routes(world, avoided, start, goal);
        return DoubleStream.of(2, 0.5, 0.2)
                .mapToObj(routes::search)
                .filter(way -> !way.isEmpty())
                .findFirst()
                .orElse(List.of(goal));
    }

    private List<Vector3dc> search(double cellM) {
        Set<Cell> done = new HashSet<>();
        Queue<Node> open = new PriorityQueue<>(Comparator.comparingDouble(Node::estimateM));
        open.add(new Node(new Cell(0, 0, Math.round(start.y())), start, 0, 0, null));
        while (!open.isEmpty() && done.size() < MAX_CELLS) {
            Node node = open.remove();
            if (!done.add(node.cell)) {
                continue;
            }
            if ((node.before == null || node.at.distance(goal) < 2 * cellM) && leadsTo(node.at, goal)) {
                return straightened(node);
            }
            for (int around = 0; around < 9; around++) {
                int column = node.cell.column + around % 3 - 1;
                int row = node.cell.row + around / 3 - 1;
                Vector3dc next = done.contains(new Cell(column, row, node.cell.level))
                        ? null
                        : walk(node.at, start.x() + column * cellM, start.z() + row * cellM);
                if (next != null) {
                    double walkedM = node.walkedM + next.distance(node.at);
                    open.add(new Node(
                            new Cell(column, row, Math.round(next.y())),
                            next,
                            walkedM,
                            walkedM + next.distance(goal),
                            node));
                }
            }
        }
        return List.of();
    }

    private List<Vector3dc> straightened(Node last) {
        List<Vector3dc> cells = new ArrayList<>(List.of(goal));
        for (Node node = last; node != null; node = node.before) {
            cells.add(node.at);
        }
        List<Vector3dc> corners = new ArrayList<>();
        Vector3dc from = start;
        for (int i = cells.size() - 2; i > 0; i--) {
            if (!leadsTo(from, cells.get(i - 1))) {
                from = cells.get(i);
                corners.add(from);
            }
        }
        corners.add(goal);
        return corners;
    }

    private boolean leadsTo(Vector3dc from, Vector3dc to) {
        Vector3dc end = walk(from, to.x(), to.z());
        return end != null && Math.abs(end.y() - to.y()) < 1;
    }

    /** Where somebody stands after walking straight to a place; null if they cannot. */
    private @Nullable Vector3dc walk(Vector3dc from, double x, double z) {
        Vector3d step = new Vector3d(x - from.x(), 0, z - from.z());
        int probes = (int) Math.ceil(step.length() / PROBE_M);
        Vector3d right = new Vector3d(-step.z, 0, step.x).normalize(ROOM_M / 2);
        Vector3d at = new Vector3d(from);
        step.div(probes);
        for (int probe = 0; probe < probes; probe++) {
            double y = world.groundY(at.add(step).x, at.y, at.z);
            boolean tight = at.distance(start) < TIGHT_END_M || at.distance(goal) < TIGHT_END_M;
            if (Math.abs(y - at.y) > World.STEP_M
                    || (!tight && avoided.test(at))
                    || world.objectionTo(at.x, y, at.z, tight ? 0.1 : ROOM_M).isPresent()
                    || (!tight
                            && Math.min(
                                            world.groundY(at.x + right.x, y, at.z + right.z),
                                            world.groundY(at.x - right.x, y, at.z - right.z))
                                    < y - World.STEP_M)) {
                return null;
            }
            at.y = y;
        }
        return at;
    }
}
