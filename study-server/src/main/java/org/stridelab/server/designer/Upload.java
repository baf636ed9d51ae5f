package org.stridelab.server.designer;

import java.util.function.Function;

/**
 * A file that can be read into a place of the draft, on a page of its own.
 *
 * @param accept the endings that the file chooser offers
 * @param read says what it made of the file, and changes nothing if it refuses it
 */
record Upload(Place place, String label, String help, String accept, Function<byte[], String> read) {
    public String id() {
        return "upload:" + place.path();
    }
}
