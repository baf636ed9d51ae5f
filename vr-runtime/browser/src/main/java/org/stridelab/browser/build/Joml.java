package org.stridelab.browser.build;

import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.emit.ProgramEmitter;

/** JOML asks the JVM what it has. These are a browser's answers. */
final class Joml implements ClassHolderTransformer {

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!type.getName().startsWith("org.joml.")) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            String name = type.getName() + "." + method.getName();
            if (name.equals("org.joml.MemUtil.createInstance")) {
                ProgramEmitter.create(method, context.getHierarchy())
                        .construct("org.joml.MemUtil$MemUtilNIO")
                        .returnValue();
            } else if (name.equals("org.joml.Options.decimalFormat")) {
                ProgramEmitter.create(method, context.getHierarchy())
                        .constantNull(method.getResultType())
                        .returnValue();
            } else if (name.startsWith("org.joml.Runtime.has")) {
                ProgramEmitter.create(method, context.getHierarchy())
                        .constant(name.endsWith("Fma") ? 0 : 1)
                        .returnValue();
            }
        }
    }
}
