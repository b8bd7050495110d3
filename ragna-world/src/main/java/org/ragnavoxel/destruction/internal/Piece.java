package org.ragnavoxel.destruction.internal;

import java.util.ArrayDeque;
import org.joml.Vector3dc;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.SleepDetector;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/** Voxels that have broken off, from then until they break again or go back into the world. */
public final class Piece {
    /** A blast that has yet to break it, with its centre in the piece's own space. */
    record Hit(Explosion blast, Vector3dc centre) {}

    public final VoxelShape solid;
    public final ObjectModel model;
    public final Body body;
    final ArrayDeque<Hit> hits = new ArrayDeque<>();

    /** Where it or its forebear came from. */
    final Home home;

    /** Whether it is being broken or stamped back. */
    boolean busy;

    Piece(VoxelShape solid, Home home) {
        this.home = home;
        this.solid = solid;
        model = ObjectModel.of(solid.cells(), solid.pivot());
        body =
                new Body(
                        new Actor.Settings(
                                solid, 1, Double.NaN, 0.7, 0.1, Actor.Drag.usual(solid, 0.02)),
                        false,
                        SleepDetector.ofDebris());
    }

    boolean isLoose() {
        return body.entity != null && !body.closed && !busy;
    }
}
