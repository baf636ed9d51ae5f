package org.stridelab.protocols.files;

/**
 * One thing that is wrong with an input.
 *
 * @param line the line or row, counted from 1; 0 where the problem has none
 * @param place the field or column; empty where the problem concerns the whole input
 */
public record Problem(int line, String place, String message) {
    @Override
    public String toString() {
        String where = line == 0 ? place : "line " + line + (place.isEmpty() ? "" : ", " + place);
        return where.isEmpty() ? message : where + ": " + message;
    }
}
