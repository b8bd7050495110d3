package org.ragnavoxel.physics;

import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that lets characters climb a rectangle. That rises from the position of the
 * entity's {@link Transform} along its Y axis, and is climbed from the side of its +Z. It is
 * neither drawn nor solid, so it goes on the face of some voxels or of a body.
 *
 * @param widthMetres from 0.01 to 100
 * @param heightMetres from 0.01 to 1,000; it ends at the floor that it leads to
 */
public record Ladder(double widthMetres, double heightMetres) {
    /** Refuses a size that is out of range. */
    public Ladder {
        Checks.within("A ladder's widthMetres", widthMetres, 0.01, 100);
        Checks.within("A ladder's heightMetres", heightMetres, 0.01, 1000);
    }
}
