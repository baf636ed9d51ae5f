package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;

/** The levels and sessions that a participant can be in. One situation gives a level, or a session's number, by name. */
record Situations(List<Factor> factors, int sessions) {
    /** Of those that the steps of one list tell apart. */
    static final int MAX = 1024;

    /** Reads the "only" of a step or a phase. */
    Only read(JsonField given, boolean inCondition) {
        Map<String, Set<String>> levels = new LinkedHashMap<>();
        Map<String, List<String>> known = values();
        given.members().forEach((name, field) -> {
            if (!known.containsKey(name)) {
                field.reject(Wording.quote(name) + " is not a factor, nor \"session\"; "
                        + Wording.didYouMean(name, known.keySet()));
            } else if (!inCondition && isOrdered(name)) {
                field.reject("has no level outside the conditions, since it is a within-subject factor");
            } else {
                int before = given.problems().count();
                Set<String> some = (field.isList() ? field.items(1, 64) : List.of(field))
                        .stream()
                                .map(one -> name.equals(Only.SESSION)
                                        ? Long.toString(one.integer(1, sessions))
                                        : one.known(known.getOrDefault(name, List.of()), "a level of " + name, 60))
                                .collect(Collectors.toUnmodifiableSet());
                if (given.problems().count() == before) {
                    levels.put(name, some);
                }
            }
        });
        return new Only(Collections.unmodifiableMap(levels));
    }

    /** All that differ in these factors, or in the session; empty past {@link #MAX}. */
    Optional<List<Map<String, String>>> over(Collection<String> names) {
        List<Map<String, String>> crossed = List.of(Map.of());
        for (Map.Entry<String, List<String>> factor : values().entrySet()) {
            if (names.contains(factor.getKey())) {
                List<Map<String, String>> more = new ArrayList<>();
                for (Map<String, String> outer : crossed) {
                    for (String level : factor.getValue()) {
                        Map<String, String> situation = new LinkedHashMap<>(outer);
                        situation.put(factor.getKey(), level);
                        more.add(situation);
                    }
                }
                crossed = more.stream().filter(this::isPossible).toList();
            }
            if (crossed.size() > MAX) {
                return Optional.empty();
            }
        }
        return Optional.of(crossed);
    }

    /** Such as "speed = fast and session = 2". */
    static String inWords(Map<String, String> situation) {
        return situation.entrySet().stream()
                .map(level -> level.getKey() + " = " + level.getValue())
                .collect(Collectors.joining(" and "));
    }

    /** Whether the participant's order decides when they meet which of its levels. */
    boolean isOrdered(String name) {
        return factors.stream().anyMatch(factor -> factor.name().equals(name) && factor.isOrdered());
    }

    private boolean isPossible(Map<String, String> situation) {
        String session = situation.get(Only.SESSION);
        return session == null
                || factors.stream()
                        .filter(factor -> factor.bySession() && situation.containsKey(factor.name()))
                        .allMatch(factor -> factor.levelNames().indexOf(situation.get(factor.name())) + 1
                                == Integer.parseInt(session));
    }

    private Map<String, List<String>> values() {
        Map<String, List<String>> values = new LinkedHashMap<>();
        factors.forEach(factor -> values.put(factor.name(), factor.levelNames()));
        values.put(
                Only.SESSION,
                IntStream.rangeClosed(1, sessions).mapToObj(Integer::toString).toList());
        return values;
    }
}
