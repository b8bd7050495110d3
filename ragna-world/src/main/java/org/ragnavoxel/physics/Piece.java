package org.ragnavoxel.physics;

import java.util.ArrayDeque;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.shape.Solid;

/** Voxels that have broken off, from then until they break again or go back into the world. */
final class Piece {
    /** A blast that has yet to break it, with its centre in the piece's own space. */
    record Hit(Blast blast, Vector3dc centre) {}

    final Solid solid;
    final ObjectModel model;
    final Body body;
    final ArrayDeque<Hit> hits = new ArrayDeque<>();

    /** A point of the world that it or its forebear filled. */
    @Nullable Vector3d home;

    /** Whether it is being broken or stamped back. */
    boolean busy;

    Piece(Solid solid) {
        this.solid = solid;
        model = ObjectModel.of(solid.cells(), solid.pivot());
        body = new Body(new Actor.Recipe(solid, 1, Double.NaN, 0.7, 0.1), false);
    }

    boolean isLoose() {
        return body.entity != null && !body.closed && !busy;
    }
}
