package org.ragnavoxel.ecs.internal.component;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.List;

/** Finds the method handles that reach into a game's components, private ones too. */
public final class Handles {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private Handles() {}

    static Member member(Class<?> owner, Field field) {
        Class<?> type = field.getType();
        try {
            MethodHandle getter =
                    owner.isRecord() && !field.trySetAccessible()
                            ? LOOKUP.unreflect(open(owner, owner.getMethod(field.getName())))
                            : LOOKUP.unreflectGetter(open(owner, field));
            return new Member(
                    field.getName(),
                    PrimitiveType.of(type),
                    getter.asType(methodType(type, Object.class)),
                    owner.isRecord()
                            ? null
                            : LOOKUP.unreflectSetter(field)
                                    .asType(methodType(void.class, Object.class, type)));
        } catch (ReflectiveOperationException failure) {
            throw new IllegalArgumentException("Cannot reach " + field, failure);
        }
    }

    static MethodHandle factory(Class<?> type, List<Field> fields) {
        try {
            if (!type.isRecord()) {
                return blankInstances(type);
            }
            Class<?>[] parameters = fields.stream().map(Field::getType).toArray(Class<?>[]::new);
            return LOOKUP.unreflectConstructor(open(type, type.getDeclaredConstructor(parameters)))
                    .asType(methodType(Object.class, parameters));
        } catch (ReflectiveOperationException failure) {
            throw new IllegalArgumentException("Cannot make a " + type.getName(), failure);
        }
    }

    /**
     * Gathering a class copies its fields, as serialisation does, so it must not depend on which
     * constructors there are nor repeat their side effects. Only Unsafe can do that, by a method
     * that is not deprecated; it is named in a string because javac would warn.
     */
    public static MethodHandle blankInstances(Class<?> type) throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        MethodHandle allocate =
                LOOKUP.findVirtual(
                        unsafe, "allocateInstance", methodType(Object.class, Class.class));
        return MethodHandles.insertArguments(allocate, 0, instance.get(null), type);
    }

    private static <T extends AccessibleObject> T open(Class<?> owner, T member) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(
                    "Cannot split %s: add \"opens %s;\" to its module, or mark it @Unsplit"
                            .formatted(owner.getName(), owner.getPackageName()));
        }
        return member;
    }
}
