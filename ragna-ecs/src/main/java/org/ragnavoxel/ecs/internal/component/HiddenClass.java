package org.ragnavoxel.ecs.internal.component;

import static java.lang.constant.ConstantDescs.BSM_CLASS_DATA_AT;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Builds one hidden class. Method handles become its constants, which the JIT inlines as if the
 * code had named the fields and constructors behind them.
 */
public final class HiddenClass {
    private final List<Object> constants = new ArrayList<>();

    /** Defines a subclass of {@code base} beside it, and returns its only instance. */
    public <T> T define(
            MethodHandles.Lookup lookup, Class<T> base, String name, Consumer<ClassBuilder> body) {
        ClassDesc parent = describe(base);
        byte[] bytes =
                ClassFile.of()
                        .build(
                                ClassDesc.of(base.getName() + "$" + name.replaceAll("\\W", "_")),
                                type -> {
                                    type.withFlags(ClassFile.ACC_FINAL).withSuperclass(parent);
                                    type.withMethodBody(
                                            INIT_NAME,
                                            MTD_void,
                                            ClassFile.ACC_PUBLIC,
                                            code ->
                                                    code.aload(0)
                                                            .invokespecial(
                                                                    parent, INIT_NAME, MTD_void)
                                                            .return_());
                                    body.accept(type);
                                });
        try {
            MethodHandles.Lookup defined =
                    lookup.defineHiddenClassWithClassData(bytes, List.copyOf(constants), true);
            MethodHandle constructor =
                    defined.findConstructor(
                            defined.lookupClass(), MethodType.methodType(void.class));
            return base.cast(constructor.invoke());
        } catch (Error error) {
            throw error;
        } catch (Throwable failure) {
            throw new IllegalStateException("Could not generate the code for " + name, failure);
        }
    }

    public static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    public static MethodTypeDesc describe(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }

    /** Pushes a class, even one that the generated code may not name. */
    public void pushClass(CodeBuilder code, Class<?> type) {
        push(code, type, CD_Class);
    }

    /** Pushes a field of the component in a local. */
    public void getField(CodeBuilder code, Member member, int component) {
        call(code, member.getter(), () -> code.aload(component));
    }

    /** Makes a component in a local; {@code pushField} pushes the field of the given number. */
    public void gather(
            CodeBuilder code,
            ComponentType type,
            boolean inPlace,
            int local,
            IntConsumer pushField) {
        MethodHandle factory = inPlace ? type.plainFactory() : Objects.requireNonNull(type.factory);
        gather(code, type.members, factory, local, pushField);
    }

    void gather(
            CodeBuilder code,
            List<Member> members,
            MethodHandle factory,
            int local,
            IntConsumer pushField) {
        call(
                code,
                factory,
                () -> {
                    for (int i = 0; i < factory.type().parameterCount(); i++) {
                        pushField.accept(i);
                    }
                });
        code.astore(local);
        for (int i = 0; i < members.size(); i++) {
            MethodHandle setter = members.get(i).setter();
            int field = i;
            if (setter != null) {
                call(
                        code,
                        setter,
                        () -> {
                            code.aload(local);
                            pushField.accept(field);
                        });
            }
        }
    }

    /** Calls a handle with the arguments that {@code pushArguments} pushes. */
    public void call(CodeBuilder code, MethodHandle handle, Runnable pushArguments) {
        push(code, handle, CD_MethodHandle);
        pushArguments.run();
        code.invokevirtual(
                CD_MethodHandle, "invokeExact", handle.type().describeConstable().orElseThrow());
    }

    /** Pushes any object as a constant. */
    public void push(CodeBuilder code, Object constant, ClassDesc type) {
        if (!constants.contains(constant)) {
            constants.add(constant);
        }
        code.ldc(
                DynamicConstantDesc.ofNamed(
                        BSM_CLASS_DATA_AT, DEFAULT_NAME, type, constants.indexOf(constant)));
    }
}
