package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.BadInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/**
 * What somebody has changed in a form that showed stored values. The form sends back what it showed (the fragment {@code
 * layout :: shown}), so a value that it only displayed cannot wipe a newer one. Values go by their labels, and one that is
 * missing is empty.
 *
 * @param shown null from a script, which means all that it sends
 */
public record Edit(
        String field, Map<String, String> typed, @Nullable Map<String, String> shown) {
    /** Both this form and somebody else have changed a value. */
    public record Clash(String label, String theirs, String yours) {}

    /** Rolls the transaction back, and has the user asked. Either answer sends the form again, with another {@code shown}. */
    public static final class Conflict extends RuntimeException {
        private final transient Edit edit;
        private final transient List<Clash> clashes;

        private Conflict(Edit edit, List<Clash> clashes) {
            super("Somebody else has changed the same value");
            this.edit = edit;
            this.clashes = clashes;
        }

        public List<Clash> clashes() {
            return clashes;
        }

        public String field() {
            return edit.field;
        }

        /** As if the form had shown their values. */
        public String shownToOverrule() {
            return shownWith(Clash::theirs);
        }

        /** As if the form had left those values alone. */
        public String shownToYield() {
            return shownWith(Clash::yours);
        }

        private String shownWith(Function<Clash, String> value) {
            Map<String, String> shown = new LinkedHashMap<>(Objects.requireNonNull(edit.shown));
            clashes.forEach(clash -> shown.put(clash.label(), value.apply(clash)));
            return JsonMapper.shared().writeValueAsString(shown);
        }
    }

    /** Writes into a form the stored values that it shows. */
    @Component("shown")
    public record Shown(HttpServletRequest request) {
        public String field(String form) {
            return PREFIX + form;
        }

        /** A refused form comes back as it was typed, so it still stands on the values that it first showed. */
        public String value(String form, Map<String, ?> stored) {
            String earlier = request.getMethod().equals("POST") ? request.getParameter(field(form)) : null;
            return earlier != null ? earlier : JsonMapper.shared().writeValueAsString(stored);
        }
    }

    static final String PREFIX = "_shown.";

    static Edit of(String form, Map<String, String> typed, @Nullable String shown) {
        String field = PREFIX + form;
        try {
            return new Edit(
                    field,
                    typed,
                    shown == null
                            ? null
                            : JsonMapper.shared()
                                    .readValue(shown, new TypeReference<LinkedHashMap<String, String>>() {}));
        } catch (JacksonException e) {
            throw new BadInputException("The form", "it is damaged; reload its page");
        }
    }

    /** The values that differ from what the form showed. */
    public Map<String, String> changes() {
        return shown == null ? typed : changesTo(shown);
    }

    /** The stored values with this form's changes. Read them under a lock, and store the result before it ends. */
    public Map<String, String> onto(Map<String, String> stored) {
        Map<String, String> base = shown == null ? stored : shown;
        Map<String, String> merged = new LinkedHashMap<>(stored);
        List<Clash> clashes = new ArrayList<>();
        changesTo(base).forEach((label, yours) -> {
            String theirs = tidy(stored.get(label));
            if (!theirs.equals(tidy(base.get(label))) && !theirs.equals(yours)) {
                clashes.add(new Clash(label, theirs, yours));
            }
            merged.put(label, yours);
        });
        if (!clashes.isEmpty()) {
            throw new Conflict(this, clashes);
        }
        return merged;
    }

    /** The same for a form with one value. */
    public String onto(String stored) {
        String label = typed.keySet().iterator().next();
        return Objects.requireNonNull(onto(Map.of(label, stored)).get(label));
    }

    private Map<String, String> changesTo(Map<String, String> base) {
        Map<String, String> changes = new LinkedHashMap<>();
        Stream.concat(typed.keySet().stream(), base.keySet().stream())
                .filter(label -> !tidy(typed.get(label)).equals(tidy(base.get(label))))
                .forEach(label -> changes.put(label, tidy(typed.get(label))));
        return changes;
    }

    /** A browser sends every line break as CR LF. */
    private static String tidy(@Nullable String value) {
        return value == null ? "" : value.replaceAll("\r\n?", "\n").strip();
    }
}
