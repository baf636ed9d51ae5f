package org.stridelab.browser;

import java.util.ArrayList;
import java.util.List;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ClassReader;
import org.teavm.model.ClassReaderSource;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Sends each call of a method that {@link Missing} has to that class, and keeps JOML from choosing {@code Unsafe}. */
public final class Redirects implements TeaVMPlugin, ClassHolderTransformer {
    private static final String MISSING = Missing.class.getName() + "$Of";

    @Override
    public void install(TeaVMHost host) {
        host.add(this);
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (type.getName().startsWith(MISSING)) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            if (type.getName().equals("org.joml.MemUtil") && method.getName().equals("createInstance")) {
                ProgramEmitter.create(method, context.getHierarchy())
                        .construct("org.joml.MemUtil$MemUtilNIO")
                        .returnValue();
            } else if (method.hasProgram()) {
                for (BasicBlock block : method.getProgram().getBasicBlocks()) {
                    redirect(block, context.getHierarchy().getClassSource());
                }
            }
        }
    }

    private static void redirect(BasicBlock block, ClassReaderSource classes) {
        for (Instruction instruction : block) {
            if (instruction instanceof InvokeInstruction call
                    && call.getMethod().getClassName().startsWith("java.")) {
                String owner = call.getMethod().getClassName();
                ClassReader standIn = classes.get(MISSING + owner.substring(owner.lastIndexOf('.') + 1));
                if (standIn != null) {
                    redirect(call, standIn);
                }
            }
        }
    }

    private static void redirect(InvokeInstruction call, ClassReader standIn) {
        List<ValueType> signature = new ArrayList<>(List.of(call.getMethod().getSignature()));
        List<Variable> arguments = new ArrayList<>(call.getArguments());
        if (call.getInstance() != null) {
            signature.add(0, ValueType.object(call.getMethod().getClassName()));
            arguments.add(0, call.getInstance());
        }
        MethodReference target =
                new MethodReference(standIn.getName(), call.getMethod().getName(), signature.toArray(ValueType[]::new));
        if (standIn.getMethod(target.getDescriptor()) != null) {
            call.setMethod(target);
            call.setType(InvocationType.SPECIAL);
            call.setInstance(null);
            call.setArguments(arguments.toArray(Variable[]::new));
        }
    }
}
