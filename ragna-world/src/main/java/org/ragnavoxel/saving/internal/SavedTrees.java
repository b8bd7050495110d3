package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.voxel.chunks.RecordKey;

/** Decides which trees of a world's living entities are saved, and in which record. */
final class SavedTrees {
    private final World world;
    private final ComponentRegistry registry;

    SavedTrees(World world, ComponentRegistry registry) {
        this.world = world;
        this.registry = registry;
    }

    /** Returns the root that an entity is saved with, or null if it is not saved. */
    @Nullable Entity rootOf(Entity entity) {
        Entity above = world.alive(entity) ? entity : null;
        while (above != null && !isNeverSaved(above) && !isRoot(above)) {
            above = world.parent(above).orElse(null);
        }
        return above != null && isRoot(above) ? above : null;
    }

    /** Returns whether any living entity is saved. */
    boolean any() {
        return registry.savedTypes().stream().anyMatch(type -> world.query(type).count() > 0);
    }

    /** Returns the roots of the living trees that are saved. */
    List<Entity> roots() {
        Set<Entity> all = new LinkedHashSet<>();
        registry.savedTypes().forEach(type -> all.addAll(world.query(type).entities()));
        return all.stream().filter(this::isRoot).toList();
    }

    /** Returns whether an entity is alive and the first of a tree that is saved. */
    boolean isRoot(Entity entity) {
        if (!world.alive(entity) || !isChosen(entity) || isNeverSaved(entity)) {
            return false;
        }
        for (var above = world.parent(entity);
                above.isPresent();
                above = world.parent(above.get())) {
            if (isChosen(above.get())) {
                return false;
            }
        }
        return true;
    }

    RecordKey placeOf(Entity root) {
        List<EntityState> outline = world.subtree(root).stream().map(this::outlineOf).toList();
        return EntityTrees.placeOf(EntityTrees.of(outline).getFirst());
    }

    private EntityState outlineOf(Entity entity) {
        List<Object> deciding = new ArrayList<>();
        for (Class<?> type : EntityTrees.DECIDING) {
            if (world.has(entity, type)) {
                deciding.add(world.get(entity, type));
            }
        }
        return new EntityState(entity, world.parent(entity).orElse(null), deciding);
    }

    private boolean isChosen(Entity entity) {
        return world.componentTypes(entity).stream().anyMatch(registry::makesSaved);
    }

    private boolean isNeverSaved(Entity entity) {
        return world.has(entity, Saved.class) && world.get(entity, Saved.class) == Saved.NEVER;
    }
}
