package org.stridelab.server.visits;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Sha256;

/** What Prolific puts into a link. All of it identifies a person, so it is kept among the contact details. */
record Recruit(Map<String, String> parameters) {
    static final String ID = "PROLIFIC_PID";
    static final String ID_LABEL = "Prolific id";
    private static final String RETURN = "https://app.prolific.com/submissions/complete?cc=";
    private static final List<Map.Entry<String, String>> LABELS = List.of(
            Map.entry(ID, ID_LABEL),
            Map.entry("STUDY_ID", "Prolific study"),
            Map.entry("SESSION_ID", "Prolific submission"));

    /** Whatever is not an id is left out, such as a placeholder that Prolific has not filled in. */
    static Recruit in(Map<String, String> request) {
        Map<String, String> taken = new LinkedHashMap<>();
        for (Map.Entry<String, String> known : LABELS) {
            String value = request.getOrDefault(known.getKey(), "");
            if (value.matches("[\\w-]{1,64}")) {
                taken.put(known.getKey(), value);
            }
        }
        return new Recruit(taken.containsKey(ID) ? taken : Map.of());
    }

    /** For the address that a researcher gives to Prolific. */
    static String placeholders() {
        return LABELS.stream()
                .map(Map.Entry::getKey)
                .map(name -> name + "={{%" + name + "%}}")
                .collect(Collectors.joining("&", "?", ""));
    }

    static String returnAddress(String completionCode) {
        return RETURN + completionCode;
    }

    /** By which they are known when they come back. Empty if no recruiter has sent them. */
    Optional<String> keyAt(StudyLink link) {
        return Optional.ofNullable(parameters.get(ID))
                .map(id -> Sha256.hex(link.id() + " " + id.toLowerCase(Locale.ROOT)));
    }

    Map<String, String> asContact() {
        Map<String, String> contact = new LinkedHashMap<>();
        LABELS.stream()
                .filter(known -> parameters.containsKey(known.getKey()))
                .forEach(known -> contact.put(known.getValue(), parameters.getOrDefault(known.getKey(), "")));
        return contact;
    }

    /** With its question mark, or empty. */
    String asQuery() {
        return parameters.isEmpty()
                ? ""
                : parameters.entrySet().stream()
                        .map(one -> one.getKey() + "=" + one.getValue())
                        .collect(Collectors.joining("&", "?", ""));
    }
}
