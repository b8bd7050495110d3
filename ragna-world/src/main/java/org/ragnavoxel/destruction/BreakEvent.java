package org.ragnavoxel.destruction;

import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;

/**
 * Some of one material has been destroyed, or has broken off. Immutable.
 *
 * @param cause one of {@link DestructionCauses}
 * @param entity the piece or the object that it was part of, which may be destroyed by now; empty
 *     for the terrain
 * @param point the middle of what broke, in world metres
 * @param cubicMetres how much broke
 * @param speed how hard: that of the impact or of the damage's push, in metres a second, and 0 for
 *     what only fell
 */
public record BreakEvent(
        Cause cause,
        Author author,
        Optional<Entity> entity,
        Vector3dc point,
        Material material,
        double cubicMetres,
        double speed) {}
