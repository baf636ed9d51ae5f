package org.stridelab.protocols.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Seeded damage. Bytes are handled as Latin-1 text, so that one set of edits serves text and binary formats. */
final class Mutations {
    private static final Pattern VALUE =
            Pattern.compile("\"[^\"]*+\"(?!\\s*:)|(?<=[>'])[\\w.]++(?=[<'])|-?\\d[\\d.]*+|true|false");

    private static final List<String> ODD = List.of(
            "0",
            "-1",
            "1",
            "2",
            "0.5",
            "64",
            "100",
            "5000",
            "1e-320",
            "1e308",
            "1e999",
            "2147483647",
            "2147483648",
            "-9223372036854775808",
            "9".repeat(90),
            "null",
            "true",
            "[]",
            "{}",
            "[null]",
            "{\"a\":null}",
            "\"\"",
            "\" \"",
            "\"\\ud800\"",
            "\"\\u0000\"",
            "\"+999999999-12-31T23:59:59Z\"",
            "\"" + "x".repeat(5000) + "\"",
            "NaN",
            "[".repeat(2000),
            "\"",
            ",",
            ";",
            "\n",
            "\0",
            "```",
            "XFD1048577",
            "\177\377\377\377",
            "\377\377\377\377");

    private Mutations() {}

    /** One to three edits, or now and then nothing but random bytes. */
    static byte[] of(byte[] valid, Random random) {
        if (random.nextInt(25) == 0) {
            byte[] noise = new byte[random.nextInt(400)];
            random.nextBytes(noise);
            return noise;
        }
        StringBuilder text = new StringBuilder(new String(valid, StandardCharsets.ISO_8859_1));
        for (int edits = random.nextBoolean() ? 1 : 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
            edit(text, random);
        }
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void edit(StringBuilder text, Random random) {
        // Headers are short, and decide the most.
        int at = random.nextInt(random.nextInt(4) == 0 ? Math.min(16, text.length()) : text.length());
        int end = Math.min(text.length(), at + 1 + random.nextInt(60));
        switch (random.nextInt(12)) {
            case 0 -> text.setCharAt(at, (char) (text.charAt(at) ^ (1 << random.nextInt(8))));
            case 1 -> text.setCharAt(at, (char) random.nextInt(256));
            case 2 -> text.delete(at, end);
            case 3 -> text.insert(at, text.substring(at, end).repeat(1 + random.nextInt(30)));
            case 4 -> text.setLength(at);
            case 5 -> text.replace(at, at + random.nextInt(5), pick(ODD, random));
            default -> replaceValue(text, random);
        }
    }

    /** Leaves the syntax whole, so that the damage reaches the checks behind the parser. */
    private static void replaceValue(StringBuilder text, Random random) {
        List<MatchResult> values = VALUE.matcher(text.toString()).results().toList();
        if (!values.isEmpty()) {
            MatchResult value = pick(values, random);
            String other = random.nextInt(3) == 0 ? pick(values, random).group() : pick(ODD, random);
            if (value.group().matches("-?\\d{1,6}(\\.\\d+)?") && random.nextBoolean()) {
                other = Long.toString(Math.round(Double.parseDouble(value.group()) * Math.exp(random.nextGaussian())));
            }
            text.replace(value.start(), value.end(), other);
        }
    }
}
