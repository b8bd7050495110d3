package org.ragnavoxel.ecs.internal.run;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.ragnavoxel.ecs.internal.component.HiddenClass;

/**
 * Calls a method in a way that the JIT cannot inline. C2 has a budget for each method that it
 * compiles. If a game's callback spends it on fetching columns, the accessors in the loop that
 * follows stay calls, and the loop runs twenty times slower. Nor does it inline a method that has
 * grown large by inlining its own rare paths. The call is a generated method that is padded until
 * it is too large to inline, which takes far less of the caller's code than a call of a handle.
 *
 * @param <T> the method's class
 * @param <A> its first argument; a second is a {@code long}
 * @param <R> its result
 */
public abstract class OutOfLine<T, A, R> {
    /** C2 inlines no method with more than 325 bytes of bytecode, however often it is called. */
    private static final int PADDING = 1000;

    private static final MethodType ERASED =
            MethodType.genericMethodType(2).appendParameterTypes(long.class);

    OutOfLine() {}

    @SuppressWarnings("unchecked")
    public static <T, A, R> OutOfLine<T, A, R> of(
            MethodHandles.Lookup owner, String name, Class<?> result, Class<?>... arguments) {
        MethodHandle method = find(owner, name, MethodType.methodType(result, arguments));
        HiddenClass hidden = new HiddenClass();
        return hidden.define(
                MethodHandles.lookup(),
                OutOfLine.class,
                name,
                type ->
                        type.withMethodBody(
                                "call",
                                ERASED.describeConstable().orElseThrow(),
                                ClassFile.ACC_PUBLIC,
                                code -> write(hidden, code, method)));
    }

    public abstract R call(T receiver, A argument, long number);

    public final R call(T receiver, A argument) {
        return call(receiver, argument, 0);
    }

    private static MethodHandle find(MethodHandles.Lookup owner, String name, MethodType type) {
        try {
            MethodHandle found = owner.findVirtual(owner.lookupClass(), name, type);
            if (type.parameterCount() == 1) {
                found = MethodHandles.dropArguments(found, 2, long.class);
            }
            return found.asType(ERASED);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(name, missing);
        }
    }

    private static void write(HiddenClass hidden, CodeBuilder code, MethodHandle method) {
        Label start = code.newLabel();
        code.iconst_0().ifeq(start);
        for (int i = 0; i < PADDING; i++) {
            code.nop();
        }
        code.labelBinding(start);
        hidden.call(code, method, () -> code.aload(1).aload(2).lload(3));
        code.areturn();
    }
}
