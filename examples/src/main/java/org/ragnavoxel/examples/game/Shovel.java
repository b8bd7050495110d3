package org.ragnavoxel.examples.game;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/** Digs and builds where the middle of the picture meets the world. */
final class Shovel {
    static final double RADIUS_METRES = 1;

    private static final double REACH_METRES = 500;

    /** Any nearer, and what is built would bury the camera. */
    private static final double NEAREST_BUILD_METRES = RADIUS_METRES + 0.25;

    private final ChunkStreamer streamer;
    private final Camera camera;
    private final int rock;
    private final Deque<CompletableFuture<?>> edits = new ArrayDeque<>();

    Shovel(ChunkStreamer streamer, Camera camera) {
        this.streamer = streamer;
        this.camera = camera;
        rock = streamer.palette().idOf("rock");
    }

    /** Carves a ball out, and returns whether there was anything to aim at. */
    boolean dig() {
        return stampBall(0, Palette.AIR, Priority.CARVE);
    }

    /** Adds a ball of rock, and returns whether there was anything to aim at. */
    boolean build() {
        return stampBall(NEAREST_BUILD_METRES, rock, Priority.OVER_SOFTER);
    }

    /** Throws the cause of an edit that has failed on a worker. */
    void checkEdits() {
        while (!edits.isEmpty() && edits.getFirst().isDone()) {
            edits.remove().join();
        }
    }

    private boolean stampBall(double nearestMetres, int id, Priority priority) {
        var ray = new Vector3d(camera.forward());
        var hit = streamer.raycast(camera.position(), ray, REACH_METRES);
        if (hit.isEmpty() || hit.get().distance() < nearestMetres) {
            return false;
        }
        Vector3d centre = ray.normalize(hit.get().distance()).add(camera.position());
        edits.add(streamer.stamp(Primitive.sphere(centre, RADIUS_METRES, id).withPriority(priority)));
        return true;
    }
}
