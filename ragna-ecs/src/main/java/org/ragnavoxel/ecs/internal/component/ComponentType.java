package org.ragnavoxel.ecs.internal.component;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a class is stored. It follows from the class alone, so all worlds share one instance. */
public final class ComponentType {
    public static final int CHUNK_BYTES = 16 << 10;

    /** Each field takes at least a cache line of a chunk, and so do the entities. */
    private static final int MAX_FIELDS = CHUNK_BYTES / PrimitiveType.ALIGNMENT - 1;

    /** Well before the JIT optimises the caller. */
    private static final int USES_UNTIL_HOT = 1000;

    // By name, because the API's package depends on this one.
    private static final String UNSPLIT = "org.ragnavoxel.ecs.Unsplit";
    private static final String ENTITY = "org.ragnavoxel.ecs.Entity";

    private static final ClassValue<ComponentType> TYPES =
            new ClassValue<>() {
                @Override
                protected ComponentType computeValue(Class<?> type) {
                    return new ComponentType(type);
                }
            };

    public final Class<?> type;

    /** Empty for a tag and for an unsplit component. */
    public final List<Member> members;

    /** Whether a callback can change an instance in place. */
    public final boolean mutable;

    /** Null for an unsplit component. */
    public final @Nullable Codec codec;

    /** Takes a record's fields; takes nothing for a class, whose fields are then set. */
    final @Nullable MethodHandle factory;

    private volatile @Nullable Codec heapCodec;
    private volatile @Nullable MethodHandle plainFactory;
    private int uses;

    private ComponentType(Class<?> type) {
        reject(type);
        this.type = type;
        List<Field> fields = splitFields(type);
        if (fields == null) {
            members = List.of();
            mutable = !(type.isRecord() || type.isEnum() || type == String.class);
            factory = null;
            codec = null;
        } else {
            if (fields.size() > MAX_FIELDS) {
                throw new IllegalArgumentException(
                        "%s is too large for a 16 KiB chunk: it has %d fields and %d fit. Mark it @Unsplit."
                                .formatted(type.getName(), fields.size(), MAX_FIELDS));
            }
            members = fields.stream().map(field -> Handles.member(type, field)).toList();
            mutable = fields.stream().anyMatch(field -> !Modifier.isFinal(field.getModifiers()));
            factory = Handles.factory(type, fields);
            codec = CodecGenerator.generate(type, members, factory);
        }
    }

    public static ComponentType of(Class<?> type) {
        return TYPES.get(type);
    }

    /** The class under which a value is stored: an enum constant with a body counts as its enum. */
    public static Class<?> keyOf(@Nullable Object component) {
        if (component == null) {
            throw new NullPointerException("A component cannot be null");
        }
        return component instanceof Enum<?> constant
                ? constant.getDeclaringClass()
                : component.getClass();
    }

    /** Returns the value, which is about to replace a component of the given class. */
    public static Object checkReplacement(@Nullable Object value, Class<?> type) {
        if (value == null || keyOf(value) != type) {
            throw new IllegalArgumentException(
                    "A %s cannot be replaced by %s"
                            .formatted(
                                    type.getName(),
                                    value == null ? "null" : "a " + value.getClass().getName()));
        }
        return value;
    }

    /**
     * Counts a read or write of one entity's split component, and offers it to {@link HotTypes}
     * once there have been enough. A race only loses a count.
     */
    public void noteUse() {
        if (uses < USES_UNTIL_HOT && ++uses >= USES_UNTIL_HOT) {
            HotTypes.add(this);
        }
    }

    public boolean split() {
        return codec != null;
    }

    /** A value that later changes to a mutable split component do not affect. */
    public Object snapshot(Object value) {
        return codec != null && mutable ? codec.copy(value) : value;
    }

    /** Whether two values of a split component have equal fields, or two others are one object. */
    @SuppressWarnings("ReferenceEquality")
    public boolean same(Object a, Object b) {
        return codec == null
                ? a == b
                : members.stream().allMatch(member -> member.read(a).equals(member.read(b)));
    }

    /**
     * A second codec, for columns on the heap. The JIT then keeps the first one to native memory.
     */
    public Codec heapCodec() {
        Codec known = heapCodec;
        if (known == null) {
            known = CodecGenerator.generate(type, members, Objects.requireNonNull(factory));
            heapCodec = known;
        }
        return known;
    }

    /** The {@link #factory} for loops in place. */
    MethodHandle plainFactory() {
        MethodHandle known = plainFactory;
        if (known == null) {
            known = RecordFactory.of(type, Objects.requireNonNull(factory));
            plainFactory = known;
        }
        return known;
    }

    private static void reject(Class<?> type) {
        String reason = null;
        if (type == Class.class) {
            reason = "pass an instance of the component, not its class";
        } else if (type.getName().equals(ENTITY)) {
            reason = "wrap it in a record that says what it means";
        } else if (type.isPrimitive()
                || (Modifier.isAbstract(type.getModifiers())
                        && !type.isArray()
                        && !type.isEnum())) {
            reason = "components are found by their exact class, so wrap it in a record";
        }
        if (reason != null) {
            throw new IllegalArgumentException(
                    type.getName() + " cannot be a component: " + reason);
        }
    }

    /** The fields that become columns, those of superclasses first, or null if it stays whole. */
    private static @Nullable List<Field> splitFields(Class<?> type) {
        if (type.isArray() || type.isHidden() || type == Object.class) {
            return null;
        }
        List<Field> fields = new ArrayList<>();
        for (Class<?> c = type; c != Object.class && c != Record.class; c = c.getSuperclass()) {
            if (belongsToJdk(c) || markedUnsplit(c)) {
                return null;
            }
            fields.addAll(
                    0,
                    Arrays.stream(c.getDeclaredFields())
                            .filter(field -> !Modifier.isStatic(field.getModifiers()))
                            .toList());
        }
        return fields.stream().allMatch(field -> field.getType().isPrimitive()) ? fields : null;
    }

    private static boolean belongsToJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    private static boolean markedUnsplit(Class<?> type) {
        return Arrays.stream(type.getDeclaredAnnotations())
                .anyMatch(annotation -> annotation.annotationType().getName().equals(UNSPLIT));
    }
}
