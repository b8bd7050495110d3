package org.ragnavoxel.ecs.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/**
 * A tree of entities to create again and again, in any world. Each instance gets deep copies of the
 * components, in which references to the prefab's own entities lead to those of that instance.
 * Immutable, as long as nothing changes the components that it was built from.
 */
public final class Prefab {
    private static final long ORIGIN = 0;

    /** The root is the first. Their handles are placeholders, which no world has. */
    private final List<EntityState> members;

    private Prefab(List<EntityState> members) {
        this.members = List.copyOf(members);
    }

    /**
     * {@return a builder that has the root}
     *
     * @param components the root's components
     */
    public static Builder builder(Object... components) {
        return new Builder(components);
    }

    /**
     * {@return a prefab of an entity and its descendants as they are now} It has their registered
     * components. References to other entities stay as they are.
     *
     * @param world the world
     * @param root a living entity
     */
    public static Prefab of(World world, Entity root) {
        ComponentRegistry registry = ComponentRegistry.of(world);
        List<Entity> tree = world.subtree(root);
        Map<Entity, Entity> placeholders = new HashMap<>();
        tree.forEach(entity -> placeholders.put(entity, placeholder(placeholders.size())));
        UnaryOperator<Entity> remap = entity -> placeholders.getOrDefault(entity, entity);
        List<EntityState> members = new ArrayList<>();
        for (Entity entity : tree) {
            members.add(
                    new EntityState(
                            remap.apply(entity),
                            world.parent(entity).map(placeholders::get).orElse(null),
                            world.componentTypes(entity).stream()
                                    .filter(type -> registry.find(type).isPresent())
                                    .<Object>map(
                                            type -> registry.copy(world.get(entity, type), remap))
                                    .toList()));
        }
        return new Prefab(members);
    }

    /**
     * {@return the prefab in some bytes, with its components migrated}
     *
     * @param registry has its components and assets
     * @param bytes a result of {@link #toBytes}
     * @throws EntityDataException if they are anything else, or a component cannot be read
     */
    public static Prefab fromBytes(ComponentRegistry registry, byte[] bytes) {
        List<EntityData> tree = EntityFormat.decode(bytes);
        if (tree.isEmpty()) {
            throw new EntityDataException("A prefab needs at least one entity");
        }
        Map<EntityId, Entity> placeholders = new HashMap<>();
        for (EntityData data : tree) {
            if (placeholders.isEmpty()
                    ? data.parent() != null
                    : !placeholders.containsKey(data.parent())) {
                throw new EntityDataException("The entities of a prefab must be one tree");
            }
            placeholders.put(data.id(), placeholder(placeholders.size()));
        }
        List<EntityState> members = new ArrayList<>();
        for (EntityData data : tree) {
            EntityState state =
                    registry.fromData(data, id -> placeholders.getOrDefault(id, Entity.NONE));
            UnknownComponents unknown = state.find(UnknownComponents.class);
            if (unknown != null) {
                throw new EntityDataException(unknown.reasons().getFirst());
            }
            members.add(state);
        }
        return new Prefab(members);
    }

    /**
     * {@return this prefab in {@link EntityFormat}} References to entities outside it become {@link
     * Entity#NONE}.
     *
     * @param registry has all its components
     */
    public byte[] toBytes(ComponentRegistry registry) {
        Function<Entity, EntityId> ids =
                entity -> {
                    int number = numberOf(entity, members.size());
                    return number < 0 ? EntityId.NONE : new EntityId(ORIGIN, number);
                };
        List<EntityData> tree = new ArrayList<>();
        for (EntityState member : members) {
            Entity parent = member.parent();
            tree.add(
                    new EntityData(
                            ids.apply(member.entity()),
                            parent == null ? null : ids.apply(parent),
                            member.components().stream()
                                    .map(c -> registry.toData(c, ids))
                                    .toList()));
        }
        return EntityFormat.encode(tree);
    }

    /** {@return how many entities an instance has} */
    public int size() {
        return members.size();
    }

    /**
     * Creates an instance. This is allowed during iteration, but not in parallel work.
     *
     * @param world the world, whose registry copies the components
     * @param components further components of the root, which replace those of their classes
     * @return the root
     */
    public Entity spawn(World world, Object... components) {
        ComponentRegistry registry = ComponentRegistry.of(world);
        List<Entity> handles = new ArrayList<>();
        UnaryOperator<Entity> remap =
                entity -> {
                    int number = numberOf(entity, members.size());
                    return number < 0 ? entity : handles.get(number);
                };
        try {
            members.forEach(_ -> handles.add(world.reserve()));
            List<EntityState> states = new ArrayList<>();
            for (EntityState member : members) {
                List<Object> copies = new ArrayList<>();
                member.components()
                        .forEach(component -> copies.add(registry.copy(component, remap)));
                Entity parent = member.parent();
                states.add(
                        new EntityState(
                                remap.apply(member.entity()),
                                parent == null ? null : remap.apply(parent),
                                parent == null ? replacing(copies, components) : copies));
            }
            world.restore(states);
            return handles.getFirst();
        } finally {
            handles.forEach(world::release); // Only a failure leaves any reserved.
        }
    }

    private static List<Object> replacing(List<Object> components, Object[] others) {
        List<Object> all = new ArrayList<>(components);
        for (Object other : others) {
            all.removeIf(old -> ComponentType.keyOf(old) == ComponentType.keyOf(other));
            all.add(other);
        }
        return all;
    }

    /** The indices below that of {@link Entity#NONE}. */
    private static Entity placeholder(int number) {
        return new Entity(-2 - number, 0);
    }

    /** Returns -1 for an entity that is no placeholder. */
    private static int numberOf(Entity entity, int count) {
        return entity.index() < -1 && -2 - entity.index() < count ? -2 - entity.index() : -1;
    }

    /**
     * Puts a prefab together. Its entities are placeholders, which components of the same prefab
     * can refer to. Components need a codec but no registration. For one thread at a time.
     */
    public static final class Builder {
        private final List<EntityState> members = new ArrayList<>();

        private Builder(Object[] components) {
            members.add(new EntityState(root(), null, replacing(List.of(), components)));
        }

        /** {@return the placeholder of the root} */
        public Entity root() {
            return placeholder(0);
        }

        /**
         * Adds an entity.
         *
         * @param parent a placeholder of this builder
         * @param components its components
         * @return its placeholder
         */
        public Entity child(Entity parent, Object... components) {
            Entity child = placeholder(members.size());
            members.add(
                    new EntityState(
                            child,
                            members.get(require(parent)).entity(),
                            replacing(List.of(), components)));
            return child;
        }

        /**
         * Adds or replaces components, such as one that refers to a later entity.
         *
         * @param member a placeholder of this builder
         * @param components the components
         */
        public void add(Entity member, Object... components) {
            EntityState old = members.get(require(member));
            members.set(
                    require(member),
                    new EntityState(member, old.parent(), replacing(old.components(), components)));
        }

        /** {@return the prefab} */
        public Prefab build() {
            return new Prefab(members);
        }

        private int require(Entity member) {
            int number = numberOf(member, members.size());
            if (number < 0) {
                throw new IllegalArgumentException(member + " is no part of this prefab");
            }
            return number;
        }
    }
}
