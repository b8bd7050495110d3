package org.ragnavoxel.ecs.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntitySnapshot;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/**
 * Gives components stable names and turns them into data and back, for saves, prefabs, messages and
 * inspectors alike. Any thread may call it.
 *
 * <p>Codecs are derived from the classes: primitives and their boxes, strings, enums, records,
 * sealed types, plain classes, arrays, collections, maps, optionals, {@link Entity} and {@link
 * EntityRef}. Any other type needs a {@link #codec} or is an {@linkplain #assets() asset}, and must
 * be declared so before a component that holds it is registered.
 */
public final class ComponentRegistry {
    private final CodecTable codecs = new CodecTable();
    private final AssetRegistry assets = new AssetRegistry(codecs);
    private final Map<String, Registration<?>> byName = new ConcurrentHashMap<>();
    private final Map<Class<?>, Registration<?>> byType = new ConcurrentHashMap<>();

    /** The names of the classes that are yet to be registered lazily. */
    private final Map<Class<?>, String> pending = new ConcurrentHashMap<>();

    /** Makes an empty registry. Worlds share one by having it as a resource. */
    public ComponentRegistry() {}

    /**
     * {@return a world's registry, which is made its resource if it has none}
     *
     * @param world the world
     */
    public static ComponentRegistry of(World world) {
        synchronized (world) {
            if (world.tryResource(ComponentRegistry.class).isEmpty()) {
                world.setResource(new ComponentRegistry());
            }
            return world.resource(ComponentRegistry.class);
        }
    }

    /**
     * Registers a class of component. An entity that has one is saved, unless the registration is
     * {@linkplain Registration#passive passive}. Doing the same twice is harmless.
     *
     * @param <T> the component
     * @param name a name that stays the same in later versions, such as {@code "game:health"}
     * @param type its class
     * @return the registration, to say more about it
     * @throws IllegalArgumentException if the name or the class is taken, or a field has no codec
     */
    public synchronized <T> Registration<T> register(String name, Class<T> type) {
        var _ = ComponentType.of(type); // Refuses a class that cannot be a component.
        Registration<T> known = registered(type);
        if (known != null && known.name().equals(name)) {
            return known;
        }
        if (known != null) {
            throw new IllegalArgumentException(
                    "%s is registered as \"%s\" already".formatted(type.getName(), known.name()));
        }
        Registration<T> registration = new Registration<>(this, name, type, codecs.of(type));
        addName(name, registration);
        byType.put(type, registration);
        pending.remove(type);
        return registration;
    }

    /**
     * Has a class {@linkplain #register registered} when it is first looked up, by its class or its
     * name. That serves a plugin, which is installed before the game declares its codecs and
     * assets, and does not know when the game first saves or loads.
     *
     * @param name the component's name
     * @param type its class
     */
    public synchronized void registerLazily(String name, Class<?> type) {
        if (!byType.containsKey(type)) {
            pending.put(type, name);
        }
    }

    /**
     * Stores a type as a stand-in of another. The functions may run on any thread, and also make
     * the copies that saves and prefabs need.
     *
     * @param <T> the type
     * @param <S> the stand-in
     * @param type a class or an interface, as fields declare it
     * @param standIn a class that has a codec, such as a record, {@code String} or {@code byte[]}
     * @param encode makes the stand-in
     * @param decode makes a new value from it, or throws if it is not a valid one
     */
    public <T, S> void codec(
            Class<T> type, Class<S> standIn, Function<T, S> encode, Function<S, T> decode) {
        codecs.put(type, new StandInCodec(type, standIn, codecs.of(standIn), encode, decode));
    }

    /**
     * Does what {@link #codec} does for a type that is immutable and may be large. Copies of a
     * component share the instance, it is encoded once, and equal data is read as one instance. One
     * that has an asset id is stored as that.
     *
     * @param <T> the type
     * @param <S> the stand-in
     * @param type a class or an interface, as fields declare it
     * @param standIn a class that has a codec and holds no entity
     * @param encode makes the stand-in
     * @param decode makes a value from it, or throws if it is not a valid one
     */
    public synchronized <T, S> void sharedCodec(
            Class<T> type, Class<S> standIn, Function<T, S> encode, Function<S, T> decode) {
        ValueCodec codec = new StandInCodec(type, standIn, codecs.of(standIn), encode, decode);
        if (codec.refers) {
            throw new IllegalArgumentException(
                    standIn.getName() + " can hold an entity or itself, so it cannot be shared");
        }
        SharedCodec shared = codecs.shared(type);
        if (shared.byValue != null) {
            throw new IllegalStateException(type.getName() + " has a codec already");
        }
        shared.byValue = codec;
    }

