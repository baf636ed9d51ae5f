package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.settings.Catalogue;

/** Study files for tests; single quotes stand for double ones. */
final class Studies {
    private Studies() {}

    static Study read(String members) {
        String json = "{'format': 1, 'id': 's', " + members + "}";
        return StudyFile.read("s.json", json.replace('\'', '"').getBytes(StandardCharsets.UTF_8), Catalogue.builtIn());
    }

    static List<String> problems(String members) {
        return catchThrowableOfType(BadInputException.class, () -> read(members)).problems().stream()
                .map(Problem::toString)
                .toList();
    }

    static String factor(String name, String assignment, int levels, boolean blocked) {
        return "{'name': '" + name + "', 'assignment': '" + assignment + "', 'blocked': " + blocked + ", 'levels': ["
                + IntStream.range(0, levels)
                        .mapToObj(i -> "{'name': '" + name + i + "'}")
                        .collect(Collectors.joining(","))
                + "]}";
    }

    static Study design(String order, long seed, String... factors) {
        return read("'seed': " + seed + ", 'order': '" + order + "', 'factors': [" + String.join(",", factors) + "]");
    }
}
