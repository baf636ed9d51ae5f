package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One control of a form, tied to a place of the draft. Its public methods are for the template. */
final class Control {
    private enum Kind {
        LINE,
        NUMBER,
        PROSE,
        SELECT,
        CHECKBOX,
        CHECKBOXES
    }

    private final Place place;
    private final String name;
    private final String label;
    private Kind kind;
    private final Function<String, JsonNode> parse;
    private final List<String> errors = new ArrayList<>();
    private String text;
    private List<Option> options = List.of();
    private UnaryOperator<String> calling = UnaryOperator.identity();
    private String unit = "";
    private String help = "";
    private String limits = "";
    private String fallback = "";
    private boolean locked;
    private @Nullable Action removal;
    private Runnable follower = () -> {};

    private Control(Place place, String label, Kind kind, String text, Function<String, JsonNode> parse) {
        this.place = place;
        name = place.path();
        this.label = label;
        this.kind = kind;
        this.text = text;
        this.parse = parse;
    }

    static Control line(Place place, String label) {
        return line(place, label, place.text(), Typed::words);
    }

    static Control line(Place place, String label, String text, Function<String, JsonNode> parse) {
        // A one-line control would drop a line break that the file has.
        return new Control(place, label, text.contains("\n") ? Kind.PROSE : Kind.LINE, text, parse);
    }

    static Control prose(Place place, String label, String text, Function<String, JsonNode> parse) {
        return new Control(place, label, Kind.PROSE, text, parse);
    }

    static Control number(Place place, String label, String unit) {
        Control control = new Control(place, label, Kind.NUMBER, place.text(), Typed::number);
        control.unit = unit;
        return control;
    }

    static Control select(Place place, String label, List<Option> options, Function<String, JsonNode> parse) {
        return new Control(place, label, Kind.SELECT, place.text(), parse).offering(options);
    }

    static Control checkbox(Place place, String label) {
        return new Control(place, label, Kind.CHECKBOX, place.text().equals("true") ? "true" : "", Typed::flag)
                .orElse("no");
    }

    static Control checkboxes(Place place, String label, List<Option> options) {
        return new Control(
                        place,
                        label,
                        Kind.CHECKBOXES,
                        Typed.joined(place.value(), "\n"),
                        typed -> Typed.list(typed.lines()))
                .offering(options);
    }

    Control showing(String shown) {
        text = shown;
        return this;
    }

    Control offering(List<Option> offered) {
        options = offered;
        if (kind == Kind.CHECKBOXES) {
            // A browser sends the ticked boxes as they stand on the page.
            text = options().stream().map(Option::value).filter(this::has).collect(Collectors.joining("\n"));
        }
        return this;
    }

    /** Makes a line of text a list to choose from. */
    Control choosingFrom(List<Option> offered) {
        kind = Kind.SELECT;
        return offering(offered);
    }

    /** It changes only a list to choose from. */
    void alsoOffering(List<Option> more) {
        options = Stream.concat(options.stream(), more.stream()).toList();
    }

    /** The words for a value that the draft has, and the list does not offer. */
    Control calling(UnaryOperator<String> words) {
        calling = words;
        return this;
    }

    /** Words a list's blank entry. */
    Control blankMeans(String words) {
        List<Option> offered = new ArrayList<>(List.of(new Option("", words)));
        options.stream().filter(option -> !option.value().isEmpty()).forEach(offered::add);
        return offering(offered).orElse(words);
    }

    Control help(String sentence) {
        help = sentence;
        return this;
    }

    Control limits(String words) {
        limits = words;
        return this;
    }

    /** What holds while the field is blank. */
    Control orElse(String value) {
        fallback = value;
        return this;
    }

    Control lock() {
        locked = true;
        return this;
    }

    Control removableBy(Action action) {
        removal = action;
        return this;
    }

    /** What a change of this control changes with it. */
    Control followedBy(Runnable change) {
        follower = change;
        return this;
    }

    /** Stores what was typed, unless it is what was shown: so a value that no control can spell stays as it is. */
    void take(String typed) {
        if (locked || typed.equals(text)) {
            return;
        }
        if (typed.isEmpty()) {
            place.blank();
        } else {
            place.set(parse.apply(typed));
        }
        follower.run();
    }

    Place place() {
        return place;
    }

    /** The value in words and without its unit; empty where there is none. */
    String inWords() {
        return text.isEmpty() ? fallback() : wordsFor(text);
    }

    public String name() {
        return name;
    }

    public String key() {
        return place.field().key();
    }

    public String label() {
        return label;
    }

    public String kind() {
        return kind.name().toLowerCase(Locale.ROOT);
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
        Set<String> offered = options.stream().map(Option::value).collect(Collectors.toSet());
        Stream<Option> others = (kind == Kind.SELECT ? Stream.of(text) : text.lines())
                .filter(value -> !offered.contains(value))
                .map(value -> new Option(value, value.isEmpty() ? "Choose…" : calling.apply(value)));
        return Stream.concat(others, options.stream()).toList();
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
        return wordsFor(fallback);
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

    private String wordsFor(String value) {
        return switch (kind) {
            case CHECKBOX -> value.equals("true") ? "yes" : value;
            case SELECT, CHECKBOXES ->
                value.lines()
                        .map(one -> options.stream()
                                .filter(option -> option.value().equals(one))
                                .map(Option::label)
                                .findFirst()
                                .orElseGet(() -> calling.apply(one)))
                        .collect(Collectors.joining(", "));
            case LINE, NUMBER, PROSE -> value;
        };
    }
}
