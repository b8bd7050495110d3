package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;

/** The entities of an object of which nothing was left, for an undo to give back. */
final class DestroyedObject {
    private final World world;
    private final List<EntityState> tree = new ArrayList<>();
    private final @Nullable Piece parentObject;

    /**
     * Notes some entities as they are now.
     *
     * @param members the object, and then what is destroyed with it, parents first
     * @param parentObject its parent if that is breakable, and so may come back as another entity
     */
    DestroyedObject(World world, List<Entity> members, @Nullable Piece parentObject) {
        this.world = world;
        this.parentObject = parentObject;
        for (Entity member : members) {
            Entity parent = world.parent(member).orElse(null);
            tree.add(new EntityState(member, parent, world.components(member)));
        }
    }

    /**
     * Returns them as new entities, whose registered components refer to one another as before.
     *
     * @param root the object's reserved handle
     * @param own components of the object that replace those of their classes
     */
    List<EntityState> revive(Entity root, List<Object> own) {
        Map<Entity, Entity> handles = new HashMap<>();
        for (EntityState member : tree) {
            handles.put(member.entity(), handles.isEmpty() ? root : world.reserve());
        }
        List<EntityState> states = new ArrayList<>();
        for (EntityState member : tree) {
            boolean isRoot = states.isEmpty();
            List<Object> all = new ArrayList<>(isRoot ? own : List.of());
            for (Object component : member.components()) {
                if (!isRoot || own.stream().noneMatch(component.getClass()::isInstance)) {
                    all.add(renewed(component, handles));
                }
            }
            Entity parent = isRoot ? livingParent() : handles.get(member.parent());
            states.add(new EntityState(handles.getOrDefault(member.entity(), root), parent, all));
        }
        return states;
    }

    /** A copy of a body that has closed is a new body. */
    private Object renewed(Object component, Map<Entity, Entity> handles) {
        ComponentRegistry registry = ComponentRegistry.of(world);
        return registry.find(component.getClass()).isEmpty()
                ? component
                : registry.copy(component, entity -> handles.getOrDefault(entity, entity));
    }

    private @Nullable Entity livingParent() {
        Entity parent = tree.getFirst().parent();
        if (parent != null && !world.alive(parent) && parentObject != null) {
            parent = parentObject.entity;
        }
        return parent != null && world.alive(parent) ? parent : null;
    }
}
