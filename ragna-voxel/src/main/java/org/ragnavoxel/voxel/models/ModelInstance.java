package org.ragnavoxel.voxel.models;

import java.util.List;
import java.util.Objects;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * A frame of a model with a position, a rotation and a scale in the world. It starts upright, in
 * frame 0, with each voxel as large as the world's. Immutable, and safe to share between threads.
 *
 * @see Model#at
 */
public final class ModelInstance {
    private final Model model;

    /** Takes the model's voxels to world metres. */
    private final Matrix4x3d toWorld;

    private final int frame;
    private final Grain grain;
    private final Priority priority;

    private ModelInstance(
            Model model, Matrix4x3d toWorld, int frame, Grain grain, Priority priority) {
        this.model = model;
        this.toWorld = toWorld;
        this.frame = model.requireFrame(frame);
        this.grain = Objects.requireNonNull(grain, "grain");
        this.priority = Objects.requireNonNull(priority, "priority");
    }

    static ModelInstance of(Model model, double x, double y, double z) {
        if (!Double.isFinite(x + y + z)) {
            throw new IllegalArgumentException(
                    "A model's position must be finite, not (%s, %s, %s)".formatted(x, y, z));
        }
        var toWorld = new Matrix4x3d().translation(x, y, z).scale(1.0 / Units.VOXELS_PER_METRE);
        return new ModelInstance(model, toWorld, 0, Grain.VOXEL, Priority.ALWAYS);
    }

    /** Returns a copy that is turned further about its position, in the world's axes. */
    public ModelInstance rotated(Quaterniondc rotation) {
        double length = Math.sqrt(rotation.lengthSquared());
        if (!(length > 0 && Double.isFinite(length))) {
            throw new IllegalArgumentException(
                    "A rotation's quaternion must have a finite length above 0, not " + length);
        }
        var turned = new Matrix4x3d().rotation(rotation.normalize(new Quaterniond())).mul(toWorld);
        turned.setTranslation(toWorld.m30(), toWorld.m31(), toWorld.m32());
        return new ModelInstance(model, turned, frame, grain, priority);
    }

    /**
     * Returns a copy that is turned further to the left, about the upright through its position.
     */
    public ModelInstance rotatedY(double radians) {
        return rotated(new Quaterniond().rotationY(radians));
    }

    /** Returns a copy that is larger by a factor above 0, about its position. */
    public ModelInstance scaled(double factor) {
        if (!(factor > 0 && Double.isFinite(factor))) {
            throw new IllegalArgumentException(
                    "A model's scale must be finite and above 0, not " + factor);
        }
        return new ModelInstance(
                model, toWorld.scale(factor, new Matrix4x3d()), frame, grain, priority);
    }

    /** Returns a copy that shows another of the model's frames. */
    public ModelInstance inFrame(int frame) {
        return new ModelInstance(model, toWorld, frame, grain, priority);
    }

    /** Returns a copy whose primitives have another grain than {@link Grain#VOXEL}. */
    public ModelInstance withGrain(Grain grain) {
        return new ModelInstance(model, toWorld, frame, grain, priority);
    }

    /** Returns a copy whose primitives have another priority than {@link Priority#ALWAYS}. */
    public ModelInstance withPriority(Priority priority) {
        return new ModelInstance(model, toWorld, frame, grain, priority);
    }

    /**
     * Returns a primitive for each visible part. They share the model's cells, and take the ids of
     * the world's materials that have the same names as the model's.
     *
     * @throws IllegalArgumentException if the palette lacks one; see {@link Model#addMaterialsTo}
     */
    public PrimitiveSet toPrimitives(Palette world) {
        int[] ids = model.idsIn(world);
        List<Overlay.Piece> pieces = model.pieces(frame);
        // Where a stamp yields to what is there, the part that is to win must come first.
        boolean yields = priority == Priority.INTO_AIR || priority == Priority.OVER_SOFTER;
        PrimitiveSet.Builder set = PrimitiveSet.builder();
        for (Overlay.Piece piece : yields ? pieces.reversed() : pieces) {
            Matrix4x3d matrix = toWorld.mul(piece.placement().toMatrix(), new Matrix4x3d());
            set.add(
                    Primitive.grid(piece.cells(), matrix, ids)
                            .withGrain(grain)
                            .withPriority(priority));
        }
        return set.build();
    }
}
