package org.stridelab.analysis.export;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.ListWords;
import org.stridelab.protocols.study.Study;

/** Where a variable chooses the world, the worlds are what the study compares. So the trials of that list are of one kind. */
final class ListedKinds {
    private final Function<Step.Trial, SetUp.Value> ownKind;
    private final Map<List<Object>, SetUp.Value> shared = new HashMap<>();

    ListedKinds(Study study, Function<Step.Trial, SetUp.Value> ownKind) {
        this.ownKind = ownKind;
        if (study.worlds().size() < 2 || study.variables().isEmpty()) {
            return;
        }
        study.coveringAssignments().stream()
                .flatMap(assignment -> IntStream.rangeClosed(1, study.sessions().count())
                        .mapToObj(session -> study.stepsFor("", assignment, session)))
                .flatMap(steps -> ListWords.in(steps).values().stream())
                .filter(list -> !list.hasOneWorld())
                .forEach(list -> {
                    SetUp.Value either = VariedKinds.either(
                            list.trials().stream().map(ownKind).toList());
                    list.trials().forEach(trial -> shared.putIfAbsent(keyOf(trial), either));
                });
    }

    SetUp.Value of(Step.Trial trial) {
        SetUp.Value either = shared.get(keyOf(trial));
        return either == null ? ownKind.apply(trial) : either;
    }

    private List<Object> keyOf(Step.Trial trial) {
        return List.of(trial.condition(), trial.practice(), trial.variables(), ownKind.apply(trial));
    }
}
