package org.ragnavoxel.ecs;

import static org.ragnavoxel.ecs.internal.component.HiddenClass.describe;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.HiddenClass;
import org.ragnavoxel.ecs.internal.entity.Entities;
import org.ragnavoxel.ecs.internal.storage.Directory;

/**
 * A world's lookups. Each split component gets a class of its own, so a game's call of it has one
 * receiver, in which the codec is a constant.
 */
final class Lookups {
    private static final ClassValue<Split> PROTOTYPES =
            new ClassValue<>() {
                @Override
                protected Split computeValue(Class<?> type) {
                    return generate(type);
                }
            };

    private final Entities entities;
    private final Map<Class<?>, Lookup<Object>> known = new ConcurrentHashMap<>();

    Lookups(Entities entities) {
        this.entities = entities;
    }

    @SuppressWarnings("unchecked")
    <T> Lookup<T> of(Class<T> type) {
        Lookup<Object> lookup = known.get(type);
        if (lookup == null) {
            lookup = make(type);
            known.put(type, lookup);
        }
        return (Lookup<T>) lookup;
    }

    private Lookup<Object> make(Class<?> type) {
        Directory directory = entities.directory(type);
        if (directory != null) {
            return PROTOTYPES.get(type).boundTo(entities, directory);
        }
        return new Lookup<>() {
            @Override
            public Object get(Entity entity) {
                return entities.get(entity.index(), entity.generation(), type);
            }
        };
    }

    private static Split generate(Class<?> type) {
        HiddenClass hidden = new HiddenClass();
        return hidden.define(
                MethodHandles.lookup(),
                Split.class,
                type.getName(),
                generated ->
                        generated.withMethodBody(
                                "get",
                                describe(Object.class, Entity.class),
                                ClassFile.ACC_PUBLIC,
                                code -> writeGet(hidden, code, type)));
    }

    /** Writes {@code return read(entity, CODEC)}. */
    private static void writeGet(HiddenClass hidden, CodeBuilder code, Class<?> type) {
        code.aload(0).aload(1);
        hidden.push(
                code, Objects.requireNonNull(ComponentType.of(type).codec), describe(Codec.class));
        code.invokevirtual(
                        describe(Split.class),
                        "read",
                        describe(Object.class, Entity.class, Codec.class))
                .areturn();
    }

    @SuppressWarnings("NullAway.Init") // Only a prototype is unbound, and it is never handed out.
    abstract static class Split extends Lookup<Object> implements Cloneable {
        private Entities entities;
        private Directory directory;

        final Object read(Entity entity, Codec codec) {
            return entities.get(entity.index(), entity.generation(), directory, codec);
        }

        final Split boundTo(Entities owner, Directory places) {
            try {
                Split bound = (Split) clone();
                bound.entities = owner;
                bound.directory = places;
                return bound;
            } catch (CloneNotSupportedException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }
}
