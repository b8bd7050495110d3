package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntitySnapshot;
import org.ragnavoxel.ecs.EntityState;

/**
 * A copy of a world's saved entities.
 *
 * @param late further ones, which are as good as saved
 * @param departing those that are as good as destroyed
 */
record LivingEntities(EntitySnapshot snapshot, List<EntityState> late, Set<Entity> departing) {
    /** Lists the others, each followed by its descendants. One that loses its parent is a root. */
    List<EntityState> states(Consumer<RuntimeException> onFailure) {
        List<EntityState> all = new ArrayList<>(snapshot.states(onFailure));
        all.addAll(late);
        if (departing.isEmpty()) {
            return all;
        }
        List<List<EntityState>> trees = new ArrayList<>();
        Map<Entity, List<EntityState>> treeOf = new HashMap<>();
        for (EntityState state : all) {
            if (!departing.contains(state.entity())) {
                List<EntityState> tree = treeOf.get(state.parent());
                if (tree == null) {
                    tree = new ArrayList<>();
                    trees.add(tree);
                }
                tree.add(state);
                treeOf.put(state.entity(), tree);
            }
        }
        return trees.stream().flatMap(List::stream).toList();
    }
}
