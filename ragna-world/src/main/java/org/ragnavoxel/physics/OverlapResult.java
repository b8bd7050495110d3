package org.ragnavoxel.physics;

import java.util.List;
import org.ragnavoxel.ecs.Entity;

/**
 * What a shape overlaps.
 *
 * @param terrain whether it holds part of a hard voxel of the terrain
 * @param entities those of the bodies and characters
 */
public record OverlapResult(boolean terrain, List<Entity> entities) {
    /** Copies the list. */
    public OverlapResult {
        entities = List.copyOf(entities);
    }

    /** Returns whether the shape is clear of everything. */
    public boolean isEmpty() {
        return !terrain && entities.isEmpty();
    }
}
