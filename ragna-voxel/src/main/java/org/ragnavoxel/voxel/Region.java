package org.ragnavoxel.voxel;

import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * A box {@code [min, max)} of cells at one level, made of whole groups of 8³ cells. It can be part
 * of a chunk, a chunk, or many chunks. Immutable.
 *
 * @param level a cell is 2<sup>level</sup> voxels wide; from 0 to {@link Units#MAX_LEVEL}
 * @param minX the first cell along X; this and the other bounds are multiples of 8
 * @param minY the first cell along Y
 * @param minZ the first cell along Z
 * @param maxX the first cell past the region along X
 * @param maxY the first cell past the region along Y
 * @param maxZ the first cell past the region along Z
 */
public record Region(int level, int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
    /** The most cells along one edge. */
    public static final int MAX_CELLS = 16_384;

    /** Checks the level and the bounds. */
    public Region {
        requireLevel(level, Units.MAX_LEVEL);
        requireSpan("X", minX, maxX);
        requireSpan("Y", minY, maxY);
        requireSpan("Z", minZ, maxZ);
    }

    /** Returns the region of a chunk at a level from 0 to 7. */
    public static Region ofChunk(ChunkCoord chunk, int level) {
        requireLevel(level, Units.CHUNK_LEVEL - Units.BRICK_LEVEL);
        int cells = 1 << (Units.CHUNK_LEVEL - level);
        return cube(level, chunk.x() * cells, chunk.y() * cells, chunk.z() * cells, cells);
    }

    /** Returns a cube with the given lowest cell and edge. */
    public static Region cube(int level, int minX, int minY, int minZ, int cells) {
        return new Region(level, minX, minY, minZ, minX + cells, minY + cells, minZ + cells);
    }

    /** Returns the number of cells along X. */
    public int sizeX() {
        return maxX - minX;
    }

    /** Returns the number of cells along Y. */
    public int sizeY() {
        return maxY - minY;
    }

    /** Returns the number of cells along Z. */
    public int sizeZ() {
        return maxZ - minZ;
    }

    /** Returns the edge of a cell in metres; times a cell coordinate it gives world metres. */
    public double cellMetres() {
        return Units.cellMetres(level);
    }

    /** Returns whether a cell is inside. */
    public boolean contains(int x, int y, int z) {
        return cells().contains(x, y, z);
    }

    void requireCell(int x, int y, int z) {
        if (!contains(x, y, z)) {
            throw new IndexOutOfBoundsException(
                    "Cell (%d, %d, %d) is outside %s".formatted(x, y, z, this));
        }
    }

    Box cells() {
        return new Box(minX, minY, minZ, maxX, maxY, maxZ);
    }

    Box bricks() {
        return cells().touched(3);
    }

    static Region ofBricks(int level, Box bricks) {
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

    private static void requireLevel(int level, int max) {
        if (level < 0 || level > max) {
            throw new IllegalArgumentException(
                    "The level must be from 0 to " + max + ", not " + level);
        }
    }

    private static void requireSpan(String axis, int min, int max) {
        long cells = (long) max - min;
        if (((min | max) & 7) != 0 || cells <= 0 || cells > MAX_CELLS) {
            throw new IllegalArgumentException(
                    "A region spans 8 to 16,384 cells between multiples of 8, but %s is [%d, %d)"
                            .formatted(axis, min, max));
        }
    }
}
