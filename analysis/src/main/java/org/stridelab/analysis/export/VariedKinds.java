package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.Study;

/**
 * Trials in other worlds, or of other tasks, are kept apart. Where a factor varies those, they are what the study compares.
 * So of the kinds of trial that not all conditions have, each condition's first counts as one kind, its second as another, and so on.
 */
final class VariedKinds {
    /** By a condition's name and a trial's own kind. */
    private final Map<List<Object>, SetUp.Value> shared = new HashMap<>();

    private final Set<SetUp.Value> extras = new HashSet<>();

    private final ListedKinds listed;

    VariedKinds(Study study, Function<Step.Trial, SetUp.Value> kindOf) {
        listed = new ListedKinds(study, kindOf);
        if (!study.stepsVary()) {
            return;
        }
        Map<String, Set<SetUp.Value>> byCondition = new LinkedHashMap<>();
        study.trials()
                .filter(trial -> !trial.practice())
                .forEach(trial -> byCondition
                        .computeIfAbsent(trial.condition(), unused -> new LinkedHashSet<>())
                        .add(listed.of(trial)));
        Set<SetUp.Value> common = new HashSet<>(byCondition.values().iterator().next());
        byCondition.values().forEach(common::retainAll);
        List<Map<String, SetUp.Value>> turns = new ArrayList<>();
        byCondition.forEach((condition, kinds) -> {
            kinds.removeAll(common);
            int turn = 0;
            for (SetUp.Value kind : kinds) {
                if (turn == turns.size()) {
                    turns.add(new HashMap<>());
                }
                turns.get(turn++).put(condition, kind);
            }
        });
        for (Map<String, SetUp.Value> turn : turns) {
            SetUp.Value either = either(turn.values());
            turn.forEach((condition, kind) -> shared.put(List.of(condition, kind), either));
            if (turn.size() < byCondition.size()) {
                extras.add(either);
            }
        }
    }

    SetUp.Value of(Step.Trial trial) {
        SetUp.Value own = listed.of(trial);
        return shared.getOrDefault(List.of(trial.condition(), own), own);
    }

    /** Whether only some conditions have such a trial. */
    boolean isExtra(SetUp.Value kind) {
        return extras.contains(kind);
    }

    static SetUp.Value either(Collection<SetUp.Value> kinds) {
        return new SetUp.Value(joined(kinds, SetUp.Value::label, "-or-"), joined(kinds, SetUp.Value::words, " or "));
    }

    private static String joined(Collection<SetUp.Value> kinds, Function<SetUp.Value, String> text, String joint) {
        return kinds.stream().map(text).distinct().sorted().collect(Collectors.joining(joint));
    }
}
