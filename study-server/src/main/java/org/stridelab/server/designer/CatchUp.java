package org.stridelab.server.designer;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.stridelab.server.web.Refusal;
import tools.jackson.databind.node.ObjectNode;

/** What it takes to bring a draft up to a version that somebody else has saved meanwhile. */
final class CatchUp {
    /** Something that both have changed. {@code name} is that of its choice in the form. */
    record Question(String name, List<Change> mine, List<Change> theirs) {}

    private static final String KEEP = "keep:";

    private final Sheet base;
    private final Sheet mine;
    private final Sheet theirs;
    private final Map<Section, List<Change>> theirChanges;

    CatchUp(Sheet base, Sheet mine, Sheet theirs) {
        this.base = base;
        this.mine = mine;
        this.theirs = theirs;
        theirChanges = Difference.between(base, theirs);
    }

    public Map<Section, List<Change>> theirChanges() {
        return theirChanges;
    }

    public List<Question> questions() {
        Map<Section, List<Change>> ownChanges = Difference.between(base, mine);
        return merge(conflict -> false).conflicts().stream()
                .map(conflict ->
                        new Question(KEEP + conflict, about(conflict, ownChanges), about(conflict, theirChanges)))
                .toList();
    }

    /** Refuses unless every question is answered. */
    ObjectNode merged(SentForm answers) {
        Merge merge = merge(conflict -> answers.get(KEEP + conflict).equals("theirs"));
        if (merge.conflicts().stream()
                .anyMatch(conflict -> answers.get(KEEP + conflict).isEmpty())) {
            throw Refusal.conflict("Choose whose change stands, wherever you have both changed the same thing.");
        }
        return merge.tree();
    }

    private Merge merge(Predicate<String> theirsStands) {
        return new Merge(base.tree(), mine.tree(), theirs.tree(), theirsStands);
    }

    private static List<Change> about(String conflict, Map<Section, List<Change>> changes) {
        return changes.values().stream()
                .flatMap(List::stream)
                .filter(change -> change.concerns(conflict))
                .toList();
    }
}
