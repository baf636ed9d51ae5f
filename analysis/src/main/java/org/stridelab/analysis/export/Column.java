package org.stridelab.analysis.export;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.settings.Measure;

/**
 * A column, as the codebook describes it.
 *
 * @param key for one of Stridelab's own or a channel, its name without the prefix that it gets where that is taken; else empty
 * @param values as JSON, what it can hold, such as a factor's levels; it may be empty
 */
public record Column(
        String name, Kind kind, String key, Type type, String unit, String description, String values, Set<Use> uses) {
    /** What follows for a column of a table of measures. */
    public enum Use {
        /** It is in the sharing form. */
        PUBLISHED,
        /** The wide form has its means. */
        AVERAGED,
        /** Its means are taken on the circle. */
        ANGLE,
        /** The wide form has its sums in place of its means. */
        SUMMED,
        /** It tells an attempt's rows apart. */
        NUMBERING,
        /** The wide form has a column for each of its values. */
        OCCASION,
        /** Besides the means over all rows, the wide form has those for each of its values. */
        SPLITS
    }

    /** Who named it. */
    public enum Kind {
        OWN,
        FACTOR,
        ROSTER,
        CHANNEL,
        /** Made of a variable and an occasion, in a wide table. */
        SPREAD
    }

    /** What a script must read it as. */
    public enum Type implements Labelled {
        TEXT,
        INTEGER,
        NUMBER,
        BOOLEAN,
        TIME
    }

    /** One of Stridelab's own, as the glossary has it. */
    public static Column own(String table, String key) {
        String meaning = Glossary.meaning(table, key).orElse("");
        return new Column(key, Kind.OWN, key, Glossary.type(key), Measure.unitOf(key), meaning, "", Set.of());
    }

    /** Several, with spaces between their names. */
    public static List<Column> allOwn(String table, String keys) {
        return Stream.of(keys.split(" ")).map(key -> own(table, key)).toList();
    }

    static Column text(Kind kind, String name, String description) {
        return new Column(name, kind, kind == Kind.OWN ? name : "", Type.TEXT, "", description, "", Set.of());
    }

    Column holding(String json) {
        return new Column(name, kind, key, type, unit, description, json, uses);
    }

    public Column describedAs(String other) {
        return new Column(name, kind, key, type, unit, other, values, uses);
    }

    Column named(String other) {
        return new Column(other, kind, key, type, unit, description, values, uses);
    }

    Column also(Use use) {
        Set<Use> more = EnumSet.of(use);
        more.addAll(uses);
        return new Column(name, kind, key, type, unit, description, values, more);
    }
}
