package org.stridelab.server.designer;

import java.util.List;

/** Something to choose in a list; options with the same heading stand together. */
record Option(String value, String label, String heading) {
    Option(String value, String label) {
        this(value, label, "");
    }

    static List<Option> named(List<String> values) {
        return values.stream().map(value -> new Option(value, value)).toList();
    }
}
