package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.simd.VectorWarmUp;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Makes the quads of a section, finding the faces of 64 cells with each operation. An opaque cell
 * shows a face to anything that is not opaque, and a translucent one to anything that is neither
 * opaque nor its own material. The quads and their order are the same on every processor. It reuses
 * its buffers, so each thread needs its own.
 */
public final class Mesher {
    private final Palette palette;
    private final Kernels kernels;
    private final @Nullable VectorWarmUp warmUp;

    // Each is made when it is first needed.
    private @Nullable BlockMesher fast;
    private @Nullable BlockMesher scalar;

    /** Has the cells of the last section that was not all air. */
    private @Nullable BlockMesher last;

    public Mesher(Palette palette) {
        this(palette, Kernels.fastest(), Kernels.fastest().warmUp());
    }

    /** With no warm-up, the kernels serve from the start. */
    Mesher(Palette palette, Kernels kernels, @Nullable VectorWarmUp warmUp) {
        this.palette = palette;
        this.kernels = kernels;
        this.warmUp = warmUp;
    }

    /**
     * Meshes a section of a volume that has the section's level and holds all of it. Past the
     * volume's region lies air.
     */
    public SectionMesh mesh(VoxelVolume volume, SectionKey key) {
        return mesh(volume, key, null);
    }

    /** Also finds the ids behind the visible opaque faces, if the section is mixed. */
    public SectionMesh mesh(VoxelVolume volume, SectionKey key, @Nullable BrickIds shown) {
        if (shown != null) {
            shown.clear();
        }
        Grid grid = volume.grid();
        if (volume.region().level() != key.level() || !grid.bricks().contains(bricksOf(key))) {
            throw new IllegalArgumentException(key + " is not inside " + volume.region());
        }
        Block block = grid.block(key.x(), key.y(), key.z());
        if (block.uniformId() == Palette.AIR) {
            return SectionMesh.EMPTY;
        }
        Block[] neighbours = new Block[Quad.FACES];
        for (int face = 0; face < Quad.FACES; face++) {
            SectionKey next = key.neighbour(face);
            boolean held = grid.bricks().overlaps(bricksOf(next));
            neighbours[face] = held ? grid.block(next.x(), next.y(), next.z()) : Block.AIR;
        }
        if (warmUp != null && !warmUp.isOver()) {
            BlockMesher slow = scalar();
            last = slow;
            return warmUp.run(
                    () -> slow.mesh(block, neighbours, shown),
                    () -> fast().mesh(block, neighbours, shown),
                    SectionMesh::quadCount);
        }
        scalar = null;
        last = fast();
        return last.mesh(block, neighbours, shown);
    }

    /** Returns the opaque cells of the mixed section just meshed, until the next is. */
    public BlockMask opaqueCells() {
        return Objects.requireNonNull(last).opaque;
    }

    /** Returns the flags that any id of that section has, given a set of them for each id. */
    public int anyFlags(int[] flags) {
        return Objects.requireNonNull(last).ids.anyFlags(flags);
    }

    /** Returns whether the process has changed to the fastest loops that it has. */
    public boolean isWarm() {
        return warmUp == null || warmUp.isOver();
    }

    private BlockMesher fast() {
        if (fast == null) {
            fast = new BlockMesher(palette, kernels);
        }
        return fast;
    }

    private BlockMesher scalar() {
        if (scalar == null) {
            scalar = new BlockMesher(palette, new Kernels());
        }
        return scalar;
    }

    private static Box bricksOf(SectionKey key) {
        return Box.cube(key.x() * EDGE, key.y() * EDGE, key.z() * EDGE, EDGE);
    }
}
