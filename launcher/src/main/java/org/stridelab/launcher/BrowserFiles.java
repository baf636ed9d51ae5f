package org.stridelab.launcher;

import java.net.URL;
import java.util.Optional;
import org.stridelab.server.browser.BrowserProgram;

/** The browser station that came with this program. */
record BrowserFiles() implements BrowserProgram {
    @Override
    public Optional<URL> file(String name) {
        return Optional.ofNullable(BrowserFiles.class.getResource("/org/stridelab/browser/web/" + name));
    }
}
