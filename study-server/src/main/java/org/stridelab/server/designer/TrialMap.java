package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.stridelab.protocols.study.ListFormat;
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
    private final Map<String, String> variables;
    private final Random random = new Random(1);
    private final List<Point> way = new ArrayList<>();
    private final List<Feature> marks = new ArrayList<>();
    private double yaw;
    private boolean varies;

    private TrialMap(World world, Map<String, String> variables) {
        this.world = world;
        this.variables = variables;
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

    /** Of its first trial. Empty while its world has problems. */
    static Optional<MapPlot> of(Place step, Catalogue catalogue) {
        Map<String, String> variables = firstRow(step);
        return worldOf(step, variables).map(world -> {
            TrialMap map = new TrialMap(world, variables);
            for (Place phase : together(step.get(StepFormat.PHASES).entries())) {
                catalogue.descriptor(phase.get(PhaseFormat.TASK).text()).stream()
                        .flatMap(task -> task.lists().stream())
                        .forEach(list -> map.add(list, phase.value().path(list.name())));
            }
            return map.plot();
        });
    }

    /** The first value of each variable, by the text that refers to it. */
    private static Map<String, String> firstRow(Place step) {
        Map<String, String> values = new HashMap<>();
        JsonNode table = step.get(ListFormat.TABLE).value();
        for (int column = 0; column < table.path(0).size(); column++) {
            values.put(
                    "{" + Typed.text(table.path(0).path(column)) + "}",
                    Typed.text(table.path(1).path(column)));
        }
        for (Place variable : step.get(ListFormat.VARIABLES).entries()) {
            values.put(
                    "{" + variable.name() + "}",
                    Typed.text(variable.get(ListFormat.VALUES).value().path(0)));
        }
        return values;
    }

    private static Optional<World> worldOf(Place step, Map<String, String> variables) {
        Place study = step.root();
        Stream<Place> ofLevels = study.get(StudyFormat.FACTORS).entries().stream()
                .flatMap(factor ->
                        factor.get(StudyFormat.LEVELS).entries().stream().limit(1))
                .map(level -> level.get(StudyFormat.LEVEL_WORLD));
        Place given = Stream.concat(Stream.of(step.get(StepFormat.WORLD)), ofLevels)
                .filter(Place::isPresent)
                .findFirst()
                .orElse(study.get(StudyFormat.WORLD));
        String name = variables.get(given.text());
        return name == null
                ? WorldControls.read(given)
                : WorldControls.named(given, References.finding(given).apply(name));
    }

    /** Phases that are only for other levels than the first such phase's are in no trial with it. */
    private static List<Place> together(List<Place> phases) {
        List<JsonNode> limits = phases.stream()
                .map(phase -> phase.get(PhaseFormat.ONLY).value())
                .filter(only -> !only.isEmpty())
                .toList();
        return phases.stream()
                .filter(phase -> limits.indexOf(phase.get(PhaseFormat.ONLY).value()) < 1)
                .toList();
    }

    private MapPlot plot() {
        if (way.size() < 2) {
            return MapPlot.of(world);
        }
        return MapPlot.of(
                world,
                Stream.concat(Stream.of(new Feature(WAY, way, 0, "")), marks.stream())
                        .toList(),
                "Each list is drawn once" + (varies ? ", with one choice of the values that vary." : "."));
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
            if (!text(entry, "via").equals("true")) {
                String name = text(entry, "name");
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
        return varies && world.objectionTo(place.x(), 0, place.z(), ROOM_M).isPresent();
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

    private String text(JsonNode entry, String key) {
        String typed = Typed.text(entry.path(key));
        varies |= variables.containsKey(typed);
        return variables.getOrDefault(typed, typed);
    }

    private OptionalDouble draw(JsonNode entry, String key) {
        Optional<RandomNumber> number = RandomNumber.of(text(entry, key));
        varies |= number.filter(given -> given.values().size() > 1).isPresent();
        return number.stream()
                .mapToDouble(given -> given.draw(random))
                .filter(value -> Math.abs(value) <= 1e5)
                .findFirst();
    }

    private int colourOf(JsonNode entry) {
        return Colour.find(text(entry, "colour")).orElse(USUAL_COLOUR);
    }
}