    /**
     * {@return the compact byte form of a type, for a network}
     *
     * @param <T> the type
     * @param type its class, which needs a codec but no registration
     * @throws IllegalArgumentException if a field has no codec
     */
    public <T> CompactCodec<T> compact(Class<T> type) {
        return new CompactCodec<>(type, codecs.of(type));
    }

    /** {@return the ids of models, sounds and the like} */
    public AssetRegistry assets() {
        return assets;
    }

    /**
     * {@return the registration of a class, if there is one}
     *
     * @param <T> the component
     * @param type its class
     */
    public <T> Optional<Registration<T>> find(Class<T> type) {
        return Optional.ofNullable(lookUp(type));
    }

    /**
     * {@return the registration of a name, present or former, if there is one}
     *
     * @param name the name
     */
    public Optional<Registration<?>> find(String name) {
        return Optional.ofNullable(lookUp(name));
    }

    /** {@return all registrations, in the order of their names} */
    public List<Registration<?>> registrations() {
        return byType.values().stream().sorted(Comparator.comparing(Registration::name)).toList();
    }

    /**
     * {@return a component as data}
     *
     * @param component one of a registered class
     * @param ids names the entities that it refers to
     * @throws EntityDataException if one of its values cannot be stored
     */
    public ComponentData toData(Object component, Function<Entity, EntityId> ids) {
        Registration<?> registration = lookUp(ComponentType.keyOf(component));
        if (registration == null) {
            throw new IllegalArgumentException(
                    component.getClass().getName() + " is not registered");
        }
        return registration.write(component, Conversion.writing(ids));
    }

    /**
     * {@return a component made from data, after any migrations}
     *
     * @param data the data
     * @param handles finds the entities that it refers to
     * @throws EntityDataException if the name is not registered or the data does not fit the class
     */
    public Object fromData(ComponentData data, Function<EntityId, Entity> handles) {
        Registration<?> registration = lookUp(data.name());
        if (registration == null) {
            throw new EntityDataException("No component is registered as \"" + data.name() + "\"");
        }
        return registration.read(data, Conversion.reading(handles));
    }

    /**
     * {@return an entity's registered and {@linkplain UnknownComponents unknown} components as
     * data, in the order of their names}
     *
     * @param state the entity
     * @param ids names it and the entities that it refers to
     * @throws EntityDataException if one of its values cannot be stored
     */
    public EntityData toData(EntityState state, Function<Entity, EntityId> ids) {
        List<ComponentData> components = new ArrayList<>();
        for (Object component : state.components()) {
            if (lookUp(ComponentType.keyOf(component)) != null) {
                components.add(toData(component, ids));
            }
        }
        UnknownComponents unknown = state.find(UnknownComponents.class);
        for (ComponentData kept :
                unknown == null ? List.<ComponentData>of() : unknown.components()) {
            Registration<?> now = byName.get(kept.name());
            if (now == null || state.find(now.type()) == null) {
                components.add(kept);
            }
        }
        components.sort(Comparator.comparing(ComponentData::name));
        Entity parent = state.parent();
        return new EntityData(
                ids.apply(state.entity()), parent == null ? null : ids.apply(parent), components);
    }

    /**
     * {@return an entity made from data} What cannot be read is kept in {@link UnknownComponents}.
     *
     * @param data the data
     * @param handles finds it and the entities that it refers to
     */
    public EntityState fromData(EntityData data, Function<EntityId, Entity> handles) {
        Map<Class<?>, Object> components = new LinkedHashMap<>();
        List<ComponentData> kept = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        for (ComponentData stored : data.components()) {
            try {
                Object component = fromData(stored, handles);
                if (components.putIfAbsent(ComponentType.keyOf(component), component) != null) {
                    throw new EntityDataException("An entity has \"" + stored.name() + "\" twice");
                }
            } catch (EntityDataException unread) {
                kept.add(stored);
                reasons.add(String.valueOf(unread.getMessage()));
            }
        }
        if (!kept.isEmpty()) {
            components.put(UnknownComponents.class, new UnknownComponents(kept, reasons));
        }
        EntityId parent = data.parent();
        return new EntityState(
                handles.apply(data.id()),
                parent == null ? null : handles.apply(parent),
                List.copyOf(components.values()));
    }

