package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Sha256;

/**
 * A form as a browser sent it back. The draft may have changed since the page was shown, so only what was typed into that
 * page is stored, and only where nothing else has changed it.
 */
final class SentForm {
    private final Map<String, String> sent = new HashMap<>();
    /** What the page showed: the mark of each control's text, by the mark of its name. */
    private final Map<String, String> shown = new HashMap<>();

    private final Map<String, String> clashes = new HashMap<>();
    private final List<String> strays = new ArrayList<>();

    SentForm(Map<String, List<String>> fields) {
        fields.forEach((name, values) ->
                sent.put(name, String.join("\n", values).replace("\r\n", "\n").strip()));
        Stream.of(get("seen").split(" ", -1))
                .map(pair -> pair.split(":", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> shown.put(pair[0], pair[1]));
    }

    /** For the page to send back as "seen". */
    static String marksOf(Group form) {
        return form.allControls()
                .map(control -> mark(control.name()) + ":" + mark(control.text()))
                .collect(Collectors.joining(" "));
    }

    /** Empty if it was not sent. */
    String get(String name) {
        return sent.getOrDefault(name, "");
    }

    /** The controls whose text is not what the page showed. */
    Map<String, String> typed() {
        Map<String, String> typed = new HashMap<>(sent);
        typed.entrySet()
                .removeIf(field -> shown.getOrDefault(mark(field.getKey()), mark(field.getValue()))
                        .equals(mark(field.getValue())));
        return typed;
    }

    void storeIn(Group form) {
        Map<String, String> typed = typed();
        for (Control control : form.allControls().toList()) {
            String text = typed.remove(control.name());
            if (text == null || text.equals(control.text())) {
                continue;
            }
            if (mark(control.text()).equals(shown.get(mark(control.name())))) {
                control.take(text);
            } else {
                clashes.put(control.name(), text);
            }
        }
        typed.values().stream().filter(text -> !text.isEmpty()).forEach(strays::add);
    }

    /** Whether something that was typed could not be stored. */
    boolean isHeldUp() {
        return !clashes.isEmpty() || !strays.isEmpty();
    }

    /** What was typed for something that the draft no longer has. */
    List<String> strays() {
        return List.copyOf(strays);
    }

    /** Puts what was typed back into its controls, to be stored with the next button unless it is taken back. */
    void showClashesIn(Group form) {
        form.allControls()
                .filter(control -> clashes.containsKey(control.name()))
                .forEach(control -> {
                    control.errors()
                            .add("Since you opened this page, this became “" + control.inWords()
                                    + "”. What you typed stands here, and replaces that when you go on.");
                    control.showing(Objects.requireNonNull(clashes.get(control.name())));
                });
    }

    private static String mark(String text) {
        return Sha256.hex(text).substring(0, 10);
    }
}
