package org.ragnavoxel.ecs;

import java.util.Objects;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.run.CommandBuffer.Kind;

/**
 * Structural changes to make later, at the world's next {@link World#flush()}. Any thread may
 * record them.
 *
 * <p>They are applied in the order recorded. Those of parallel callbacks and parallel systems come
 * in the order that one thread would have given. A command whose entity is dead by its turn is
 * dropped. A split component is copied when it is recorded.
 */
public final class Commands {
    private static final long NO_ENTITY = -1;

    private final World world;

    Commands(World world) {
        this.world = world;
    }

    /**
     * Creates an entity later. To learn its handle, create it in {@link #custom}.
     *
     * @param components its components, each of a different class
     */
    public void create(Object... components) {
        Object[] copies = new Object[components.length];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = snapshot(components[i]);
        }
        record(Kind.CREATE, NO_ENTITY, copies);
    }

    /**
     * Destroys an entity later.
     *
     * @param entity the entity
     */
    public void destroy(Entity entity) {
        record(Kind.DESTROY, entity.bits(), Kind.DESTROY);
    }

    /**
     * Adds or replaces a component later.
     *
     * @param entity the entity
     * @param component the component
     */
    public void add(Entity entity, Object component) {
        record(Kind.ADD, entity.bits(), snapshot(component));
    }

    /**
     * Removes a component later, if the entity has it then.
     *
     * @param entity the entity
     * @param type the component's class
     */
    public void remove(Entity entity, Class<?> type) {
        record(Kind.REMOVE, entity.bits(), Objects.requireNonNull(type, "type"));
    }

    /**
     * Makes one entity the child of another later. If either is dead by then, nothing happens.
     *
     * @param child the entity to attach
     * @param parent its new parent
     */
    public void setParent(Entity child, Entity parent) {
        record(Kind.SET_PARENT, child.bits(), Objects.requireNonNull(parent, "parent"));
    }

    /**
     * Takes an entity from its parent later, if it has one then.
     *
     * @param child the entity
     */
    public void removeParent(Entity child) {
        record(Kind.REMOVE_PARENT, child.bits(), Kind.REMOVE_PARENT);
    }

    /**
     * Runs any code later, when it may change the world directly.
     *
     * @param command the code
     */
    public void custom(Consumer<World> command) {
        record(Kind.CUSTOM, NO_ENTITY, Objects.requireNonNull(command, "command"));
    }

    @SuppressWarnings("unchecked")
    void apply(Kind kind, long handle, Object argument) {
        Entity entity = Entity.ofBits(handle);
        if (kind != Kind.CREATE && kind != Kind.CUSTOM && !world.alive(entity)) {
            return;
        }
        switch (kind) {
            case CREATE -> world.create((Object[]) argument);
            case DESTROY -> world.destroy(entity);
            case ADD -> world.add(entity, argument);
            case REMOVE -> world.remove(entity, (Class<?>) argument);
            case SET_PARENT -> {
                if (world.alive((Entity) argument)) {
                    world.setParent(entity, (Entity) argument);
                }
            }
            case REMOVE_PARENT -> world.removeParent(entity);
            case CUSTOM -> ((Consumer<World>) argument).accept(world);
        }
    }

    private void record(Kind kind, long entity, Object argument) {
        world.contexts.current().recorder().add(kind, entity, argument);
    }

    private static Object snapshot(Object component) {
        return ComponentType.of(ComponentType.keyOf(component)).snapshot(component);
    }
}
