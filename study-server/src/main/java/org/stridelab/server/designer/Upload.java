package org.stridelab.server.designer;

import java.util.function.Consumer;

/**
 * A file that can be read into a place of the draft, on a page of its own.
 *
 * @param accept the endings that the file chooser offers
 * @param read changes nothing if it refuses the file
 */
record Upload(Place place, String label, String help, String accept, Consumer<byte[]> read) {
    public String id() {
        return "upload:" + place.path();
    }
}
