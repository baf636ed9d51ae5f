package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Stream;
import org.stridelab.analysis.plots.MapPlot;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.RandomNumber;
import org.stridelab.protocols.study.PhaseFormat;
import org.stridelab.protocols.study.StepFormat;
import org.stridelab.protocols.study.StudyFormat;
import org.stridelab.protocols.world.Colour;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.Point;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldMap.Feature;
import org.stridelab.protocols.world.WorldMap.Form;
import org.stridelab.protocols.world.WorldMap.Style;
import tools.jackson.databind.JsonNode;

/**
 * A trial step's world, with the places that its phases list. They are told by the names of their fields. It reads the
 * draft as it is typed, since the map is most needed while a target lies where it cannot.
 */
final class TrialMap {
    private static final Style WAY = new Style(Form.TRACK, 0x17232B, "Way", "");
    private static final int USUAL_COLOUR = Colour.rgb("blue");
    private static final int DRAWS = 50;
    private static final double ROOM_M = 0.5;

    private final World world;
    private final Random random = new Random(1);
    private final List<Point> way = new ArrayList<>();
    private final List<Feature> marks = new ArrayList<>();
    private double yaw;
    private boolean byChance;

    private TrialMap(World world) {
        this.world = world;
        RoadPoint start = world instanceof OpenWorld open
                ? new RoadPoint(
                        open.start().x(),
                        open.start().y(),
                        open.start().z(),
                        open.start().yaw())
                : ((Course) world).road().pointAt(((Course) world).startAlongM());
        way.add(new Point(start.x(), start.z()));
        yaw = start.yaw();
    }

    /** Empty while its world has problems. */
    static Optional<MapPlot> of(Place step, Catalogue catalogue) {
        Place own = step.get(StepFormat.WORLD);
        return WorldControls.read(own.isPresent() ? own : step.root().get(StudyFormat.WORLD))
                .map(world -> {
                    TrialMap map = new TrialMap(world);
                    for (Place phase : step.get(StepFormat.PHASES).entries()) {
                        catalogue.descriptor(phase.get(PhaseFormat.TASK).text()).stream()
                                .flatMap(task -> task.lists().stream())
                                .forEach(list -> map.add(list, phase.value().path(list.name())));
                    }
                    return map.plot();
                });
    }

    private MapPlot plot() {
        if (way.size() < 2) {
            return MapPlot.of(world);
        }
        return MapPlot.of(
                world,
                Stream.concat(Stream.of(new Feature(WAY, way, 0, "")), marks.stream())
                        .toList(),
                "Each list is drawn once" + (byChance ? ", with one choice of the values that vary." : "."));
    }

    private void add(Descriptor.OwnList list, JsonNode entries) {
        int number = 0;
        for (JsonNode entry : entries) {
            Optional<Point> place = placeOf(entry);
            place.ifPresent(this::goTo);
            OptionalDouble faceDeg = draw(entry, "faceDeg");
            if (faceDeg.isPresent()) {
                yaw = (entry.hasNonNull("x") ? 0 : yaw) + Math.toRadians(faceDeg.getAsDouble());
            }
            if (!Typed.text(entry.path("via")).equals("true")) {
                String name = Typed.text(entry.path("name"));
                String label = name.isEmpty() ? Integer.toString(number + 1) : name;
                Style style = new Style(Form.PIN, colourOf(entry), Wording.capitalised(list.entry()), "");
                place.ifPresent(at -> marks.add(new Feature(style, List.of(at), 0, label)));
                number++;
            }
        }
    }

    /** A draw that has no room is made again, as in a trial. */
    private Optional<Point> placeOf(JsonNode entry) {
        Optional<Point> place = drawPlace(entry);
        for (int tried = 0; tried < DRAWS && place.filter(this::hasNoRoom).isPresent(); tried++) {
            place = drawPlace(entry);
        }
        return place;
    }

    private boolean hasNoRoom(Point place) {
        return byChance && world.objectionTo(place.x(), 0, place.z(), ROOM_M).isPresent();
    }

    private Optional<Point> drawPlace(JsonNode entry) {
        OptionalDouble x = draw(entry, "x");
        OptionalDouble z = draw(entry, "z");
        if (x.isPresent() && z.isPresent()) {
            return Optional.of(new Point(x.getAsDouble(), z.getAsDouble()));
        }
        Point from = way.get(way.size() - 1);
        double heading = yaw + Math.toRadians(draw(entry, "turnDeg").orElse(0));
        return draw(entry, "lengthM").stream()
                .mapToObj(lengthM ->
                        new Point(from.x() - lengthM * Math.sin(heading), from.z() - lengthM * Math.cos(heading)))
                .findFirst();
    }

    private void goTo(Point place) {
        Point from = way.get(way.size() - 1);
        yaw = place.distanceM(from) > 0 ? Math.atan2(from.x() - place.x(), from.z() - place.z()) : yaw;
        way.add(place);
    }

    private OptionalDouble draw(JsonNode entry, String key) {
        Optional<RandomNumber> number = RandomNumber.of(Typed.text(entry.path(key)));
        byChance |= number.filter(given -> given.values().size() > 1).isPresent();
        return number.stream()
                .mapToDouble(given -> given.draw(random))
                .filter(value -> Math.abs(value) <= 1e5)
                .findFirst();
    }

    private static int colourOf(JsonNode entry) {
        return Colour.find(Typed.text(entry.path("colour"))).orElse(USUAL_COLOUR);
    }
}
