package org.ragnavoxel.physics;

import java.util.Objects;
import org.ragnavoxel.destruction.internal.PieceComponents;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.world.Author;

/**
 * The component that physics gives a piece that has broken off, along with a transform, a voxel
 * object and a {@link RigidBody}. Its entity is saved. That is destroyed when the piece breaks
 * again, is merged into the terrain or is undone. A game that destroys it, say to collect it,
 * removes its voxels for good. Immutable.
 */
public final class Debris {
    /** The saved form. */
    record Data(VoxelShape shape, long author, boolean ofObject) {}

    final PieceComponents.Contents contents;

    Debris(PieceComponents.Contents contents) {
        this.contents = contents;
    }

    /** Returns how many voxels it is made of; cells, in a world whose finest level is above 0. */
    public long voxels() {
        return contents.shape().count();
    }

    /** Returns the volume of those. */
    public double cubicMetres() {
        return contents.shape().cubicMetres();
    }

    /** Returns whose edit or damage broke it off. */
    public Author author() {
        return contents.author();
    }

    @Override
    public String toString() {
        return "Debris of " + voxels() + " voxels";
    }

    Data toData() {
        return new Data(contents.shape(), author().id(), contents.ofObject());
    }

    static Debris fromData(Data data) {
        return new Debris(
                new PieceComponents.Contents(
                        Objects.requireNonNull(data.shape, "shape"),
                        new Author(data.author),
                        data.ofObject));
    }
}
