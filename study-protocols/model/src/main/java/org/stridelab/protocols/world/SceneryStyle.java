package org.stridelab.protocols.world;

import java.util.Locale;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.format.Values;

/** How much of a world is drawn. It never changes what a body collides with. */
public enum SceneryStyle {
    FULL,
    /** The ground, the solids and the sky. */
    PLAIN,
    /** Only what the tasks show. */
    DARK;

    /** The field that says it, in a file of either kind of world. */
    public static final Field<String> FIELD = Field.of(
                    "scenery",
                    "Scenery",
                    Type.Choice.of("full", "a landscape", "plain", "ground and sky", "dark", "only the task's objects"))
            .orElse("full");

    public static SceneryStyle of(Values world) {
        return valueOf(world.get(FIELD).toUpperCase(Locale.ROOT));
    }
}
