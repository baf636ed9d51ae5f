package org.stridelab.server.designer;

import static org.stridelab.protocols.study.StudyFormat.ASSIGNMENT;
import static org.stridelab.protocols.study.StudyFormat.EACH_CONDITION;
import static org.stridelab.protocols.study.StudyFormat.FACTORS;
import static org.stridelab.protocols.study.StudyFormat.LEVELS;
import static org.stridelab.protocols.study.StudyFormat.SESSIONS;
import static org.stridelab.protocols.study.StudyFormat.SESSION_COUNT;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.study.Only;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The levels and sessions in which a step or a phase runs. A file lists them by factor. A draft has one list, with each level
 * by its identity.
 */
final class OnlyControls {
    private static final String SESSION = Only.SESSION + " ";

    private static final String EVERYWHERE = "all";

    private OnlyControls() {}

    /** Most steps run everywhere, so the boxes come only once they are asked for. */
    static Group addTo(Group group, Place only) {
        List<Option> options = options(only);
        if (only.isShown()) {
            return group.with(Control.checkboxes(only, only.field().label(), options)
                    .calling(
                            value -> value.startsWith(SESSION) || value.equals(EVERYWHERE) ? value : References.REMOVED)
                    .orElse(EVERYWHERE)
                    .help("It runs only in those that you tick. Where no level of a factor is ticked, all have it."));
        }
        return options.isEmpty()
                ? group
                : group.with(Action.of(
                        "limit",
                        only,
                        "Only for some…",
                        "Run " + group.name() + " only in some levels or sessions",
                        only::blank));
    }

    static JsonNode byIdentity(Place only) {
        List<String> chosen = new ArrayList<>();
        only.value().properties().forEach(limit -> {
            Stream<JsonNode> given =
                    limit.getValue().isArray() ? limit.getValue().valueStream() : Stream.of(limit.getValue());
            given.map(Typed::text)
                    .map(name -> limit.getKey().equals(Only.SESSION)
                            ? SESSION + name
                            : only.root()
                                    .get(FACTORS)
                                    .named(limit.getKey())
                                    .flatMap(factor -> factor.get(LEVELS).named(name))
                                    .map(References::toLevel)
                                    .orElse(References.REMOVED))
                    .forEach(chosen::add);
        });
        return Typed.exactList(chosen);
    }

    static JsonNode byName(Place only) {
        Map<String, Place> levels = new LinkedHashMap<>();
        levelsOf(only.root().get(FACTORS).entries().stream())
                .forEach(level -> levels.put(References.toLevel(level), level));
        ObjectNode named = Typed.object();
        for (String chosen : Typed.texts(only.value())) {
            Place level = levels.get(chosen);
            if (level != null) {
                named.withArrayProperty(level.parent().parent().name()).add(level.name());
            } else if (chosen.startsWith(SESSION)) {
                named.withArrayProperty(Only.SESSION).add(Typed.number(chosen.substring(SESSION.length())));
            } else {
                named.withArrayProperty(References.REMOVED).add(References.REMOVED);
            }
        }
        return named;
    }

    private static List<Option> options(Place only) {
        boolean inCondition = only.outer().anyMatch(list -> list.field().equals(EACH_CONDITION));
        List<Place> factors = only.root().get(FACTORS).entries();
        Stream<Option> levels = levelsOf(factors.stream()
                        .filter(factor ->
                                inCondition || !factor.get(ASSIGNMENT).text().equals("within")))
                .map(level -> new Option(
                        References.toLevel(level), level.parent().parent().name() + " = " + level.name()));
        String count = only.root().get(SESSIONS).get(SESSION_COUNT).text();
        // Where the sessions are a factor's levels, those stand for them.
        boolean numbered = count.matches("[2-9]|[1-6]\\d")
                && FactorsForm.ofSessions(only.root()).isEmpty();
        Stream<Option> sessions = IntStream.rangeClosed(1, numbered ? Integer.parseInt(count) : 0)
                .mapToObj(number -> new Option(SESSION + number, SESSION + number));
        return Stream.concat(levels, sessions).toList();
    }

    private static Stream<Place> levelsOf(Stream<Place> factors) {
        return factors.flatMap(factor -> factor.get(LEVELS).entries().stream());
    }
}
