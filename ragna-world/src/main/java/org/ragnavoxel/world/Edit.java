package org.ragnavoxel.world;

import java.util.List;
import java.util.Objects;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * A change to ask of a {@link VoxelWorld}, as data: it can be kept, inspected, sent and submitted
 * to any number of worlds. Immutable. Boxes are {@code [min, max)} in voxels.
 *
 * {@snippet :
 * terrain.submit(Edit.stamp(Primitive.sphere(point, 1, Palette.AIR)).by(player));
 * }
 *
 * @param operation what it does
 * @param cause why
 * @param author whose undo history it joins
 */
public record Edit(Operation operation, Cause cause, Author author) {
    /** What an edit does. Later versions may add kinds, so give a {@code switch} a default. */
    public sealed interface Operation {}

    /**
     * Sets one voxel.
     *
     * @param x the voxel along X
     * @param y the voxel along Y
     * @param z the voxel along Z
     * @param id its new id
     */
    public record SetVoxel(int x, int y, int z, int id) implements Operation {}

    /**
     * Fills a box.
     *
     * @param min its lowest voxel
     * @param max the corner just past it
     * @param id what fills it
     */
    public record FillBox(Vector3ic min, Vector3ic max, int id) implements Operation {
        /** Checks and copies the corners. */
        public FillBox {
            min = lowCorner(min, max);
            max = new Vector3i(max);
        }
    }

    /**
     * Fills the voxels whose centres lie within a radius of a voxel's centre.
     *
     * @param centre the voxel in the middle
     * @param radius in voxels
     * @param id what fills it
     */
    public record FillSphere(Vector3ic centre, double radius, int id) implements Operation {
        /** Checks the radius and copies the centre. */
        public FillSphere {
            centre = new Vector3i(centre);
            if (!(radius >= 0 && radius <= Integer.MAX_VALUE)) {
                throw new IllegalArgumentException(
                        "A radius is from 0 to 2^31 voxels, not " + radius);
            }
        }
    }

    /**
     * Stamps primitives.
     *
     * @param shapes placed in world metres
     */
    public record Stamp(PrimitiveSet shapes) implements Operation {
        /** Checks that there are shapes. */
        public Stamp {
            Objects.requireNonNull(shapes, "shapes");
        }
    }

    /**
     * Copies a box out of a volume to any place, air included.
     *
     * @param cells a volume of the world's palette and finest level
     * @param min the box's lowest cell, in the volume's own cells
     * @param max the corner just past the box
     * @param at the voxel that the lowest cell goes to
     */
    public record Paste(VoxelVolume cells, Vector3ic min, Vector3ic max, Vector3ic at)
            implements Operation {
        /** Checks and copies the corners. */
        public Paste {
            Objects.requireNonNull(cells, "cells");
            min = lowCorner(min, max);
            max = new Vector3i(max);
            at = new Vector3i(at);
        }
    }

    /**
     * Copies volumes into their own places, air included. It shares their blocks, so it is quick
     * whatever their size.
     *
     * @param volumes of the world's palette and finest level
     */
    public record Replace(List<VoxelVolume> volumes) implements Operation {
        /** Copies the list. */
        public Replace {
            volumes = List.copyOf(volumes);
        }
    }

    /**
     * Sets the voxels of a patch, and leaves all others alone.
     *
     * @param voxels of the world's palette and finest level
     */
    public record Patch(VoxelPatch voxels) implements Operation {
        /** Checks that there is a patch. */
        public Patch {
            Objects.requireNonNull(voxels, "voxels");
        }
    }

    /**
     * Fills the voxels of a box that pass a test. Workers call it, several at once.
     *
     * @param min the box's lowest voxel
     * @param max the corner just past it
     * @param id what fills them
     * @param test is asked about every voxel
     */
    public record FillWhere(Vector3ic min, Vector3ic max, int id, CellPredicate test)
            implements Operation {
        /** Checks and copies the corners. */
        public FillWhere {
            min = lowCorner(min, max);
            max = new Vector3i(max);
            Objects.requireNonNull(test, "test");
        }
    }

    /**
     * Fills each column of a box from its floor up to a height.
     *
     * @param min the box's lowest voxel
     * @param max the corner just past it
     * @param layers the ground from the top down
     * @param height called by workers, several at once
     */
    public record FillColumns(Vector3ic min, Vector3ic max, Layers layers, ColumnHeight height)
            implements Operation {
        /** Checks and copies the corners. */
        public FillColumns {
            min = lowCorner(min, max);
            max = new Vector3i(max);
            Objects.requireNonNull(layers, "layers");
            Objects.requireNonNull(height, "height");
        }
    }

    /**
     * Gives each voxel of a box the id that a function returns, as {@link VoxelWorld#edit} does.
     *
     * @param min the box's lowest voxel
     * @param max the corner just past it
     * @param function called at once, on the thread that submits the edit
     */
    public record MapVoxels(Vector3ic min, Vector3ic max, CellMapper function)
            implements Operation {
        /** Checks and copies the corners. */
        public MapVoxels {
            min = lowCorner(min, max);
            max = new Vector3i(max);
            Objects.requireNonNull(function, "function");
        }
    }

    /** Checks that no part is missing. */
    public Edit {
        Objects.requireNonNull(operation, "operation");
        Objects.requireNonNull(cause, "cause");
        Objects.requireNonNull(author, "author");
    }

    /** Returns an edit with {@link Cause#EDIT} and {@link Author#GAME}. */
    public static Edit of(Operation operation) {
        return new Edit(operation, Cause.EDIT, Author.GAME);
    }

    /** Returns an edit that sets one voxel. */
    public static Edit setVoxel(int x, int y, int z, int id) {
        return of(new SetVoxel(x, y, z, id));
    }

    /** Returns an edit that fills a box. */
    public static Edit fillBox(Vector3ic minVoxel, Vector3ic maxVoxel, int id) {
        return of(new FillBox(minVoxel, maxVoxel, id));
    }

    /** Returns an edit that stamps a primitive. */
    public static Edit stamp(Primitive shape) {
        return stamp(PrimitiveSet.of(shape));
    }

    /** Returns an edit that stamps primitives. */
    public static Edit stamp(PrimitiveSet shapes) {
        return of(new Stamp(shapes));
    }

    /** Returns a copy with another author. */
    public Edit by(Author other) {
        return new Edit(operation, cause, other);
    }

    /** Returns a copy with another cause. */
    public Edit because(Cause other) {
        return new Edit(operation, other, author);
    }

    /**
     * Returns the edit as bytes, for sending to the same version of the engine.
     *
     * @throws IllegalStateException if it holds a function. Send its {@link ChangeSet} instead.
     */
    public byte[] toBytes() {
        return EditCodec.write(this);
    }

    /**
     * Reads an edit for a world with a palette.
     *
     * @throws IllegalArgumentException if the bytes are damaged, or hold voxels of another palette
     */
    public static Edit fromBytes(byte[] bytes, Palette palette) {
        return EditCodec.read(bytes, palette);
    }

    private static Vector3ic lowCorner(Vector3ic min, Vector3ic max) {
        var _ = Box.between(min, max);
        return new Vector3i(min);
    }
}
