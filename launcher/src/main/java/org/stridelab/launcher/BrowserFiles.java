package org.stridelab.launcher;

import java.net.URL;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.stridelab.browser.build.PluginBuild;
import org.stridelab.protocols.session.Facts;
import org.stridelab.server.browser.BrowserProgram;

/** The browser station: as {@code compile-plugins} has built it, or else as it came with this program. */
record BrowserFiles(PluginBuild build) implements BrowserProgram {

    BrowserFiles(Path pluginFolder) {
        this(new PluginBuild(pluginFolder));
    }

    @Override
    public Optional<URL> file(String name) {
        return build.file(name);
    }

    @Override
    public Map<String, String> plugins() {
        return build.plugins().stream()
                .collect(Collectors.toMap(
                        plugin -> Facts.plugin(plugin.name()), plugin -> plugin.sha256() + " " + plugin.descriptor()));
    }
}
