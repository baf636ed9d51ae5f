package org.stridelab.browser;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.teavm.dependency.AbstractDependencyListener;
import org.teavm.dependency.DependencyAgent;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodReader;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * Has TeaVM compile every method of the portable modules, so that a call which a browser lacks fails the build. By
 * itself TeaVM follows only what {@code main} calls, and would miss whatever a descriptor or a message names.
 */
public final class EveryMethod extends AbstractDependencyListener implements TeaVMPlugin {
    /** Only a server reads study files and guesses what is private. */
    private static final String PORTABLE = "org\\.stridelab\\.(runtime|protocols(?!\\.(study|privacy)\\.))\\..*";

    @Override
    public void install(TeaVMHost host) {
        host.add(this);
    }

    @Override
    public void started(DependencyAgent agent) {
        for (String name : classes(agent.getClassLoader())) {
            agent.linkClass(name).initClass(null);
            for (MethodReader method : agent.getClassSource().get(name).getMethods()) {
                if (!method.hasModifier(ElementModifier.ABSTRACT)) {
                    agent.linkMethod(method.getReference()).use();
                }
            }
        }
    }

    private static List<String> classes(ClassLoader loader) {
        List<String> names = new ArrayList<>();
        try {
            for (URL url : Collections.list(loader.getResources("org/stridelab"))) {
                URI uri = URI.create(url.toString());
                try (FileSystem jar = uri.getScheme().equals("jar") ? FileSystems.newFileSystem(uri, Map.of()) : null;
                        Stream<Path> files = Files.walk(Path.of(uri))) {
                    Path root = Path.of(uri);
                    files.map(file -> "org.stridelab."
                                    + root.relativize(file).toString().replaceAll("[/\\\\]", "."))
                            .filter(file -> file.endsWith(".class") && file.matches(PORTABLE))
                            .forEach(file -> names.add(file.replaceFirst("\\.class$", "")));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (names.isEmpty()) {
            throw new IllegalStateException("The portable modules are not on TeaVM's class path");
        }
        return names;
    }
}
