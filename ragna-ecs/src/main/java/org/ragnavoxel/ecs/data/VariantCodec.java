package org.ragnavoxel.ecs.data;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/** The codec of a sealed type: the simple name of a value's class, and the value. */
final class VariantCodec extends ValueCodec {
    private static final List<String> NAMES = List.of("type", "value");

    private final Class<?> type;
    private final Map<String, ValueCodec> byName = new TreeMap<>();
    private final Map<Class<?>, ValueCodec> byClass = new HashMap<>();
    private List<String> names = List.of();

    /** The codec is complete once {@link #resolve} has been called. */
    VariantCodec(Class<?> type) {
        this.type = type;
    }

    static boolean suits(Class<?> type) {
        return type.isSealed() && !type.isEnum() && Modifier.isAbstract(type.getModifiers());
    }

    void resolve(Function<Class<?>, ValueCodec> codecOf) {
        addSubclasses(type, codecOf);
        names = List.copyOf(byName.keySet());
        madeOf(true, List.copyOf(byName.values()));
    }

    @Override
    Object writeValue(Object value, Conversion conversion) {
        conversion.enter();
        Object data = codecOf(value).write(value, conversion);
        conversion.exit();
        String name = ComponentType.keyOf(value).getSimpleName();
        return new Struct(NAMES, new @Nullable Object[] {name, data});
    }

    @Override
    boolean ownsFields(Struct fields) {
        return true;
    }

    @Override
    Object readValue(Object data, Conversion conversion) {
        Struct struct = expect(Struct.class, data);
        String name = struct.get("type", String.class);
        ValueCodec codec = byName.get(name);
        if (codec == null) {
            throw new EntityDataException(type.getName() + " permits no class named " + name);
        }
        return codec.readValue(struct.get("value", Object.class), conversion);
    }

    @Override
    Object copyValue(Object value, Conversion conversion) {
        return Objects.requireNonNull(codecOf(value).copy(value, conversion));
    }

    @Override
    void packValue(Object value, CompactWriter out) {
        ValueCodec codec = codecOf(value);
        out.number(names.indexOf(ComponentType.keyOf(value).getSimpleName()));
        out.nesting.enter();
        codec.packValue(value, out);
        out.nesting.exit();
    }

    @Override
    Object unpackValue(CompactReader in) {
        ValueCodec codec =
                Objects.requireNonNull(byName.get(names.get((int) in.upTo(names.size() - 1L))));
        in.nesting.enter();
        Object value = codec.unpackValue(in);
        in.nesting.exit();
        return value;
    }

    @Override
    void describe(Schema schema) {
        schema.add("<");
        byName.forEach((name, codec) -> schema.add(name).add(codec));
        schema.add(">");
    }

    private ValueCodec codecOf(Object value) {
        ValueCodec codec = byClass.get(ComponentType.keyOf(value));
        if (codec == null) {
            throw new EntityDataException(
                    "%s does not name %s among the classes that it permits"
                            .formatted(type.getName(), value.getClass().getName()));
        }
        return codec;
    }

    private void addSubclasses(Class<?> sealed, Function<Class<?>, ValueCodec> codecOf) {
        for (Class<?> subclass : sealed.getPermittedSubclasses()) {
            if (suits(subclass)) {
                addSubclasses(subclass, codecOf);
            } else if (!byClass.containsKey(subclass)) {
                ValueCodec codec = codecOf.apply(subclass);
                byClass.put(subclass, codec);
                if (byName.put(subclass.getSimpleName(), codec) != null) {
                    throw new IllegalArgumentException(
                            "%s permits two classes named %s"
                                    .formatted(type.getName(), subclass.getSimpleName()));
                }
            }
        }
    }
}
