package org.stridelab.analysis.archives;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.analysis.export.TableColumns;

/** Puts a study's columns after those that a format prescribes. */
final class Headers {
    private Headers() {}

    /** One of {@code more} whose name is taken gets the subject before it. */
    static List<String> join(List<String> first, String subject, List<String> more) {
        List<String> header = new ArrayList<>(first);
        for (String wanted : more) {
            header.add(TableColumns.freeName(
                    wanted, subject, name -> header.contains(name) || (!name.equals(wanted) && more.contains(name))));
        }
        return header;
    }
}
