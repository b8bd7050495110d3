package org.ragnavoxel.ecs.data;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;

/**
 * Pairs a world's handles with the ids that its entities have outside it, and moves entities in and
 * out under those ids. An id that is referred to before its entity has arrived gets a reserved
 * handle, so references hold in whatever order entities come. Use it on the world's thread; any
 * thread may call {@link #idOf}.
 */
public final class EntityIds {
    private final World world;
    private final ComponentRegistry registry;
    private final long origin;

    /** The id of an entity that was created here follows from its handle, and needs no entry. */
    private final Map<Entity, EntityId> ids = new ConcurrentHashMap<>();

    private final Map<EntityId, Entity> handles = new HashMap<>();

    /**
     * Begins a new origin.
     *
     * @param world the world, whose {@link ComponentRegistry} it uses
     */
    public EntityIds(World world) {
        this.world = world;
        registry = ComponentRegistry.of(world);
        origin = new SecureRandom().nextLong() | 1;
    }

    /**
     * {@return an entity's id, which stays the same wherever it is loaded}
     *
     * @param entity any handle
     */
    public EntityId idOf(Entity entity) {
        EntityId id = ids.get(entity);
        return id != null ? id : new EntityId(origin, entity.bits());
    }

    /**
     * {@return the handle of an id: that of its living entity, or else a reserved one}
     *
     * @param id any id
     */
    public Entity handleOf(EntityId id) {
        if (id.equals(EntityId.NONE)) {
            return Entity.NONE;
        }
        Entity entity = handles.get(id);
        if (entity == null && id.origin() == origin) {
            entity = Entity.ofBits(id.serial());
        }
        if (entity == null || !(world.alive(entity) || world.isReserved(entity))) {
            entity = world.reserve();
            remember(entity, id);
        }
        return entity;
    }

    /**
     * {@return living entities as data, with their registered components}
     *
     * @param entities the entities, with parents before their children, as {@code World.subtree}
     *     gives them
     */
    public List<EntityData> export(List<Entity> entities) {
        return entities.stream()
                .map(e -> new EntityState(e, world.parent(e).orElse(null), world.components(e)))
                .map(state -> registry.toData(state, this::idOf))
                .toList();
    }

    /**
     * Creates entities from data, but for those that are alive already. One whose parent is neither
     * alive nor earlier in the list gets none.
     *
     * @param entities the data
     * @return the entities that were created
     */
    public List<Entity> load(List<EntityData> entities) {
        List<EntityState> states = new ArrayList<>();
        Set<Entity> created = new LinkedHashSet<>();
        for (EntityData data : entities) {
            Entity entity = handleOf(data.id());
            if (!world.alive(entity) && !created.contains(entity)) {
                EntityState state = registry.fromData(data, this::handleOf);
                Entity parent = state.parent();
                boolean attached =
                        parent != null && (created.contains(parent) || world.alive(parent));
                states.add(new EntityState(entity, attached ? parent : null, state.components()));
                created.add(entity);
            }
        }
        world.restore(states);
        return List.copyOf(created);
    }

    /**
     * Suspends an entity and its descendants, which keep their handles for a later {@link #load}.
     *
     * @param entity a living entity
     */
    public void unload(Entity entity) {
        world.subtree(entity).forEach(member -> remember(member, idOf(member)));
        world.suspend(entity);
    }

    /**
     * Has the entity of an id come under a certain handle when it is loaded.
     *
     * @param handle a reserved handle
     * @param id an id whose entity is not alive
     */
    public void assign(Entity handle, EntityId id) {
        if (!world.isReserved(handle) || world.alive(handleOf(id))) {
            throw new IllegalArgumentException(
                    "The handle must be reserved, and the id's entity not alive");
        }
        remember(handle, id);
    }

    /** {@return how many handles have an entry here} */
    public int size() {
        return ids.size();
    }

    /**
     * Drops the entries of entities that are not alive and that no registered component refers to,
     * and releases their handles. Such an entity gets a new handle if it is loaded later.
     *
     * @param held further handles to keep
     */
    public void forgetUnused(Set<Entity> held) {
        Set<Entity> referred = new HashSet<>(held);
        UnaryOperator<Entity> note =
                entity -> {
                    referred.add(entity);
                    return entity;
                };
        Predicate<Class<?>> refers =
                type -> registry.find(type).filter(r -> r.codec.refers).isPresent();
        for (EntityState state :
                world.snapshot(refers, type -> refers.test(type) ? UnaryOperator.identity() : null)
                        .states()) {
            state.components().forEach(component -> registry.copy(component, note));
        }
        for (var entries = ids.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<Entity, EntityId> entry = entries.next();
            if (!world.alive(entry.getKey()) && !referred.contains(entry.getKey())) {
                world.release(entry.getKey());
                handles.remove(entry.getValue(), entry.getKey());
                entries.remove();
            }
        }
    }

    private void remember(Entity entity, EntityId id) {
        ids.put(entity, id);
        handles.put(id, entity);
    }
}
