package org.stridelab.analysis.export;

import java.util.Locale;

/**
 * A column, as the codebook describes it.
 *
 * @param key for one of Stridelab's own or a channel, its name without the prefix that it gets where that is taken; else empty
 * @param values a factor's levels as JSON; else empty
 */
public record Column(String name, Kind kind, String key, Type type, String unit, String description, String values) {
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
    public enum Type {
        TEXT,
        INTEGER,
        NUMBER,
        BOOLEAN,
        TIME;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One of Stridelab's own, whose name has a prefix where it was taken. */
    public static Column own(String table, String name) {
        String key =
                name.replaceAll("^(equipment_|measure_|channel_|participant_|response_|score_|note_|exclusion_)+", "");
        return new Column(
                name,
                Kind.OWN,
                key,
                Glossary.type(key),
                Glossary.unit(name),
                Glossary.meaning(table, key).orElse(""),
                "");
    }

    public Column describedAs(String other) {
        return new Column(name, kind, key, type, unit, other, values);
    }

    Column named(String other) {
        return new Column(other, kind, key, type, unit, description, values);
    }
}
