package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One control of a form, tied to a place of the draft. Its public methods are for the template. */
final class Field {
    enum Control {
        LINE,
        NUMBER,
        PROSE,
        SELECT,
        CHECKBOX,
        CHECKBOXES
    }

    private final Place place;
    private final String label;
    private final Control control;
    private final Function<String, JsonNode> parse;
    private final List<String> errors = new ArrayList<>();
    private String text;
    private List<Option> options = List.of();
    private String unit = "";
    private String help = "";
    private String limits = "";
    private String fallback = "";
    private boolean structural;
    private boolean locked;
    private @Nullable Action removal;
    private Supplier<Stream<Place>> mentions = Stream::empty;

    private Field(Place place, String label, Control control, Function<String, JsonNode> parse) {
        this.place = place;
        this.label = label;
        this.control = control;
        this.parse = parse;
        text = place.text();
    }

    static Field line(Place place, String label) {
        return line(place, label, place.text(), Typed::words);
    }

    static Field line(Place place, String label, String text, Function<String, JsonNode> parse) {
        // A one-line control would drop a line break that the file has.
        return new Field(place, label, text.contains("\n") ? Control.PROSE : Control.LINE, parse).showing(text);
    }

    static Field prose(Place place, String label) {
        return new Field(place, label, Control.PROSE, Typed::words);
    }

    static Field prose(Place place, String label, String text, Function<String, JsonNode> parse) {
        return new Field(place, label, Control.PROSE, parse).showing(text);
    }

    static Field lines(Place place, String label) {
        return prose(place, label, Typed.lines(place.value()), typed -> Typed.list(typed.lines()));
    }

    static Field number(Place place, String label, String unit) {
        Field field = new Field(place, label, Control.NUMBER, Typed::number);
        field.unit = unit;
        return field;
    }

    static Field select(Place place, String label, List<Option> options) {
        return select(place, label, options, Typed::words);
    }

    static Field select(Place place, String label, List<Option> options, Function<String, JsonNode> parse) {
        Field field = new Field(place, label, Control.SELECT, parse);
        field.options = options;
        return field;
    }

    /** A list without a blank entry, which shows the default as chosen while the file says nothing. */
    static Field select(Place place, String label, List<Option> options, String byDefault) {
        return select(place, label, options).showing(place.isPresent() ? place.text() : byDefault);
    }

    static Field checkbox(Place place, String label) {
        return new Field(place, label, Control.CHECKBOX, Typed::flag)
                .showing(place.text().equals("true") ? "true" : "")
                .orElse("no");
    }

    static Field checkboxes(Place place, String label, List<String> values) {
        List<String> chosen = place.items().stream().map(Place::text).toList();
        List<String> all = Stream.concat(values.stream(), chosen.stream())
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
        Field field = new Field(place, label, Control.CHECKBOXES, typed -> Typed.list(typed.lines()));
        field.options = Option.named(all);
        return field.showing(all.stream().filter(chosen::contains).collect(Collectors.joining("\n")));
    }

    Field showing(String shown) {
        text = shown;
        return this;
    }

    Field help(String sentence) {
        help = sentence;
        return this;
    }

    Field limits(String words) {
        limits = words;
        return this;
    }

    /** What holds while the field is blank. */
    Field orElse(String value) {
        fallback = value;
        return this;
    }

    /** Marks it as part of what is fixed once a real participant has an order. */
    Field structural() {
        structural = true;
        return this;
    }

    Field lock() {
        locked = true;
        return this;
    }

    Field removableBy(Action action) {
        removal = action;
        return this;
    }

    /** The places that refer to things by this name, and follow when it changes. */
    Field mentionedIn(Supplier<Stream<Place>> places) {
        mentions = places;
        return this;
    }

    /** Stores what was sent, unless it is what was shown: so a value that no control can spell stays as it is. */
    boolean take(List<String> sent) {
        String typed = textOf(sent);
        if (locked || typed.equals(text)) {
            return false;
        }
        if (typed.isEmpty()) {
            place.blank();
        } else {
            place.set(parse.apply(typed));
        }
        return true;
    }

    static String textOf(List<String> sent) {
        return String.join("\n", sent).replace("\r\n", "\n").strip();
    }

    /** Those that still have the name that this field showed. */
    List<Place> mentions() {
        return mentions.get()
                .filter(other -> place.isPresent() && other.text().equals(text))
                .toList();
    }

    Place place() {
        return place;
    }

    boolean isStructural() {
        return structural;
    }

    /** The value in words and without its unit; empty where there is none. */
    String inWords() {
        return text.isEmpty() ? fallback() : labelOf(text);
    }

    public String name() {
        return place.path();
    }

    public String key() {
        return place.key();
    }

    public String label() {
        return label;
    }

    public String control() {
        return control.name().toLowerCase(Locale.ROOT);
    }

    public String text() {
        return text;
    }

    public boolean has(String value) {
        return text.lines().anyMatch(value::equals);
    }

    public int rows() {
        return (int) Math.min(
                14, Math.max(2, (text.isEmpty() ? fallback : text).lines().count() + text.length() / 110));
    }

    /** A list always offers what the draft has, or merely saving the form would change it. */
    public List<Option> options() {
        if (control != Control.SELECT
                || options.stream().anyMatch(option -> option.value().equals(text))) {
            return options;
        }
        return Stream.concat(Stream.of(new Option(text, text.isEmpty() ? "Choose…" : text)), options.stream())
                .toList();
    }

    public String unit() {
        return unit;
    }

    public String help() {
        return help;
    }

    public String limits() {
        return limits;
    }

    public String fallback() {
        return labelOf(fallback);
    }

    public boolean locked() {
        return locked;
    }

    public @Nullable Action removal() {
        return removal;
    }

    public List<String> errors() {
        return errors;
    }

    private String labelOf(String value) {
        if (control == Control.CHECKBOX && value.equals("true")) {
            return "yes";
        }
        return options.stream()
                .filter(option -> !value.isEmpty() && option.value().equals(value))
                .map(Option::label)
                .findFirst()
                .orElse(control == Control.CHECKBOXES ? value.replace("\n", ", ") : value);
    }
}
