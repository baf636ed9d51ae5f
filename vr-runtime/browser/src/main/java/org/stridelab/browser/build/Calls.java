package org.stridelab.browser.build;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.model.BasicBlock;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Variable;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;

/** Helps to change a method's instructions. */
final class Calls {

    private Calls() {}

    /** A copy, so that instructions can be added and removed on the way through it. */
    static List<Instruction> instructionsOf(MethodHolder method) {
        List<Instruction> all = new ArrayList<>();
        if (method.hasProgram()) {
            for (BasicBlock block : method.getProgram().getBasicBlocks()) {
                block.forEach(all::add);
            }
        }
        return all;
    }

    static InvokeInstruction of(MethodReference staticMethod, @Nullable Variable result, Variable... arguments) {
        InvokeInstruction call = new InvokeInstruction();
        call.setType(InvocationType.SPECIAL);
        call.setMethod(staticMethod);
        call.setArguments(arguments);
        call.setReceiver(result);
        return call;
    }
}
