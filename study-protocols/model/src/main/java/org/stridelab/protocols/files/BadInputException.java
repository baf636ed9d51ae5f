package org.stridelab.protocols.files;

import java.util.List;
import java.util.stream.Collectors;

/** An input was refused as a whole. The message names the input and lists each problem with its place. */
public final class BadInputException extends RuntimeException {
    private final transient List<Problem> problems;

    public BadInputException(String source, List<Problem> problems) {
        super(describe(source, problems));
        this.problems = List.copyOf(problems);
    }

    public BadInputException(String source, String message) {
        this(source, List.of(new Problem(0, "", message)));
    }

    public List<Problem> problems() {
        return problems;
    }

    private static String describe(String source, List<Problem> problems) {
        if (problems.size() == 1) {
            return source + ": " + problems.get(0);
        }
        return source + " has " + problems.size() + " problems:"
                + problems.stream().map(problem -> "\n  " + problem).collect(Collectors.joining());
    }

    /** The bytes of a file, unless they are more than the limit. */
    public static byte[] requireAtMost(String source, byte[] bytes, int maxBytes) {
        if (bytes.length > maxBytes) {
            throw new BadInputException(
                    source, "the file is larger than the limit of " + Decimals.format(maxBytes / 1048576.0) + " MB");
        }
        return bytes;
    }
}
