package org.ragnavoxel.net;

import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.QueryFilter;
import org.ragnavoxel.physics.RayHit;

/**
 * Rays and sweeps against characters, bodies and the parts of figures where a player saw them. The
 * terrain is as it is now. They pass through the player's own avatar and vehicle. Use it in the
 * tick in which it was made.
 *
 * <p>The start and the direction may come straight from a message. Nothing is hit from a start that
 * is further than {@link EntitySettings#shotOffsetMetres} from the player, or behind terrain from
 * them, nor along a direction of zero.
 */
public interface PlayerView {
    /** Returns the server's time that it shows. */
    double seconds();

    /** Returns the first thing along a ray. For a figure that is the entity of a bone. */
    default Optional<RayHit> raycast(Vector3dc origin, Vector3dc direction, double maxMetres) {
        return raycast(origin, direction, maxMetres, QueryFilter.ALL);
    }

    /** Casts a ray at what a filter sees. */
    Optional<RayHit> raycast(
            Vector3dc origin, Vector3dc direction, double maxMetres, QueryFilter filter);

    /** Returns the first thing that a moving shape runs into. */
    default Optional<RayHit> sweep(
            Collider shape, Transform from, Vector3dc direction, double maxMetres) {
        return sweep(shape, from, direction, maxMetres, QueryFilter.ALL);
    }

    /** Sweeps a shape against what a filter sees. */
    Optional<RayHit> sweep(
            Collider shape,
            Transform from,
            Vector3dc direction,
            double maxMetres,
            QueryFilter filter);
}
