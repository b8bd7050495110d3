package org.ragnavoxel.ecs.data;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.Handles;

/**
 * The codec of a record, or of a class by its fields that are neither static nor transient. Fields
 * are matched by name, so the data may have more, fewer or another order.
 */
final class StructCodec extends ValueCodec {
    private interface FieldStep {
        @Nullable Object apply(ValueCodec codec, @Nullable Object field);
    }

    private final Class<?> type;
    private final List<Field> fields;
    private final List<String> names;
    private final MethodHandle[] getters;

    /** Empty for a record. */
    private final MethodHandle[] setters;

    /** Takes a record's fields in an array, and nothing for a class. */
    private final MethodHandle constructor;

    /** Whether a new instance has the values that its class's initialisers give. */
    private final boolean initialised;

    private ValueCodec[] codecs = {};
    private boolean containsItself;

    /** The codec is complete once {@link #resolve} has been called. */
    StructCodec(Class<?> type) throws ReflectiveOperationException {
        this.type = type;
        fields = fieldsOf(type);
        names = List.copyOf(fields.stream().map(Field::getName).toList());
        if (Set.copyOf(names).size() < names.size()) {
            throw new IllegalArgumentException(type.getName() + " has two fields of one name");
        }
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        getters = new MethodHandle[fields.size()];
        setters = new MethodHandle[type.isRecord() ? 0 : fields.size()];
        for (int i = 0; i < getters.length; i++) {
            Field field = fields.get(i);
            MethodHandle getter =
                    type.isRecord() && !field.trySetAccessible()
                            ? lookup.unreflect(open(type.getMethod(field.getName())))
                            : lookup.unreflectGetter(open(field));
            getters[i] = getter.asType(MethodType.genericMethodType(1));
            if (!type.isRecord()) {
                setters[i] =
                        lookup.unreflectSetter(field)
                                .asType(
                                        MethodType.methodType(
                                                void.class, Object.class, Object.class));
            }
        }
        Class<?>[] parameters =
                fields.stream()
                        .filter(_ -> type.isRecord())
                        .map(Field::getType)
                        .toArray(Class<?>[]::new);
        initialised =
                !type.isRecord()
                        && Arrays.stream(type.getDeclaredConstructors())
                                .anyMatch(c -> c.getParameterCount() == 0);
        MethodHandle maker =
                type.isRecord() || initialised
                        ? lookup.unreflectConstructor(open(type.getDeclaredConstructor(parameters)))
                        : Handles.blankInstances(type);
        constructor =
                maker.asFixedArity()
                        .asType(MethodType.genericMethodType(parameters.length))
                        .asSpreader(Object[].class, parameters.length);
    }

    void resolve(Function<Field, ValueCodec> codecOf) {
        codecs = fields.stream().map(codecOf).toArray(ValueCodec[]::new);
        madeOf(type.isRecord(), List.of(codecs));
    }

    /**
     * Notes that another type asked for this one, which before it is complete is one of its parts.
     */
    void noteUse() {
        containsItself |= codecs.length < fields.size();
    }

    @Override
    Struct writeValue(Object value, Conversion conversion) {
        return new Struct(
                names,
                convertFields(value, conversion, (codec, field) -> codec.write(field, conversion)));
    }

    @Override
    Object copyValue(Object value, Conversion conversion) {
        return make(
                convertFields(value, conversion, (codec, field) -> codec.copy(field, conversion)),
                null);
    }

    @Override
    boolean ownsFields(Struct fields) {
        return true;
    }

