package org.stridelab.server.browser;

import java.net.URL;
import java.util.Map;
import java.util.Optional;

/** The station as it is compiled for browsers. The server only passes its files on. */
public interface BrowserProgram {
    BrowserProgram NONE = name -> Optional.empty();

    /** By a name without a folder, such as "loader.js". A file is read again when its time or length changes. */
    Optional<URL> file(String name);

    /** The plug-ins that are compiled into it, as the facts that a station reports of them. */
    default Map<String, String> plugins() {
        return Map.of();
    }
}
