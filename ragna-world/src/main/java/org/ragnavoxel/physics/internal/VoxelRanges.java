package org.ragnavoxel.physics.internal;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.world.ChunkChange;

/** The boxes of voxels that places, chunks and changes cover. */
public final class VoxelRanges {
    private VoxelRanges() {}

    /** Returns the voxels within a distance of a point along each axis. */
    public static Box around(Vector3dc point, double metres) {
        Vector3d min =
                point.sub(metres, metres, metres, new Vector3d())
                        .mul(Units.VOXELS_PER_METRE)
                        .floor();
        int edge = (int) (2 * metres * Units.VOXELS_PER_METRE) + 2;
        return Box.cube((int) min.x, (int) min.y, (int) min.z, edge);
    }

    public static Box of(ChunkCoord chunk) {
        return Box.cube(chunk.x(), chunk.y(), chunk.z(), 1).scaled(1 << Units.CHUNK_LEVEL);
    }

    public static Box of(Region cells) {
        return new Box(
                        cells.minX(),
                        cells.minY(),
                        cells.minZ(),
                        cells.maxX(),
                        cells.maxY(),
                        cells.maxZ())
                .scaled(1 << cells.level());
    }

    public static Box changedBy(ChunkChange change) {
        Vector3ic min = change.minVoxel();
        Vector3ic max = change.maxVoxel();
        return new Box(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    /** Returns the cells of a box of bricks that is not empty. */
    public static Region regionOf(int level, Box bricks) {
        Box cells = bricks.scaled(Bricks.EDGE);
        return new Region(
                level,
                cells.minX(),
                cells.minY(),
                cells.minZ(),
                cells.maxX(),
                cells.maxY(),
                cells.maxZ());
    }
}