    @Override
    Object readValue(Object data, Conversion conversion) {
        Struct struct = expect(Struct.class, data);
        boolean sameFields = struct.names().equals(names);
        @Nullable Object[] values = new Object[codecs.length];
        BitSet leftAlone = sameFields || !initialised ? null : new BitSet();
        conversion.enter();
        for (int i = 0; i < values.length; i++) {
            int place = sameFields ? i : struct.names().indexOf(names.get(i));
            try {
                if (place >= 0) {
                    values[i] = codecs[i].read(struct.valueAt(place), conversion);
                } else if (leftAlone != null) {
                    leftAlone.set(i);
                } else {
                    values[i] = codecs[i].missing(conversion);
                }
            } catch (RuntimeException failure) {
                throw new EntityDataException(names.get(i), failure);
            }
        }
        conversion.exit();
        return make(values, leftAlone);
    }

    @Override
    @Nullable Object missing(Conversion conversion) {
        return containsItself ? null : readValue(Struct.EMPTY, conversion);
    }

    @Override
    void packValue(Object value, CompactWriter out) {
        var _ =
                convertFields(
                        value,
                        out.nesting,
                        (codec, field) -> {
                            codec.pack(field, out);
                            return null;
                        });
    }

    @Override
    Object unpackValue(CompactReader in) {
        @Nullable Object[] values = new Object[codecs.length];
        in.nesting.enter();
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = codecs[i].unpack(in);
            } catch (RuntimeException failure) {
                throw new EntityDataException(names.get(i), failure);
            }
        }
        in.nesting.exit();
        return make(values, null);
    }

    @Override
    void describe(Schema schema) {
        schema.add("{");
        for (int i = 0; i < codecs.length; i++) {
            schema.add(names.get(i) + ":").add(codecs[i]).add(";");
        }
        schema.add("}");
    }

    private @Nullable Object[] convertFields(Object value, Conversion conversion, FieldStep step) {
        if (value.getClass() != type) {
            throw new EntityDataException(
                    "A %s stands where a %s is declared. Seal that type, or give it a codec."
                            .formatted(value.getClass().getName(), type.getName()));
        }
        @Nullable Object[] values = new Object[codecs.length];
        conversion.enter();
        for (int i = 0; i < values.length; i++) {
            try {
                Object field = (Object) getters[i].invokeExact(value);
                values[i] = step.apply(codecs[i], field);
            } catch (Error error) {
                throw error;
            } catch (Throwable failure) {
                throw new EntityDataException(names.get(i), failure);
            }
        }
        conversion.exit();
        return values;
    }

    private Object make(@Nullable Object[] values, @Nullable BitSet leftAlone) {
        try {
            @Nullable Object[] arguments = type.isRecord() ? values : new Object[0];
            Object made = (Object) constructor.invokeExact(arguments);
            for (int i = 0; i < setters.length; i++) {
                if (leftAlone == null || !leftAlone.get(i)) {
                    setters[i].invokeExact(made, values[i]);
                }
            }
            return made;
        } catch (Error error) {
            throw error;
        } catch (Throwable failure) {
            throw new EntityDataException("The constructor of " + type.getName(), failure);
        }
    }

    private static List<Field> fieldsOf(Class<?> type) throws NoSuchFieldException {
        List<Field> fields = new ArrayList<>();
        if (type.isRecord()) {
            for (RecordComponent part : type.getRecordComponents()) {
                fields.add(type.getDeclaredField(part.getName()));
            }
            return fields;
        }
        for (Class<?> c = type; c != Object.class; c = c.getSuperclass()) {
            fields.addAll(
                    0,
                    Arrays.stream(c.getDeclaredFields())
                            .filter(
                                    f ->
                                            (f.getModifiers()
                                                            & (Modifier.STATIC
                                                                    | Modifier.TRANSIENT))
                                                    == 0)
                            .toList());
        }
        if (fields.stream().anyMatch(Field::isSynthetic)) {
            throw new IllegalArgumentException(
                    type.getName()
                            + " holds the object or the variables around it: make it static");
        }
        return fields;
    }

    private <T extends AccessibleObject> T open(T member) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(
                    "%s cannot be looked into: give it a codec, or add \"opens %s;\" to its module"
                            .formatted(type.getName(), type.getPackageName()));
        }
        return member;
    }
}
