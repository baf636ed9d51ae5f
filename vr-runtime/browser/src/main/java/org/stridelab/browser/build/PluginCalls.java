package org.stridelab.browser.build;

import java.util.List;
import java.util.function.UnaryOperator;
import org.stridelab.browser.plugins.CompiledPlugins;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.task.Plugin;
import org.stridelab.runtime.task.Trial;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.emit.ProgramEmitter;

/** Writes the methods of {@link CompiledPlugins} that name the plug-ins. */
record PluginCalls(List<Entry> plugins) implements ClassHolderTransformer {

    /** The property that holds this record as JSON. */
    static final String PROPERTY = "stridelab.plugins";

    record Entry(
            String name,
            String sha256,
            String descriptor,
            String className,
            boolean technique,
            List<String> resources) {}

    static PluginCalls among(UnaryOperator<String> properties) {
        String json = properties.apply(PROPERTY);
        return json == null ? new PluginCalls(List.of()) : Messages.read(json, PluginCalls.class);
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!type.getName().equals(CompiledPlugins.class.getName())) {
            return;
        }
        ProgramEmitter addEach = ProgramEmitter.create(
                type.getMethod(new MethodDescriptor("addEach", void.class)), context.getHierarchy());
        ProgramEmitter make = ProgramEmitter.create(
                type.getMethod(new MethodDescriptor("make", String.class, Object.class, Plugin.class)),
                context.getHierarchy());
        for (Entry plugin : plugins) {
            addEach.var(0, CompiledPlugins.class)
                    .invokeVirtual(
                            "add",
                            addEach.constant(plugin.name()),
                            addEach.constant(plugin.sha256()),
                            addEach.constant(plugin.descriptor()));
            make.when(make.constant(plugin.name())
                            .invokeVirtual("equals", boolean.class, make.var(1, Object.class))
                            .isTrue())
                    .thenDo(() -> make.construct(
                                    plugin.className(),
                                    make.var(2, Object.class).cast(plugin.technique() ? Settings.class : Trial.class))
                            .returnValue());
        }
        addEach.exit();
        make.constantNull(Plugin.class).returnValue();
    }
}
