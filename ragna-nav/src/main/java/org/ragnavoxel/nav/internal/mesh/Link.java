package org.ragnavoxel.nav.internal.mesh;

import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;

/**
 * A way from one place of a mesh to another that is not walked (an off-mesh connection).
 *
 * @param jumpMetres how high to jump at its start, or 0
 * @param entity its ladder or door, or none
 * @param oneWay whether there may be no way back
 */
public record Link(
        Crossing crossing,
        Vector3dc from,
        Vector3dc to,
        double jumpMetres,
        Entity entity,
        boolean oneWay) {
    /** Returns a copy with other ends. */
    Link between(Vector3dc start, Vector3dc end) {
        return new Link(crossing, start, end, jumpMetres, entity, oneWay);
    }

    /** What a link costs beyond its length, in metres, so that a short walk around is preferred. */
    double cost() {
        return 1.5 * from.distance(to) + (oneWay ? 4 : 2);
    }
}
