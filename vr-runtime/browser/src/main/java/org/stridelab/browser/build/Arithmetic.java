package org.stridelab.browser.build;

import org.stridelab.browser.maths.Operators;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Variable;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.CastNumberInstruction;
import org.teavm.model.instructions.NegateInstruction;
import org.teavm.model.instructions.NumericOperandType;

/** Makes floating-point operators give the JVM's bits. Each of TeaVM's two backends has faults of its own. */
record Arithmetic(boolean javaScript) implements ClassHolderTransformer {

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (type.getName().equals(Operators.class.getName())) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            Calls.instructionsOf(method).forEach(javaScript ? Arithmetic::mendJavaScript : Arithmetic::mendWasm);
        }
    }

    private static void mendWasm(Instruction instruction) {
        if (instruction instanceof NegateInstruction minus && isFloating(minus.getOperandType())) {
            // It would subtract from 0, and never give -0.
            Class<?> type = typeOf(minus.getOperandType());
            minus.replace(Calls.of(operator("negate", type, type), minus.getReceiver(), minus.getOperand()));
        } else if (instruction instanceof BinaryInstruction binary
                && binary.getOperation() == BinaryOperation.MODULO
                && isFloating(binary.getOperandType())) {
            Class<?> type = typeOf(binary.getOperandType());
            binary.replace(Calls.of(
                    operator("modulo", type, type, type),
                    binary.getReceiver(),
                    binary.getFirstOperand(),
                    binary.getSecondOperand()));
        }
    }

    private static void mendJavaScript(Instruction instruction) {
        if (instruction instanceof BinaryInstruction binary) {
            mend(binary);
        } else if (instruction instanceof CastNumberInstruction cast) {
            Class<?> target = typeOf(cast.getTargetType());
            if (target == float.class) {
                cast.setReceiver(roundedAfter(cast, cast.getReceiver()));
            } else if (target != double.class && isFloating(cast.getSourceType())) {
                // It would wrap around, where Java stops at the greatest value.
                cast.replace(Calls.of(
                        operator(target == int.class ? "toInt" : "toLong", typeOf(cast.getSourceType()), target),
                        cast.getReceiver(),
                        cast.getValue()));
            }
        }
    }

    private static void mend(BinaryInstruction binary) {
        BinaryOperation operation = binary.getOperation();
        boolean associates = operation == BinaryOperation.ADD || operation == BinaryOperation.MULTIPLY;
        boolean rounds = associates || operation == BinaryOperation.SUBTRACT || operation == BinaryOperation.DIVIDE;
        if (binary.getOperandType() == NumericOperandType.FLOAT && rounds) {
            binary.setReceiver(roundedAfter(binary, binary.getReceiver()));
        } else if (binary.getOperandType() == NumericOperandType.DOUBLE && associates) {
            // It would write a + (b + c) without its brackets.
            Variable right = binary.getProgram().createVariable();
            binary.insertPrevious(
                    Calls.of(operator("bracketed", double.class, double.class), right, binary.getSecondOperand()));
            binary.setSecondOperand(right);
        }
    }

    /** JavaScript has only doubles. Gives the variable that the instruction must now write to. */
    private static Variable roundedAfter(Instruction instruction, Variable result) {
        Variable wide = instruction.getProgram().createVariable();
        instruction.insertNext(Calls.of(operator("rounded", float.class, float.class), result, wide));
        return wide;
    }

    private static MethodReference operator(String name, Class<?>... parametersAndResult) {
        return new MethodReference(Operators.class, name, parametersAndResult);
    }

    private static boolean isFloating(NumericOperandType type) {
        return type == NumericOperandType.FLOAT || type == NumericOperandType.DOUBLE;
    }

    private static Class<?> typeOf(NumericOperandType type) {
        return switch (type) {
            case INT -> int.class;
            case LONG -> long.class;
            case FLOAT -> float.class;
            case DOUBLE -> double.class;
        };
    }
}
