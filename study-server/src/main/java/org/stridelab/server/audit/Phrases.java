package org.stridelab.server.audit;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.server.accounts.Route;

/**
 * What each route does, in plain words. Only the values that a phrase names reach the log, which is how passwords,
 * links, answers and contact details stay out of it.
 */
final class Phrases {
    /** {@code {0}} is the path's first variable, {@code {role}} a field, and {@code {cohort|real}} has a default. */
    private static final Pattern BLANK = Pattern.compile("\\{(\\w+)(?:\\|([^}]*))?}");

    private static final String UNLOGGED = "-";

    private static final String IF_NOTED = "? ";

    private static final Map<String, String> BY_ROUTE = new String(
                    Bundled.bytes(Phrases.class, "/audit-phrases.txt"), StandardCharsets.UTF_8)
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(line -> line.split(" += ", 2))
            .collect(Collectors.toUnmodifiableMap(parts -> parts[0], parts -> parts[1]));

    private Phrases() {}

    /** {@code noted} is whether the request has said what it is about. */
    static boolean isUnlogged(Route route, boolean noted) {
        String phrase = BY_ROUTE.getOrDefault(route.name(), "");
        return route.path().endsWith("/preview") || phrase.equals(UNLOGGED) || (phrase.startsWith(IF_NOTED) && !noted);
    }

    static boolean has(Route route) {
        return BY_ROUTE.containsKey(route.name());
    }

    /** A route with no phrase is named by its path without the variables, since one of them may be a secret. */
    static String of(Route route, Fields fields) {
        String phrase = BY_ROUTE.get(route.name());
        if (phrase == null) {
            return (route.method().equals("GET") ? "Downloaded " : "Made a change at ") + route.path();
        }
        return BLANK.matcher(phrase.replace(IF_NOTED, "")).replaceAll(blank -> {
            String name = blank.group(1);
            return Matcher.quoteReplacement(
                    name.matches("\\d")
                            ? route.values().get(Integer.parseInt(name))
                            : fields.get(name)
                                    .map(value -> value.toLowerCase(Locale.ROOT))
                                    .orElse(Objects.requireNonNullElse(blank.group(2), "")));
        });
    }
}
