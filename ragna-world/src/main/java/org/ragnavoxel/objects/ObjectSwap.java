package org.ragnavoxel.objects;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Objects that take the place of other objects or of terrain, as a piece does that breaks off. The
 * entities come and go at once, and the picture shows the whole exchange in one later frame, when
 * all the meshes are ready. Immutable.
 *
 * @param added entities that have just been made, which stay hidden until that frame
 * @param removed entities that are about to be destroyed, which are drawn until that frame
 * @param terrain the world that has changed with them, or null if none has
 * @param version the first {@link VoxelWorld#version} that has the change
 */
public record ObjectSwap(
        List<Entity> added, List<Entity> removed, @Nullable VoxelWorld terrain, long version) {
    /** Copies the lists. */
    public ObjectSwap {
        added = List.copyOf(added);
        removed = List.copyOf(removed);
    }

    /** Returns a swap of objects alone. */
    public static ObjectSwap of(List<Entity> added, List<Entity> removed) {
        return new ObjectSwap(added, removed, null, 0);
    }

    /** Returns a copy that goes with the edit which a world has just made. */
    public ObjectSwap with(VoxelWorld edited) {
        return new ObjectSwap(added, removed, edited, edited.version());
    }
}
