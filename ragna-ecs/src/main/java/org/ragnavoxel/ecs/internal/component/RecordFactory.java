package org.ragnavoxel.ecs.internal.component;

import static java.lang.constant.ConstantDescs.INIT_NAME;
import static org.ragnavoxel.ecs.internal.component.HiddenClass.describe;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.invoke.MethodType;

/**
 * Makes a record with the instruction {@code new}. A constructor's handle reads a flag of the JVM
 * each time, and that keeps C2 from vectorising a loop that also writes native memory.
 */
final class RecordFactory {
    private RecordFactory() {}

    /** Returns the given factory for all but the records of this module, such as the class path. */
    static MethodHandle of(Class<?> type, MethodHandle factory) {
        if (!type.isRecord() || !type.getModule().equals(RecordFactory.class.getModule())) {
            return factory;
        }
        MethodType make = factory.type();
        byte[] bytes =
                ClassFile.of()
                        .build(
                                ClassDesc.of(type.getName() + "$Factory"),
                                built ->
                                        built.withMethodBody(
                                                "make",
                                                describe(Object.class, make.parameterArray()),
                                                ClassFile.ACC_STATIC,
                                                code -> write(code, type, make.parameterArray())));
        try {
            MethodHandles.Lookup made =
                    MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                            .defineHiddenClass(bytes, true, ClassOption.NESTMATE);
            return made.findStatic(made.lookupClass(), "make", make);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(
                    "Could not generate the code for " + type.getName(), failure);
        }
    }

    private static void write(CodeBuilder code, Class<?> type, Class<?>[] fields) {
        code.new_(describe(type)).dup();
        for (int i = 0; i < fields.length; i++) {
            code.loadLocal(TypeKind.from(fields[i]), code.parameterSlot(i));
        }
        code.invokespecial(describe(type), INIT_NAME, describe(void.class, fields)).areturn();
    }
}
