package org.ragnavoxel.cells.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Turns a game's corners and regions into boxes, and back. */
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

    /** Returns the box {@code [min, max)}, which may be empty but not inside out. */
    public static Box between(Vector3ic min, Vector3ic max) {
        for (int axis = 0; axis < 3; axis++) {
            if (min.get(axis) > max.get(axis)) {
                throw new IllegalArgumentException(
                        "A box goes from its lowest corner to its highest, but on %c it runs from %d to %d"
                                .formatted("XYZ".charAt(axis), min.get(axis), max.get(axis)));
            }
        }
        return new Box(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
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
