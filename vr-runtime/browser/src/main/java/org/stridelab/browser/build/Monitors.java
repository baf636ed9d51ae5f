package org.stridelab.browser.build;

import org.stridelab.browser.jdk.Interrupts;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.PutFieldInstruction;

/** Mends TeaVM's {@code synchronized} and {@code wait}. */
final class Monitors implements ClassHolderTransformer {

    private static final MethodReference CHECK = new MethodReference(Interrupts.class, "check", void.class);

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (type.getName().equals("java.lang.Object")) {
            type.getMethods().forEach(Monitors::mend);
        } else if (type.getName().equals("java.lang.Object$NotifyListenerImpl")) {
            // An interrupted wait must get its lock back, as one does whose time is up.
            ProgramEmitter body = ProgramEmitter.create(
                    type.getMethod(new MethodDescriptor("interrupted", void.class)), context.getHierarchy());
            body.var(0, ValueType.object(type.getName())).invokeVirtual("onTimer");
            body.exit();
        }
    }

    private static void mend(MethodHolder method) {
        for (Instruction instruction : Calls.instructionsOf(method)) {
            if (method.getName().equals("waitForOtherThreads") && instruction instanceof PutFieldInstruction) {
                // It would let the first waiting thread in, and forget the others.
                instruction.delete();
            } else if (instruction instanceof InvokeInstruction call
                    && method.getName().equals("wait")
                    && call.getMethod().getName().equals("waitImpl")) {
                call.insertPrevious(Calls.of(CHECK, null));
                call.insertNext(Calls.of(CHECK, null));
            }
        }
    }
}
