package org.stridelab.runtime.tasks.point;

import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.TimedPath;
import org.stridelab.runtime.scene.Words;
import org.stridelab.runtime.task.Task;
import org.stridelab.runtime.task.Trial;

/** What a name stands for: a place of the latest earlier phase that has it, else a solid, a zone or the trial's start. */
final class HiddenPlace {
    private static final String START = "start";
    private static final int MOST_LISTED = 12;

    private final Trial trial;
    private final String name;
    private final Vector3dc start;
    private final @Nullable Task owner;
    private final OpenWorld.@Nullable Solid solid;
    private final OpenWorld.@Nullable Zone zone;

    /** It is made before anybody has moved. */
    HiddenPlace(Trial trial, String name) {
        this.trial = trial;
        this.name = name;
        start = trial.here().point();
        List<OpenWorld.Solid> solids = trial.world() instanceof OpenWorld open ? open.solids() : List.of();
        List<OpenWorld.Zone> zones = trial.world() instanceof OpenWorld open ? open.zones() : List.of();
        owner = trial.earlier().stream()
                .filter(task -> task.placeNames().stream().anyMatch(name::equalsIgnoreCase))
                .reduce((earlier, later) -> later)
                .orElse(null);
        solid = solids.stream()
                .filter(one -> owner == null && one.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
        zone = zones.stream()
                .filter(one -> one.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
        if (owner == null && solid == null && zone == null && !name.equalsIgnoreCase(START)) {
            List<String> known = Stream.of(
                            Stream.of(START),
                            trial.earlier().stream().flatMap(task -> task.placeNames().stream()),
                            zones.stream().map(OpenWorld.Zone::name),
                            solids.stream().map(OpenWorld.Solid::name))
                    .flatMap(names -> names)
                    .distinct()
                    .toList();
            throw new IllegalArgumentException(
                    "Neither an earlier phase nor the world " + trial.world().name()
                            + " has a place called " + Wording.quote(name) + ". Set point.place to one of "
                            + Wording.quoted(known.subList(0, Math.min(MOST_LISTED, known.size())))
                            + (known.size() > MOST_LISTED ? ", or another that they name." : "."));
        }
    }

    /** Null if its phase never came to it. A solid that moves counts where it is now. */
    @Nullable
    Vector3dc locate() {
        if (owner != null) {
            return owner.place(owner.placeNames().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow());
        }
        if (solid != null) {
            TimedPath.Stop now = solid.path().at(trial.timeS());
            return new Vector3d(now.x(), now.y(), now.z());
        }
        return zone == null
                ? start
                : new Vector3d(
                        zone.volume().x(), zone.volume().y(), zone.volume().z());
    }

    boolean isSolid() {
        return solid != null;
    }

    /** A phrase, in its form for the start, for a place that has only a number, or for one with a name. */
    String inWords(Words words, String phrase) {
        boolean isStart = owner == null && solid == null && zone == null;
        boolean isNumber = name.chars().allMatch(Character::isDigit);
        return words.say(phrase + (isStart ? "-start" : isNumber ? "-number" : ""), "place", name);
    }
}
