package org.ragnavoxel.cells.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.world.ChunkChange;

/** Turns chunks and regions into boxes, and back. */
public final class VoxelBoxes {
    public static final Comparator<ChunkCoord> LOWEST_FIRST =
            Comparator.comparingInt(ChunkCoord::y)
                    .thenComparingInt(ChunkCoord::z)
                    .thenComparingInt(ChunkCoord::x);

    private static final int PART_CELLS = 256;

    private VoxelBoxes() {}

    public static Box voxelsOf(ChunkCoord chunk) {
        return Box.cube(chunk.x(), chunk.y(), chunk.z(), 1).scaled(1 << Units.CHUNK_LEVEL);
    }

    /** Returns the voxels within a distance of a point along each axis. */
    public static Box around(Vector3dc point, double metres) {
        Vector3d min =
                point.sub(metres, metres, metres, new Vector3d())
                        .mul(Units.VOXELS_PER_METRE)
                        .floor();
        int edge = (int) (2 * metres * Units.VOXELS_PER_METRE) + 2;
        return Box.cube((int) min.x, (int) min.y, (int) min.z, edge);
    }

    public static Box voxelsOf(Region region) {
        return cellsOf(region).scaled(1 << region.level());
    }

    public static Box changedBy(ChunkChange change) {
        return Box.between(change.minVoxel(), change.maxVoxel());
    }

    /** Returns the cells of a box of bricks that is not empty. */
    public static Region regionOfBricks(int level, Box bricks) {
        return regionOf(level, bricks.scaled(Bricks.EDGE));
    }

    /** Returns the chunk that a region starts in. */
    public static ChunkCoord chunkOf(Region region) {
        int shift = Units.CHUNK_LEVEL - region.level();
        return new ChunkCoord(
                region.minX() >> shift, region.minY() >> shift, region.minZ() >> shift);
    }

    /** Cuts a chunk into upright parts that take a few milliseconds each to generate. */
    public static List<Region> uprightParts(Region chunk) {
        List<Region> parts = new ArrayList<>();
        int edge = Math.min(PART_CELLS, chunk.sizeX());
        for (int z = chunk.minZ(); z < chunk.maxZ(); z += edge) {
            for (int x = chunk.minX(); x < chunk.maxX(); x += edge) {
                parts.add(
                        new Region(
                                chunk.level(),
                                x,
                                chunk.minY(),
                                z,
                                x + edge,
                                chunk.maxY(),
                                z + edge));
            }
        }
        return parts;
    }

    public static Box cellsOf(Region region) {
        return new Box(
                region.minX(),
                region.minY(),
                region.minZ(),
                region.maxX(),
                region.maxY(),
                region.maxZ());
    }

    /** Takes a box of whole bricks that is not empty. */
    public static Region regionOf(int level, Box cells) {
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
