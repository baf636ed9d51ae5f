package org.stridelab.browser.build;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.stridelab.protocols.files.Bundled;

/** The files that a browser loads, by names such as "loader.js". This class needs nothing of TeaVM. */
public final class WebFiles {

    /** Where on the class path those lie that came with Stridelab. */
    static final String FOLDER = "org/stridelab/browser/web/";

    /** Has a hash of all that went into the build. */
    static final String STAMP = "build.txt";

    private WebFiles() {}

    public static Optional<URL> find(String name) {
        return Optional.ofNullable(WebFiles.class.getResource("/" + FOLDER + name));
    }

    static String stamp() {
        return new String(Bundled.bytes(WebFiles.class, "/" + FOLDER + STAMP), StandardCharsets.UTF_8);
    }

    /** What has been compiled into a folder comes first. */
    static Optional<URL> find(Path build, String name) {
        try {
            Path file = build.resolve(name);
            return Files.isRegularFile(file) ? Optional.of(file.toUri().toURL()) : find(name);
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
