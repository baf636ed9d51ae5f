package org.stridelab.protocols.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what is wrong with one input, so that its author can mend everything in one go. */
public final class Problems {
    private static final int MOST_LISTED = 200;

    private final String source;
    private final Set<Problem> listed = new LinkedHashSet<>();
    private int found;

    public Problems(String source) {
        this.source = source;
    }

    public void add(int line, String place, String message) {
        if (listed.size() == MOST_LISTED || listed.add(new Problem(line, place, message))) {
            found++;
        }
    }

    public int count() {
        return found;
    }

    public void throwIfAny() {
        if (found > 0) {
            throw toException();
        }
    }

    public BadInputException toException() {
        List<Problem> inOrder = new ArrayList<>(listed);
        inOrder.sort(Comparator.comparingInt(Problem::line));
        if (found > listed.size()) {
            inOrder.add(new Problem(0, "", "and " + (found - listed.size()) + " more"));
        }
        return new BadInputException(source, inOrder);
    }
}
