package org.stridelab.launcher;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.analysis.longtable.Request;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;
import picocli.CommandLine.Option;

/** The options of commands that read some rows of somebody's table. */
final class RowOptions {
    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            description = "Uses only such rows. Repeat it for other columns, or for more values of one.")
    private List<String> where = new ArrayList<>();

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "point or comma, for a file whose numbers leave it open, as 1,234 does.")
    private Optional<String> decimal = Optional.empty();

    Request request(String participant, String value, List<String> between, List<String> within, List<String> levels) {
        return new Request(
                participant,
                value,
                names(between),
                names(within),
                conditions(),
                decimal.map(RowOptions::mark),
                names(levels));
    }

    /** A script that passes {@code --between ""} means none. */
    private static List<String> names(List<String> typed) {
        return typed.stream()
                .map(TypedText::trim)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private Map<String, List<String>> conditions() {
        Map<String, List<String>> conditions = new LinkedHashMap<>();
        for (String condition : where) {
            int equals = condition.indexOf('=');
            if (equals < 1) {
                throw new BadInputException("--where", Wording.quote(condition) + " is not of the form COLUMN=VALUE");
            }
            conditions
                    .computeIfAbsent(TypedText.trim(condition.substring(0, equals)), column -> new ArrayList<>())
                    .add(TypedText.trim(condition.substring(equals + 1)));
        }
        return conditions;
    }

    private static char mark(String typed) {
        return switch (typed) {
            case "point", "." -> '.';
            case "comma", "," -> ',';
            default -> throw new BadInputException("--decimal", "must be point or comma, not " + Wording.quote(typed));
        };
    }
}
