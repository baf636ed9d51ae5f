package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;

/** A form's headings are whole questions, which may be long and may recur. Each is stored under a name of its own. */
final class RosterHeadings {
    private static final int LONGEST = 200;
    private static final int SHORTENED = 90;

    private RosterHeadings() {}

    /** A name for each heading. Those that had to change are noted in the table. */
    static List<String> of(Table table, List<String> headings) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        for (String heading : headings) {
            int number = names.size() + 1;
            String stem = heading.isEmpty() ? "Column " + number : heading.length() > LONGEST ? cut(heading) : heading;
            String name = stem;
            for (int count = 2; !taken.add(name); count++) {
                String ending = " (" + count + ")";
                name = (stem.length() + ending.length() > LONGEST ? cut(stem) : stem) + ending;
            }
            names.add(name);
            if (!heading.isEmpty() && !name.equals(heading)) {
                changes.add("column " + number + " as " + Wording.quote(name));
            }
        }
        if (!changes.isEmpty()) {
            table.note("Headings that are too long or stand twice are stored under other names: "
                    + String.join(", ", changes) + ".");
        }
        return names;
    }

    private static String cut(String heading) {
        return heading.substring(0, heading.offsetByCodePoints(0, SHORTENED))
                        .replaceAll("\\s+", " ")
                        .strip() + "…";
    }
}
