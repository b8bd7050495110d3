package org.ragnavoxel.app;

import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Keeps the renderer's origin within 512 m of the camera, and is a resource of an application. Only
 * the application's thread may call it.
 */
public final class FloatingOrigin {
    private static final double REBASE_METRES = 512;

    private final World world;
    private final Renderer renderer;
    private final Camera camera;
    private final ThreadGuard guard;
    private final Listeners<OriginListener> listeners = new Listeners<>();

    FloatingOrigin(World world, Renderer renderer, Camera camera, ThreadGuard guard) {
        this.world = world;
        this.renderer = renderer;
        this.camera = camera;
        this.guard = guard;
    }

    /** Tells a listener whenever the origin moves. */
    public Subscription onMoved(OriginListener listener) {
        guard.requireOwner("The floating origin");
        return listeners.add(listener);
    }

    void followCamera() {
        Vector3dc at = camera.position();
        Vector3ic origin = renderer.origin();
        if (at.distance(origin.x(), origin.y(), origin.z()) >= REBASE_METRES) {
            int dx = (int) Math.floor(at.x()) - origin.x();
            int dy = (int) Math.floor(at.y()) - origin.y();
            int dz = (int) Math.floor(at.z()) - origin.z();
            renderer.setOrigin(origin.x() + dx, origin.y() + dy, origin.z() + dz);
            world.tryResource(ChunkStreamer.class)
                    .ifPresent(streamer -> streamer.applyOrigin(world, renderer));
            listeners.tell(listener -> listener.originMoved(dx, dy, dz));
        }
    }
}
