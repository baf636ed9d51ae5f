package org.stridelab.server.designer;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.tables.Table;

/** What a column of a table of items can say, and the headings under which people say it. */
enum ItemColumn {
    TEXT(
            "the question",
            "text|(item|question|fragen?)(text|wording)|question|wording|statement|prompt|frage|aussage|wortlaut|translation|übersetzung|pregunta|pergunta|domanda|vraag|fråga|énoncé"),
    ID(
            "the item's id",
            "(item|question|frage)?(id|code|name|n[or]|num|number|nummer)|item|variable|n|nº|numéro|número"),
    TYPE("the type", "(item|question)?type?"),
    POINTS(
            "the points",
            "(numberof|scale|likert|skalen)?(points|punkte|stufen)|range|(response|answer)scale|scale|skala"),
    MIN("the lowest value", "(scale)?(min|minimum)|lowest|from|von"),
    MAX("the highest value", "(scale)?(max|maximum)|highest|to|bis"),
    STEP("the step", "step|schritt"),
    LOW(
            "the low end's label",
            "low|left|links|(low|lower|left|min|linker)(end|anchor|label|anker|pol)|(anchor|label|anker|pol)(low|left|min|links)"),
    HIGH(
            "the high end's label",
            "high|right|rechts|(high|upper|right|max|rechter)(end|anchor|label|anker|pol)|(anchor|label|anker|pol)(high|right|max|rechts)"),
    LABELS("the labels", "(scale|answer|response)?(labels|anchors)|anker|beschriftung(en)?"),
    POINT_LABEL("a point's label", "(label|anchor|anker|point)?\\d{1,2}"),
    CHOICES("the choices", "choices|(answer|response)?options|antwort(en|optionen|möglichkeiten)"),
    REVERSED(
            "reversal",
            "(is)?(rev|reversed?|reversal|invert(ed)?|inverse?)(item|scored?|scoring|coded|coding|keyed)?|r|recoded?|negative?|invertiert|umgepolt|umpolen|umpolung|umkodiert|umgekehrt"),
    SIGN("the direction", "key(ed|ing)|polarity|direction|sign|polung|richtung"),
    SUBSCALE("the item's score", "sub(scale|skala)|dimension|fa[ck]tor|construct|konstrukt|score"),
    OPTIONAL("whether it is optional", "optional"),
    PRIVATE("whether it is private", "private?");

    private final String meaning;
    private final Pattern headings;

    ItemColumn(String meaning, String headings) {
        this.meaning = meaning;
        this.headings = Pattern.compile(headings);
    }

    String meaning() {
        return meaning;
    }

    /** A hint in brackets, as in "Reversed (yes/no)", is no part of it. */
    static Optional<ItemColumn> headed(String heading) {
        String plain = Table.plainHeading(heading.equals("#") ? "nr" : heading.replaceFirst("(?<=.)\\([^(]*\\)$", ""));
        return Stream.of(values())
                .filter(column -> column.headings.matcher(plain).matches())
                .findFirst();
    }
}
