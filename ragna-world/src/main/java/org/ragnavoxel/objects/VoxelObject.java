package org.ragnavoxel.objects;

import java.util.Objects;

/**
 * The component that draws a model at its entity's {@link Transform}, lit and shadowed like the
 * terrain. Entities that share a model share its meshes. Immutable.
 *
 * @param model what to draw
 * @param frame which of the model's frames
 */
public record VoxelObject(ObjectModel model, int frame) {
    /** Checks that the model has the frame. */
    public VoxelObject {
        Objects.requireNonNull(model, "model").requireFrame(frame);
    }

    /** Returns an object that shows a model's first frame. */
    public static VoxelObject of(ObjectModel model) {
        return new VoxelObject(model, 0);
    }
}
