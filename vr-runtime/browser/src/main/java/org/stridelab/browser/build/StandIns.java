package org.stridelab.browser.build;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stridelab.browser.jdk.Missing;
import org.teavm.model.AccessLevel;
import org.teavm.model.ClassHierarchy;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ClassReader;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReader;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;

/** Puts the methods of {@link Missing} into the JDK's classes, in place of TeaVM's own where it has them. */
final class StandIns implements ClassHolderTransformer {

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        String name = type.getName();
        if (name.equals("java.io.ByteArrayInputStream")) {
            // This override does not advance, and the inherited method is right.
            List.copyOf(type.getMethods()).stream()
                    .filter(method -> method.getName().equals("readNBytes"))
                    .forEach(type::removeMethod);
        }
        if (name.startsWith("java.")) {
            ClassHierarchy classes = context.getHierarchy();
            ClassReader standIns = classes.getClassSource()
                    .get(
                            name.equals("java.util.regex.CompositeGroupQuantifierSet")
                                    ? "java.util.regex.CountedGroups"
                                    : Missing.class.getName() + "$Of" + name.substring(name.lastIndexOf('.') + 1));
            if (standIns != null) {
                standIns.getMethods().stream()
                        .filter(method -> method.getLevel() == AccessLevel.PUBLIC)
                        .forEach(method -> put(method, type, classes));
            }
        }
    }

    private static void put(MethodReader standIn, ClassHolder type, ClassHierarchy classes) {
        ValueType[] signature = standIn.getSignature();
        boolean hasInstance = standIn.parameterCount() > 0 && signature[0].isObject(type.getName());
        int skipped = hasInstance ? 1 : 0;
        MethodHolder method = new MethodHolder(
                standIn.getName().replace("ieeeRemainder", "IEEEremainder"),
                Arrays.copyOfRange(signature, skipped, signature.length));
        method.setLevel(AccessLevel.PUBLIC);
        if (!hasInstance) {
            method.getModifiers().add(ElementModifier.STATIC);
        }
        MethodHolder old = type.getMethod(method.getDescriptor());
        if (old != null) {
            type.removeMethod(old);
        }
        type.addMethod(method);
        ProgramEmitter body = ProgramEmitter.create(method, classes);
        ValueEmitter result = body.invoke(
                standIn.getReference(),
                IntStream.range(0, standIn.parameterCount())
                        .mapToObj(at -> body.var(at + 1 - skipped, signature[at]))
                        .toArray(ValueEmitter[]::new));
        if (standIn.getResultType() == ValueType.VOID) {
            body.exit();
        } else {
            result.returnValue();
        }
    }
}
