package org.stridelab.protocols.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Labelled;

/**
 * A trial's place in a trial list, whose trials are steps in a row.
 *
 * @param place from 1
 * @param trials how many the list has at most
 * @param startEvery a Start button comes before the first trial and then every so many; 0 for never again
 * @param row the number of its row in the list as it is written, from 1
 * @param variables that row's values, as the tables have them
 * @param turn its place among the trials of its staircase, from 1; else 0
 */
public record Listed(
        int place,
        int trials,
        Order order,
        int startEvery,
        int row,
        Map<String, String> variables,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Staircase staircase,
        int turn) {

    public enum Order implements Labelled {
        SHUFFLED,
        SHUFFLED_EACH_REPEAT,
        FIXED
    }

    public Listed {
        variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
    }
}
