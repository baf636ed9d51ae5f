package org.stridelab.analysis.export;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Names that SPSS and R take as they are: a letter and then letters, digits, _ and dots, within 64 bytes, and distinct in any case. */
final class VariableNames {
    private static final int MAX_BYTES = 64;
    /** The words of R, and then those of SPSS. */
    private static final Pattern RESERVED = Pattern.compile(
            "if|else|repeat|while|function|for|in|next|break|true|false|null|inf|nan|na|na_(integer|real|character|complex)_"
                    + "|all|and|by|eq|ge|gt|le|lt|ne|not|or|to|with",
            Pattern.CASE_INSENSITIVE);

    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    String next(String variable, List<String> parts) {
        StringBuilder wanted = new StringBuilder(variable.replaceAll("[^\\p{L}\\p{Nd}_]+", "_"));
        parts.forEach(part -> wanted.append('.').append(part.replaceAll("[^\\p{L}\\p{Nd}]+", "_")));
        if (!Character.isLetter(wanted.codePointAt(0))
                || RESERVED.matcher(wanted).matches()) {
            // As R itself does to a name that starts with a digit.
            wanted.insert(0, 'X');
        }
        String name = fitted(wanted.toString(), "");
        for (int number = 2; !taken.add(name); number++) {
            name = fitted(wanted.toString(), "_" + number);
        }
        return name;
    }

    private static String fitted(String wanted, String suffix) {
        String start = wanted;
        while ((start + suffix).getBytes(StandardCharsets.UTF_8).length > MAX_BYTES || start.endsWith(".")) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return start + suffix;
    }
}
