package org.stridelab.protocols.files;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON file that somebody wrote. A getter that finds something unfit notes the problem and returns a
 * harmless stand-in, so one pass finds every problem; nothing read may be used before {@link Problems#throwIfAny}.
 */
public final class JsonField {
    /** The pattern of a variable's name. In braces, it stands for that variable's value. */
    public static final String VARIABLE = "[a-z][a-z0-9_]*";

    private static final Pattern REFERENCE = Pattern.compile("\\{(" + VARIABLE + ")\\}");

    /** A variable's value, and the key of the field that took it. */
    private record Source(JsonField cell, String key) {}

    private record Members(Map<String, JsonField> byName) {}

    private record Items(List<JsonField> inOrder) {}

    private @Nullable Object value;
    private final JsonPath path;
    private final int line;
    private final Problems problems;
    private @Nullable Source source;

    private JsonField(@Nullable Object value, JsonPath path, int line, Problems problems) {
        this.value = value;
        this.path = path;
        this.line = line;
        this.problems = problems;
    }

    /** The outermost object of what Stridelab itself stored or sent. */
    public static JsonField parse(String source, byte[] utf8, int mostBytes) {
        return parse(source, Utf8.text(source, utf8, mostBytes));
    }

    /** The outermost object. Text that is no JSON object is refused at once. */
    public static JsonField parse(String source, String text) {
        Problems problems = new Problems(source);
        if (text.isBlank()) {
            throw new BadInputException(source, "the file is empty");
        }
        JsonField root = of(Json.PLATFORM.parse(text, problems), JsonPath.ROOT, problems);
        if (!root.isObject()) {
            root.reject("the file must hold one JSON object, in { }");
            throw problems.toException();
        }
        return root;
    }

    /** The same place with nothing in it, whose problems nobody hears of. */
    public JsonField unheard() {
        return new JsonField(null, path, line, new Problems(""));
    }

    /** A copy in which each {@code {name}} has that variable's value, but in the members that are left out. Other names are problems. */
    public JsonField filledIn(Map<String, JsonField> variables, Collection<String> leftOut) {
        Map<String, JsonField> filled = new LinkedHashMap<>(members());
        filled.replaceAll((key, member) -> leftOut.contains(key) ? member : member.filledIn(variables, key));
        // What stays the same stays one object, so that it need be read only once.
        return filled.equals(members()) ? this : new JsonField(new Members(filled), path, line, problems);
    }

    private JsonField filledIn(Map<String, JsonField> variables, String key) {
        if (value instanceof Items items) {
            List<JsonField> filled = items.inOrder().stream()
                    .map(item -> item.filledIn(variables, key))
                    .toList();
            return filled.equals(items.inOrder()) ? this : new JsonField(new Items(filled), path, line, problems);
        }
        if (!(value instanceof String text && text.contains("{"))) {
            return isObject() ? filledIn(variables, List.of()) : this;
        }
        StringBuilder filled = new StringBuilder();
        int from = 0;
        for (Matcher reference = REFERENCE.matcher(text); reference.find(); from = reference.end()) {
            JsonField cell = variables.get(reference.group(1));
            if (cell == null) {
                reject(reference.group() + " is no variable of this step; "
                        + Wording.didYouMean(reference.group(1), variables.keySet()));
                return new JsonField(value, path, line, new Problems(""));
            }
            if (reference.group().equals(text.strip())) {
                JsonField whole = new JsonField(cell.value, path, line, problems);
                whole.source = new Source(cell, key);
                return whole;
            }
            filled.append(text.substring(from, reference.start())).append(cell.asWritten());
        }
        return new JsonField(filled + text.substring(from), path, line, problems);
    }

    /** A number, a flag or text, as the tables have it. */
    public String asWritten() {
        return value instanceof Number number
                ? Decimals.format(number.doubleValue())
                : String.valueOf(value).strip();
    }

    /** Of a field that a variable has filled. Whoever writes a table does not think of which of its numbers are names. */
    public Optional<String> variableAsText() {
        return source == null ? Optional.empty() : Optional.of(asWritten());
    }

    public Problems problems() {
        return problems;
    }

    public String path() {
        return path.toString();
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean isObject() {
        return value instanceof Members;
    }

    public boolean isList() {
        return value instanceof Items;
    }

    public void reject(String message) {
        problems.add(line, path(), message);
    }

    public JsonField get(String name) {
        JsonField member = value instanceof Members members ? members.byName().get(name) : null;
        return member != null ? member : new JsonField(null, path.member(name), line, problems);
    }

    /** Whether this is an object; any key but the given ones is a problem. */
    public boolean expectObject(String... keys) {
        if (!isObject()) {
            rejectKind("an object, in { }");
            return false;
        }
        List<String> known = List.of(keys);
        members().forEach((name, member) -> {
            // Editors add "$schema" by themselves.
            if (!known.contains(name) && !name.equals("$schema")) {
                String listed = "the keys here are " + String.join(", ", known);
                member.reject("is not a known key; " + Wording.didYouMean(name, known, listed));
            }
        });
        return true;
    }

    /** An object's members in the file's order; none where the field is left out. */
    public Map<String, JsonField> members() {
        if (value instanceof Members members) {
            return Collections.unmodifiableMap(members.byName());
        }
        if (isPresent()) {
            rejectKind("an object, in { }");
        }
        return Map.of();
    }

    /** A list's items; the field may be left out where {@code least} is 0. */
    public List<JsonField> items(int least, int most) {
        if (!(value instanceof Items items)) {
            if (isPresent() || least > 0) {
                rejectKind("a list, in [ ]");
            }
            return List.of();
        }
        int size = items.inOrder().size();
        if (size > most) {
            reject("has " + size + " entries; the limit is " + most);
            return List.of();
        }
        if (size < least) {
            reject("needs at least " + least + (least == 1 ? " entry" : " entries") + ", but has " + size);
        }
        return items.inOrder();
    }

    /** Text that is not blank, without the spaces around it; the stand-in is empty. */
    public String text(int mostCharacters) {
        if (!((source == null ? value : asWritten()) instanceof String given)) {
            rejectKind("text, in quotes");
            return "";
        }
        String text = given.strip();
        if (text.isEmpty()) {
            reject("must not be empty");
        } else if (text.length() > mostCharacters) {
            reject("has " + text.length() + " characters; the limit is " + mostCharacters);
        } else if (text.codePoints().anyMatch(JsonField::isUnprintable)) {
            reject("must not hold control characters");
        } else {
            return text;
        }
        return "";
    }

    /** The same, which must also match a pattern. {@code rule} is that pattern in words. */
    public String text(int mostCharacters, String pattern, String rule) {
        String text = text(mostCharacters);
        if (!text.isEmpty() && !text.matches(pattern)) {
            reject(rule);
        }
        return text;
    }

    public String textOr(String fallback, int mostCharacters) {
        return !isPresent() || (value instanceof String text && text.isBlank()) ? fallback : text(mostCharacters);
    }

    /**
     * The choice that this is, also in another letter case if only one fits. From then on this field holds the choice's
     * own spelling, so that a world's hash does not depend on it.
     */
    public Optional<String> among(List<String> choices) {
        String typed = value instanceof String text ? text.strip() : "";
        if (choices.contains(typed)) {
            return Optional.of(typed);
        }
        List<String> alike = choices.stream().filter(typed::equalsIgnoreCase).toList();
        if (alike.size() != 1) {
            return Optional.empty();
        }
        value = alike.get(0);
        return Optional.of(alike.get(0));
    }

    /** One of the choices; the stand-in is empty. */
    public String choice(List<String> choices) {
        return among(choices).orElseGet(() -> {
            rejectKind(choices.size() == 1 ? Wording.quote(choices.get(0)) : "one of " + String.join(", ", choices));
            return "";
        });
    }

    /** Text that must be exactly one of the known names. {@code what} they are can follow "is not". */
    public String known(Collection<String> names, String what, int mostCharacters) {
        String name = text(mostCharacters);
        if (!name.isEmpty() && !names.contains(name)) {
            reject(Wording.quote(name) + " is not " + what + "; " + Wording.didYouMean(name, names));
        }
        return name;
    }

    /** The constant that this is the label of. */
    public <E extends Labelled> Optional<E> constant(List<E> allowed) {
        String label = choice(allowed.stream().map(Labelled::label).toList());
        return allowed.stream().filter(one -> one.label().equals(label)).findFirst();
    }

    /** A list of texts. */
    public List<String> texts(int least, int most, int mostCharacters) {
        return items(least, most).stream()
                .map(item -> item.text(mostCharacters))
                .toList();
    }

    /** A number in the range; the stand-in is NaN, which fails every further comparison quietly. */
    public double number(double least, double most) {
        if (value instanceof Number number && number.doubleValue() >= least && number.doubleValue() <= most) {
            return number.doubleValue();
        }
        rejectKind("a number from " + Decimals.format(least) + " to " + Decimals.format(most));
        return Double.NaN;
    }

    public double numberOr(double fallback, double least, double most) {
        return isPresent() ? number(least, most) : fallback;
    }

    public long integer(long least, long most) {
        if (value instanceof Number number) {
            long whole = number.longValue();
            if ((double) whole == number.doubleValue() && whole >= least && whole <= most) {
                return whole;
            }
        }
        rejectKind(least == most ? Long.toString(least) : "a whole number from " + least + " to " + most);
        return least;
    }

    public long integerOr(long fallback, long least, long most) {
        return isPresent() ? integer(least, most) : fallback;
    }

    public boolean flagOr(boolean fallback) {
        if (value instanceof Boolean flag) {
            return flag;
        }
        if (isPresent()) {
            rejectKind("true or false");
        }
        return fallback;
    }

    /** Text, a number or a flag as it is; empty for anything else. */
    public Optional<Object> scalar() {
        return isObject() || isList() ? Optional.empty() : Optional.ofNullable(value);
    }

    /** The same content on one line, whatever the file's layout, comments and encoding. */
    public String toJson() {
        return new String(Json.PLATFORM.write(Objects.requireNonNull(plain())), StandardCharsets.UTF_8);
    }

    /** Says what the field must be, and what it is instead. */
    public void rejectKind(String wanted) {
        if (source != null) {
            source.cell().rejectKind(wanted + " to serve as " + source.key());
        } else if (value == null) {
            reject("is missing; it must be " + wanted);
        } else if (value instanceof String text) {
            boolean quotedByMistake = text.matches("-?[0-9.,]+|true|false");
            reject("must be " + wanted + ", not " + (quotedByMistake ? "the text " : "") + Wording.quote(text));
        } else if (isList() || isObject()) {
            reject("must be " + wanted + ", not " + (isList() ? "a list" : "an object"));
        } else {
            reject("must be " + wanted + ", not " + value);
        }
    }

    private static JsonField of(Json.Node node, JsonPath path, Problems problems) {
        Object value = node.value();
        if (value instanceof Json.Member[] members) {
            Map<String, JsonField> byName = new LinkedHashMap<>();
            for (Json.Member member : members) {
                JsonField field = of(member.node(), path.member(member.name()), problems);
                JsonField earlier = byName.put(member.name(), field);
                if (earlier != null) {
                    field.reject("is given twice; the first is on line " + earlier.line);
                }
            }
            value = new Members(byName);
        } else if (value instanceof Json.Node[] items) {
            value = new Items(IntStream.range(0, items.length)
                    .mapToObj(at -> of(items[at], path.item(at), problems))
                    .toList());
        }
        return new JsonField(value, path, node.line(), problems);
    }

    private @Nullable Object plain() {
        if (value instanceof Members members) {
            Map<String, @Nullable Object> plain = new TreeMap<>();
            members.byName().forEach((name, member) -> plain.put(name, member.plain()));
            return plain;
        }
        return value instanceof Items items
                ? items.inOrder().stream().map(JsonField::plain).toList()
                : value;
    }

    private static boolean isUnprintable(int codePoint) {
        return Character.getType(codePoint) == Character.SURROGATE
                || (Character.isISOControl(codePoint) && codePoint != '\n' && codePoint != '\t');
    }
}
