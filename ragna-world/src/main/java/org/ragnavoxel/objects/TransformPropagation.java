package org.ragnavoxel.objects;

import java.util.ArrayDeque;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Lookup;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;

/**
 * Works out the {@link Transform} of each child that has a {@link LocalTransform}. An engine does
 * so in every frame and after each physics step.
 */
public final class TransformPropagation {
    private static final Transform ORIGIN = Transform.at(0, 0, 0);

    private record Placed(Entity entity, Transform transform) {}

    private TransformPropagation() {}

    /**
     * Places the children, parents first, and gives a transform to any that lacks one. A parent
     * with no transform counts as the world's origin. A transform that is right already is not
     * written. Call it on the world's thread, outside any iteration.
     */
    public static void propagate(World world) {
        Query1<LocalTransform> children = world.query(LocalTransform.class);
        if (children.count() == 0) {
            return;
        }
        Lookup<LocalTransform> locals = world.lookup(LocalTransform.class);
        var open = new ArrayDeque<Placed>();
        for (Entity entity : children.entities()) {
            Entity parent = world.parent(entity).orElse(null);
            if (parent != null && !follows(world, parent)) {
                Transform above =
                        world.has(parent, Transform.class)
                                ? world.get(parent, Transform.class)
                                : ORIGIN;
                open.push(new Placed(entity, locals.get(entity).in(above)));
            }
            while (!open.isEmpty()) {
                Placed next = open.pop();
                store(world, next);
                for (Entity child : world.children(next.entity)) {
                    if (world.has(child, LocalTransform.class)) {
                        open.push(new Placed(child, locals.get(child).in(next.transform)));
                    }
                }
            }
        }
    }

    private static boolean follows(World world, Entity entity) {
        return world.has(entity, LocalTransform.class) && world.parent(entity).isPresent();
    }

    private static void store(World world, Placed placed) {
        if (!world.has(placed.entity, Transform.class)
                || !world.get(placed.entity, Transform.class).equals(placed.transform)) {
            world.add(placed.entity, placed.transform);
        }
    }
}
