package org.ragnavoxel.saving.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.chunks.RecordKey;

/** Decides which entities are saved together, and where. A tree is a root and its descendants. */
final class EntityTrees {
    /** The only components that those decisions depend on. */
    static final List<Class<?>> DECIDING =
            List.of(Transform.class, Saved.class, GlobalName.class, Stowed.class);

    private EntityTrees() {}

    /**
     * Returns the trees without the entities that are never saved. A root loses any parent.
     *
     * @param states each followed by its descendants
     */
    static List<List<EntityState>> of(List<EntityState> states) {
        List<List<EntityState>> trees = new ArrayList<>();
        // The way from the root to the last entity, with those that are never saved at its end.
        var path = new ArrayDeque<Entity>();
        int savedDepth = Integer.MAX_VALUE;
        for (EntityState state : states) {
            while (!path.isEmpty() && !path.getLast().equals(state.parent())) {
                path.removeLast();
            }
            if (path.size() <= savedDepth) {
                savedDepth =
                        state.find(Saved.class) == Saved.NEVER ? path.size() : Integer.MAX_VALUE;
            }
            if (path.size() < savedDepth) {
                if (path.isEmpty()) {
                    trees.add(new ArrayList<>());
                }
                trees.getLast()
                        .add(new EntityState(state.entity(), path.peekLast(), state.components()));
            }
            path.add(state.entity());
        }
        return trees;
    }

    /** A member that is always loaded, such as a player in a car, makes its whole tree so. */
    static RecordKey placeOf(List<EntityState> tree) {
        GlobalName name = tree.getFirst().find(GlobalName.class);
        if (name != null && tree.size() == 1 && tree.getFirst().find(Stowed.class) != null) {
            return EntityRecords.placeOfStowed(name.name());
        }
        Transform at = tree.getFirst().find(Transform.class);
        return at == null || tree.stream().anyMatch(EntityTrees::isAlwaysLoaded)
                ? EntityRecords.GLOBAL
                : EntityRecords.placeAt(at);
    }

    private static boolean isAlwaysLoaded(EntityState state) {
        return state.find(GlobalName.class) != null
                || state.find(Saved.class) == Saved.ALWAYS_LOADED;
    }
}
