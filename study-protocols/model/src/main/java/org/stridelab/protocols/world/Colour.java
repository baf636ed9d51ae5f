package org.stridelab.protocols.world;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.stridelab.protocols.format.Type;

/** A colour as a file gives it: by a name, or as {@code #rrggbb}. */
public final class Colour {
    private static final Map<String, Integer> NAMED = new TreeMap<>(Map.of(
            "red", 0xD6405C, "orange", 0xF08A2E, "yellow", 0xF5C832, "green", 0x2FA84F, "blue", 0x2F6FD0, "purple",
            0x8E5BD0, "brown", 0x9A6B48, "white", 0xF2EFE8, "grey", 0xA9ADB3, "black", 0x2B3036));

    public static final Type.Text TYPE = Type.Text.line(20)
            .matching(
                    "(#[0-9a-fA-F]{6}|" + String.join("|", NAMED.keySet()) + ")",
                    "must be a colour such as \"#2f6fd0\", or one of " + String.join(", ", NAMED.keySet()));

    private Colour() {}

    /** As 0xRRGGBB; empty if no colour has this name. */
    public static Optional<Integer> find(String name) {
        return Optional.ofNullable(NAMED.get(name));
    }

    /** As 0xRRGGBB, of a text that {@link #TYPE} accepts. */
    public static int rgb(String colour) {
        Integer named = NAMED.get(colour);
        return named != null ? named : Integer.parseInt(colour.substring(1), 16);
    }
}
