package org.stridelab.runtime.plugins;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.TreeMap;
import org.stridelab.protocols.disk.PluginJar;
import org.stridelab.protocols.disk.UserFiles;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.task.Plugin;
import org.stridelab.runtime.task.Task;
import org.stridelab.runtime.task.Trial;
import org.stridelab.runtime.trial.Plugins;

/** Loads each JAR of a plug-in folder with a class loader of its own, so that two can bring different libraries. */
public final class PluginLoader {
    private static final int MAX_JAR_BYTES = 256 << 20;

    private PluginLoader() {}

    /** The built-in techniques and tasks, and the folder's. A JAR that is unfit is bad input. */
    public static Plugins load(PluginJar.Folder found) {
        Map<String, Plugins.Maker> plugins = new TreeMap<>();
        for (PluginJar jar : found.jars()) {
            plugins.put(jar.descriptor().name(), load(jar));
        }
        return new Plugins(found.catalogue(), plugins);
    }

    private static Plugins.Maker load(PluginJar jar) {
        String source = jar.file().toString();
        String name = jar.descriptor().className();
        boolean isTechnique = jar.descriptor().kind() == Descriptor.Kind.TECHNIQUE;
        Class<? extends Plugin> kind = isTechnique ? Technique.class : Task.class;
        Class<?> argument = isTechnique ? Settings.class : Trial.class;
        byte[] bytes = UserFiles.read(jar.file(), MAX_JAR_BYTES);
        try {
            Class<?> type = Class.forName(name, false, new JarInMemory(bytes));
            if (!kind.isAssignableFrom(type)
                    || !Modifier.isPublic(type.getModifiers())
                    || Modifier.isAbstract(type.getModifiers())) {
                throw new BadInputException(source, name + " must be a public class that implements " + kind.getName());
            }
            Constructor<? extends Plugin> constructor = type.asSubclass(kind).getConstructor(argument);
            return new Plugins.Maker(Sha256.hex(bytes), from -> make(constructor, from));
        } catch (ClassNotFoundException e) {
            throw new BadInputException(
                    source,
                    "has no class " + name + ", which its descriptor names. It must lie in the JAR as "
                            + name.replace('.', '/') + ".class");
        } catch (NoSuchMethodException e) {
            throw new BadInputException(source, name + " needs a public constructor that takes " + argument.getName());
        } catch (UnsupportedClassVersionError e) {
            throw new BadInputException(
                    source,
                    "was compiled for a later Java than " + Runtime.version().feature()
                            + "; compile it with --release 17");
        } catch (IOException | LinkageError e) {
            throw new BadInputException(source, "cannot be loaded: " + e);
        }
    }

    private static Plugin make(Constructor<? extends Plugin> constructor, Object from) {
        try {
            return constructor.newInstance(from);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException own
                    ? own
                    : new IllegalStateException(e.getCause() == null ? e : e.getCause());
        }
    }
}
