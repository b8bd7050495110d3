package org.ragnavoxel.objects;

import org.ragnavoxel.ecs.Entity;

/**
 * Control over how an application draws its {@link VoxelObject}s, and a resource of its world. Most
 * games need none of it: a model is meshed when an entity first uses it, appears a frame or two
 * later, and loses its meshes when nothing has used it for a few seconds. Only the thread that runs
 * the application may call it, but systems on workers may read its counts. Games do not implement
 * this interface.
 */
public interface VoxelObjects {
    /**
     * Starts to mesh and upload a model unless that is done or under way, and counts as a use of
     * it. It never waits. To swap something for an object with no frame in which neither shows,
     * call it in every frame until it returns true.
     *
     * @return whether an entity that is given the model now is drawn in this very frame
     */
    boolean prepare(ObjectModel model);

    /**
     * Shows an entity at its latest transform at once, instead of sliding there over a step. The
     * children that follow it by a {@link LocalTransform} do the same.
     */
    void teleport(Entity entity);

    /**
     * Returns where the last frame drew an object or a light, which lies between its transforms of
     * two steps. For any other entity that is its transform.
     */
    Transform drawnTransform(Entity entity);

    /** Returns how many objects the last frame handed to the renderer, in view or not. */
    int objectsDrawn();

    /** Returns how many lights the last frame handed to the renderer. */
    int lightsDrawn();

    /** Returns how many models have meshes, or are waiting for them. */
    int modelsResident();
}
