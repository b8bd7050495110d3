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
import org.ragnavoxel.ecs.internal.entity.ComponentAccess;
import org.ragnavoxel.ecs.internal.storage.Directory;
import org.ragnavoxel.ecs.internal.storage.Prefetch;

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

    private final ComponentAccess access;
    private final Map<Class<?>, Lookup<Object>> known = new ConcurrentHashMap<>();

    Lookups(ComponentAccess access) {
        this.access = access;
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
        Directory directory = access.directory(type);
        if (directory != null) {
            return PROTOTYPES.get(type).boundTo(access, directory);
        }
        return new Lookup<>() {
            @Override
            public Object get(Entity entity) {
                return access.get(entity.index(), entity.generation(), type);
            }

            @Override
            void prefetch(long[] entities, int from, int to, Prefetch batch) {
                access.prefetch(null, entities, from, to, batch);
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
        private ComponentAccess access;
        private Directory directory;

        final Object read(Entity entity, Codec codec) {
            return access.get(entity.index(), entity.generation(), directory, codec);
        }

        @Override
        final void prefetch(long[] entities, int from, int to, Prefetch batch) {
            access.prefetch(directory, entities, from, to, batch);
        }

        final Split boundTo(ComponentAccess owner, Directory places) {
            try {
                Split bound = (Split) clone();
                bound.access = owner;
                bound.directory = places;
                return bound;
            } catch (CloneNotSupportedException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }
}
