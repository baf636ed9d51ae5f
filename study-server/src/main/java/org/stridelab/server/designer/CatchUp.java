package org.stridelab.server.designer;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.stridelab.server.web.Refusal;
import tools.jackson.databind.node.ObjectNode;

/** What it takes to bring a draft up to a version that somebody else has saved meanwhile. */
record CatchUp(FormSource base, FormSource mine, FormSource theirs) {
    /** Something that both have changed. {@code name} is that of its choice in the form. */
    record Question(String name, List<Change> mine, List<Change> theirs) {}

    private static final String KEEP = "keep:";
    private static final Pattern MADE_NAME = Pattern.compile("(questions|q|level-)\\d*");

    public Map<Section, List<Change>> theirChanges() {
        return Difference.between(base, theirs);
    }

    public List<Question> questions() {
        List<String> conflicts = merge(conflict -> false).conflicts();
        if (conflicts.isEmpty()) {
            return List.of();
        }
        Map<Section, List<Change>> own = Difference.between(base, mine);
        Map<Section, List<Change>> others = theirChanges();
        return conflicts.stream()
                .map(conflict -> new Question(KEEP + conflict, about(conflict, own), about(conflict, others)))
                .toList();
    }

    /** Refuses unless every question is answered. */
    ObjectNode merged(SentForm answers) {
        Merge merge = merge(conflict -> answers.get(KEEP + conflict).equals("theirs"));
        if (merge.conflicts().stream()
                .anyMatch(conflict -> answers.get(KEEP + conflict).isEmpty())) {
            throw Refusal.conflict("Choose whose change stands, wherever you have both changed the same thing.");
        }
        renumber(Place.ofStudy(merge.tree()));
        return merge.tree();
    }

    /** Each of us may have added an entry that the forms gave the same name. Mine gets the next one. */
    private void renumber(Place merged) {
        Set<String> theirPaths = theirs.study().all().map(Place::path).collect(Collectors.toSet());
        for (Place entry : merged.all()
                .filter(place -> place.isEntry() && !theirPaths.contains(place.path()))
                .toList()) {
            Matcher made = MADE_NAME.matcher(entry.name());
            List<String> taken = made.matches()
                    ? entry.parent().entries().stream().map(Place::name).toList()
                    : List.of();
            if (Collections.frequency(taken, entry.name()) > 1) {
                int number = entry.number();
                while (taken.contains(made.group(1) + number)) {
                    number++;
                }
                entry.get(entry.part().nameField().orElseThrow()).set(made.group(1) + number);
            }
        }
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
