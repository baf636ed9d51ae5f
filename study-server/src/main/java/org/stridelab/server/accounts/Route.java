package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.springframework.web.servlet.HandlerMapping;

/**
 * The route that a request was matched to. Going by this rather than by the address means that no spelling of an
 * address can reach one route under another's rule.
 *
 * @param path with a star for each variable, as in {@code /studies/*}
 * @param id the first variable's value, or empty text
 */
public record Route(String method, String path, String id) {
    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)(?::(?:[^{}]|\\{[^{}]*})*)?}");

    /** With the first variable's name as its id. Every request needs one, and the patterns are the code's own. */
    private static final Map<String, Route> BY_PATTERN = new ConcurrentHashMap<>();

    public static Route of(HttpServletRequest request) {
        String pattern = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        Map<?, ?> variables =
                request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> given
                        ? given
                        : Map.of();
        Route named = BY_PATTERN.computeIfAbsent(
                pattern,
                unused -> new Route(
                        "",
                        VARIABLE.matcher(pattern).replaceAll("*"),
                        VARIABLE.matcher(pattern)
                                .results()
                                .map(variable -> variable.group(1))
                                .findFirst()
                                .orElse("")));
        return new Route(
                request.getMethod().equals("HEAD") ? "GET" : request.getMethod(),
                named.path(),
                Objects.toString(variables.get(named.id()), ""));
    }

    /** Whether the path is this one, or begins with its segments. */
    public boolean isUnder(String start) {
        return path.equals(start) || path.startsWith(start + "/");
    }

    /** The method and the path, as tables of routes spell them. */
    public String name() {
        return method + " " + path;
    }
}
