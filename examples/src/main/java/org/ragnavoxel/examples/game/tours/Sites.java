package org.ragnavoxel.examples.game.tours;

import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** What tours share in finding a site and building on it. */
final class Sites {
    private static final double GOLDEN_ANGLE = 2.39996;

    private Sites() {}

    /** Returns an offset of a spiral that covers the ground evenly, from the middle outwards. */
    static Vector3d spiral(double spacingMetres, int index) {
        return new Vector3d(spacingMetres * Math.sqrt(index), 0, 0).rotateY(GOLDEN_ANGLE * index);
    }

    /** Returns a distance over the ground, which leaves out the height. */
    static double across(Vector3dc a, Vector3dc b) {
        return Math.hypot(a.x() - b.x(), a.z() - b.z());
    }

    /** Stamps a building and waits for it. Returns false if the game was stopped meanwhile. */
    static boolean build(Sandbox game, PrimitiveSet building) {
        CompletableFuture<?> built = game.streamer().stamp(building);
        if (!game.step(Tour.STEP_SECONDS) || !game.awaitSettled()) {
            return false;
        }
        built.join();
        return true;
    }
}