    /**
     * {@return a deep copy of a component, which shares only what is immutable and its assets}
     *
     * @param <T> its class, which needs a codec but no registration
     * @param component the component
     * @param remap gives the entity that the copy refers to in place of each of the original's
     */
    @SuppressWarnings("unchecked")
    public <T> T copy(T component, UnaryOperator<Entity> remap) {
        Class<?> type = ComponentType.keyOf(component);
        if (type == UnknownComponents.class) {
            return component;
        }
        Registration<?> registration = lookUp(type);
        ValueCodec codec = registration == null ? codecs.of(type) : registration.codec;
        return (T) Objects.requireNonNull(codec.copy(component, Conversion.copying(remap)));
    }

    /**
     * {@return a copy of the entities that are saved, with their registered and unknown components}
     * Those are the ones that have a registered component which is not passive, or an unknown one,
     * and their descendants. Another thread can then turn it into data.
     *
     * @param world the world
     */
    public EntitySnapshot snapshot(World world) {
        return world.snapshot(this::makesSaved, this::copier);
    }

    /**
     * {@return a copy of one entity's registered and unknown components, as a snapshot makes it}
     *
     * @param world the world
     * @param entity a living entity
     */
    public EntityState stateOf(World world, Entity entity) {
        List<Object> copies = new ArrayList<>();
        for (Class<?> type : world.componentTypes(entity)) {
            UnaryOperator<Object> copier = copier(type);
            if (copier != null) {
                copies.add(copier.apply(world.get(entity, type)));
            }
        }
        return new EntityState(entity, world.parent(entity).orElse(null), copies);
    }

    /**
     * {@return whether an entity is saved because it has a component of a class}
     *
     * @param type the class
     */
    public boolean makesSaved(Class<?> type) {
        Registration<?> registration = lookUp(type);
        return registration == null ? type == UnknownComponents.class : !registration.isPassive();
    }

    /** {@return the classes that {@link #makesSaved} holds for, without registering any} */
    public List<Class<?>> savedTypes() {
        Set<Class<?>> types = new LinkedHashSet<>(List.of(UnknownComponents.class));
        List<Class<?>> lazy = List.copyOf(pending.keySet());
        registrations().stream()
                .filter(registration -> !registration.isPassive())
                .forEach(registration -> types.add(registration.type()));
        types.addAll(lazy);
        return List.copyOf(types);
    }

    synchronized void addName(String name, Registration<?> registration) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A component's name cannot be blank");
        }
        Registration<?> other = byName.putIfAbsent(name, registration);
        if (other != null && !other.equals(registration)) {
            throw new IllegalArgumentException(
                    "The name \"%s\" is taken by %s".formatted(name, other.type().getName()));
        }
    }

    @SuppressWarnings("unchecked")
    private <T> @Nullable Registration<T> registered(Class<T> type) {
        return (Registration<T>) byType.get(type);
    }

    private <T> @Nullable Registration<T> lookUp(Class<T> type) {
        String name = pending.get(type);
        return name == null ? registered(type) : register(name, type);
    }

    private @Nullable Registration<?> lookUp(String name) {
        for (Map.Entry<Class<?>, String> each : pending.entrySet()) {
            if (each.getValue().equals(name)) {
                return register(name, each.getKey());
            }
        }
        return byName.get(name);
    }

    private @Nullable UnaryOperator<Object> copier(Class<?> type) {
        Registration<?> registration = lookUp(type);
        if (registration == null) {
            return type == UnknownComponents.class ? UnaryOperator.identity() : null;
        }
        ValueCodec codec = registration.codec;
        if (codec.immutable) {
            return UnaryOperator.identity();
        }
        Conversion conversion = Conversion.copying(null);
        return component -> {
            try {
                return codec.copyValue(component, conversion);
            } catch (RuntimeException failure) {
                throw new EntityDataException(
                        "Cannot copy \"" + registration.name() + "\"", failure);
            }
        };
    }
}
