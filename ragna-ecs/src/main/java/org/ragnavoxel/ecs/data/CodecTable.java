package org.ragnavoxel.ecs.data;

import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;

/** A registry's codecs: those that it was given, and those derived from classes. Thread-safe. */
final class CodecTable {
    /** A generic type that nests itself ever deeper would have no end. */
    private static final int MAX_NESTING = 64;

    private final Map<Resolved, ValueCodec> codecs = new HashMap<>();

    /** The types derived since the outermost call began, which a failure takes back. */
    private final List<Resolved> derived = new ArrayList<>();

    private int nesting;

    /** A type with no variables left. An array's one argument is its item. */
    private record Resolved(Class<?> raw, List<Resolved> arguments) {}

    synchronized ValueCodec of(Class<?> type) {
        derived.clear();
        nesting = 0;
        try {
            return of(resolve(type, Map.of()));
        } catch (RuntimeException failure) {
            derived.forEach(codecs::remove);
            throw failure;
        }
    }

    synchronized void put(Class<?> type, ValueCodec codec) {
        if (codecs.putIfAbsent(resolve(type, Map.of()), codec) != null) {
            throw new IllegalStateException(
                    type.getName()
                            + " has a codec already. Declare codecs and assets before registering"
                            + " what holds them.");
        }
    }

    /** Returns the codec of a type of asset, which it makes one if it is nothing else yet. */
    synchronized SharedCodec shared(Class<?> type) {
        SharedCodec known = findShared(type);
        if (known != null) {
            return known;
        }
        SharedCodec fresh = new SharedCodec(type);
        put(type, fresh);
        return fresh;
    }

    synchronized @Nullable SharedCodec findShared(Class<?> type) {
        return codecs.get(resolve(type, Map.of())) instanceof SharedCodec shared ? shared : null;
    }

    private ValueCodec of(Resolved type) {
        ValueCodec known = codecs.get(type);
        if (known instanceof StructCodec struct) {
            struct.noteUse();
        }
        if (known != null) {
            return known;
        }
        ValueCodec given = codecs.get(new Resolved(type.raw, List.of()));
        if (given instanceof StandInCodec || given instanceof SharedCodec) {
            return given;
        }
        if (++nesting > MAX_NESTING) {
            throw refusal(type, "it nests types more than " + MAX_NESTING + " deep");
        }
        ValueCodec codec = remember(type, derive(type));
        nesting--;
        return codec;
    }

    private ValueCodec derive(Resolved type) {
        Class<?> raw = type.raw;
        List<Resolved> arguments = type.arguments;
        ValueCodec codec = raw == Entity.class ? new EntityCodec(false) : ScalarCodec.of(raw);
        if (codec != null) {
            return codec;
        }
        if (raw.isArray()) {
            return ContainerCodecs.array(raw.componentType(), of(arguments.getFirst()));
        }
        if (raw.getName().startsWith("java.")) {
            return deriveContainer(type);
        }
        if (VariantCodec.suits(raw)) {
            VariantCodec variant = remember(type, new VariantCodec(raw));
            variant.resolve(subclass -> of(resolve(subclass, Map.of())));
            return variant;
        }
        if (Modifier.isAbstract(raw.getModifiers()) || raw.isHidden()) {
            throw refusal(type, "it is abstract and not sealed");
        }
        Map<Type, Resolved> variables = variablesOf(type);
        try {
            StructCodec struct = remember(type, new StructCodec(raw));
            struct.resolve(field -> ofField(field, variables));
            return struct;
        } catch (ReflectiveOperationException failure) {
            throw new IllegalArgumentException("Cannot reach into " + raw.getName(), failure);
        }
    }

    private ValueCodec deriveContainer(Resolved type) {
        List<Resolved> items = type.arguments;
        ValueCodec codec = null;
        if (items.size() == 1 && type.raw == Optional.class) {
            codec = ContainerCodecs.optional(of(items.getFirst()));
        } else if (items.size() == 1 && Collection.class.isAssignableFrom(type.raw)) {
            codec =
                    ContainerCodecs.collection(
                            type.raw, items.getFirst().raw, of(items.getFirst()));
        } else if (items.size() == 2 && Map.class.isAssignableFrom(type.raw)) {
            codec =
                    ContainerCodecs.map(
                            type.raw,
                            items.getFirst().raw,
                            of(items.getFirst()),
                            of(items.getLast()));
        }
        if (codec == null) {
            throw refusal(type, "it is not one of the JDK's types that are known");
        }
        return codec;
    }

    private ValueCodec ofField(Field field, Map<Type, Resolved> variables) {
        try {
            if (!field.isAnnotationPresent(EntityRef.class)) {
                return of(resolve(field.getGenericType(), variables));
            }
            if (field.getType() != long.class) {
                throw new IllegalArgumentException("@EntityRef belongs on a long");
            }
            return new EntityCodec(true);
        } catch (IllegalArgumentException failure) {
            throw new IllegalArgumentException(
                    "%s.%s: %s"
                            .formatted(
                                    field.getDeclaringClass().getSimpleName(),
                                    field.getName(),
                                    failure.getMessage()),
                    failure.getCause());
        }
    }

    private <C extends ValueCodec> C remember(Resolved type, C codec) {
        codecs.put(type, codec);
        derived.add(type);
        return codec;
    }

    /** Returns what the type variables of a class and of its superclasses stand for. */
    private static Map<Type, Resolved> variablesOf(Resolved type) {
        Map<Type, Resolved> variables = new HashMap<>();
        for (Resolved each = type;
                each.raw != Object.class;
                each = resolve(each.raw.getGenericSuperclass(), variables)) {
            for (int i = 0; i < each.arguments.size(); i++) {
                variables.put(each.raw.getTypeParameters()[i], each.arguments.get(i));
            }
        }
        return variables;
    }

    private static Resolved resolve(Type type, Map<Type, Resolved> variables) {
        return switch (type) {
            case Class<?> plain when plain.isArray() ->
                    arrayOf(resolve(plain.componentType(), variables));
            case Class<?> plain -> new Resolved(plain, List.of());
            case GenericArrayType array ->
                    arrayOf(resolve(array.getGenericComponentType(), variables));
            case ParameterizedType generic ->
                    new Resolved(
                            (Class<?>) generic.getRawType(),
                            Arrays.stream(generic.getActualTypeArguments())
                                    .map(argument -> resolve(argument, variables))
                                    .toList());
            case WildcardType wildcard -> resolve(wildcard.getUpperBounds()[0], variables);
            default -> variables.getOrDefault(type, new Resolved(Object.class, List.of()));
        };
    }

    private static Resolved arrayOf(Resolved item) {
        return new Resolved(item.raw.arrayType(), List.of(item));
    }

    private static IllegalArgumentException refusal(Resolved type, String reason) {
        return new IllegalArgumentException(
                "No codec can be derived for %s, since %s. Give it one with codec, or make it an asset."
                        .formatted(type.raw.getName(), reason));
    }
}
