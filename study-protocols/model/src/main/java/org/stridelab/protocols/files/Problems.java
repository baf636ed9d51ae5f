package org.stridelab.protocols.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what is wrong with one input, so that its author can mend everything in one go. */
public final class Problems {
    private static final int MAX_LISTED = 200;

    private final String source;
    private final Set<Problem> listed = new LinkedHashSet<>();
    private int found;

    public Problems(String source) {
        this.source = source;
    }

    /** Past 200 problems the input is refused at once: nobody reads more, and looking for them takes time. */
    public void add(int line, String place, String message) {
        found++;
        listed.add(new Problem(line, place, message));
        if (listed.size() == MAX_LISTED) {
            throw toException();
        }
    }

    /** Grows with every problem, also with one that repeats another. */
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
        if (listed.size() == MAX_LISTED) {
            inOrder.add(new Problem(0, "", "the rest was not checked"));
        }
        return new BadInputException(source, inOrder);
    }
}
