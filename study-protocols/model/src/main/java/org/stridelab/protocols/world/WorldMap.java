package org.stridelab.protocols.world;

import java.util.List;

/** What a map of a world shows, in the order of drawing. */
public record WorldMap(String description, List<Feature> features) {
    public enum Form {
        AREA,
        /** A line that is as wide as it is in the world. */
        BAND,
        LINE,
        /** A thin, dashed line. */
        TRACK,
        DOT,
        /** A large dot, with its label above it. */
        PIN,
        SQUARE
    }

    /**
     * How a kind of feature looks.
     *
     * @param colour as 0xRRGGBB
     * @param legend what the map's key calls it; empty to leave it out of the key
     * @param event the type of event that ticks one off, by a value of the same name that counts them from 1; else empty
     */
    public record Style(Form form, int colour, String legend, String event) {}

    /** A label stands beyond the end of a line, or in the middle of an area. */
    public record Feature(Style style, List<Point> points, double widthM, String label) {}
}
