package org.ragnavoxel.voxel.internal.storage;

import org.joml.Vector3i;
import org.joml.Vector3ic;

/** A box {@code [min, max)} of cells, bricks or blocks. */
public record Box(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
    public static Box cube(int x, int y, int z, int edge) {
        return new Box(x, y, z, x + edge, y + edge, z + edge);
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

    public boolean isEmpty() {
        return minX >= maxX || minY >= maxY || minZ >= maxZ;
    }

    /** Returns the lowest corner, as a new vector. */
    public Vector3i min() {
        return new Vector3i(minX, minY, minZ);
    }

    /** Returns the corner just past the box, as a new vector. */
    public Vector3i max() {
        return new Vector3i(maxX, maxY, maxZ);
    }

    /** Returns the number of places in a box that is not empty. */
    public int count() {
        return (maxX - minX) * (maxY - minY) * (maxZ - minZ);
    }

    /** Counts the places of a box that may have more than an int holds. */
    public double volume() {
        return ((double) maxX - minX) * ((double) maxY - minY) * ((double) maxZ - minZ);
    }

    /** Returns the index of a place inside the box, with X running fastest and Y slowest. */
    public int indexOf(int x, int y, int z) {
        return ((y - minY) * (maxZ - minZ) + (z - minZ)) * (maxX - minX) + (x - minX);
    }

    public boolean contains(int x, int y, int z) {
        return x >= minX && x < maxX && y >= minY && y < maxY && z >= minZ && z < maxZ;
    }

    public boolean contains(Box other) {
        return other.minX >= minX
                && other.minY >= minY
                && other.minZ >= minZ
                && other.maxX <= maxX
                && other.maxY <= maxY
                && other.maxZ <= maxZ;
    }

    public boolean overlaps(Box other) {
        return !intersect(other).isEmpty();
    }

    public boolean isSinglePlace() {
        return maxX - minX == 1 && maxY - minY == 1 && maxZ - minZ == 1;
    }

    /** Cuts the box across its longest side, and returns the upper or the lower part. */
    public Box half(boolean upper) {
        int longest = Math.max(maxX - minX, Math.max(maxY - minY, maxZ - minZ));
        int x = maxX - minX == longest ? longest / 2 : 0;
        int y = x == 0 && maxY - minY == longest ? longest / 2 : 0;
        int z = x == 0 && y == 0 ? longest / 2 : 0;
        if (upper) {
            return new Box(minX + x, minY + y, minZ + z, maxX, maxY, maxZ);
        }
        return new Box(
                minX,
                minY,
                minZ,
                x == 0 ? maxX : minX + x,
                y == 0 ? maxY : minY + y,
                z == 0 ? maxZ : minZ + z);
    }

    /** Returns the same space in units that are {@code factor} times as fine. */
    public Box scaled(int factor) {
        return new Box(
                minX * factor,
                minY * factor,
                minZ * factor,
                maxX * factor,
                maxY * factor,
                maxZ * factor);
    }

    /** Returns the least box that holds the places of both. */
    public Box union(Box other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return new Box(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.min(minZ, other.minZ),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY),
                Math.max(maxZ, other.maxZ));
    }

    public Box intersect(Box other) {
        return new Box(
                Math.max(minX, other.minX),
                Math.max(minY, other.minY),
                Math.max(minZ, other.minZ),
                Math.min(maxX, other.maxX),
                Math.min(maxY, other.maxY),
                Math.min(maxZ, other.maxZ));
    }

    /** Returns the units {@code 1 << shift} times as wide that this box touches. */
    public Box touched(int shift) {
        return new Box(
                minX >> shift,
                minY >> shift,
                minZ >> shift,
                ((maxX - 1) >> shift) + 1,
                ((maxY - 1) >> shift) + 1,
                ((maxZ - 1) >> shift) + 1);
    }

    /** Returns the part of a box of bricks that lies in one block. */
    public Box inBlock(int x, int y, int z) {
        return intersect(cube(x << 3, y << 3, z << 3, Bricks.EDGE));
    }

    /**
     * The same for the block at an {@linkplain #indexOf index} among those that the box touches.
     */
    public Box inBlockAt(int place) {
        Box blocks = touched(3);
        int sizeX = blocks.maxX - blocks.minX;
        int sizeZ = blocks.maxZ - blocks.minZ;
        return inBlock(
                blocks.minX + place % sizeX,
                blocks.minY + place / sizeX / sizeZ,
                blocks.minZ + place / sizeX % sizeZ);
    }

    /** Returns this box with a margin on every side. */
    public Box grown(int margin) {
        return new Box(
                minX - margin,
                minY - margin,
                minZ - margin,
                maxX + margin,
                maxY + margin,
                maxZ + margin);
    }

    public Box moved(int x, int y, int z) {
        return new Box(minX + x, minY + y, minZ + z, maxX + x, maxY + y, maxZ + z);
    }

    /** Writes the mask of the cells of this box in a brick that it touches. */
    public void maskInBrick(int x, int y, int z, long[] mask) {
        long layer =
                Bricks.rectangle(
                        Math.max(0, minX - (x << 3)),
                        Math.max(0, minZ - (z << 3)),
                        Math.min(Bricks.EDGE, maxX - (x << 3)),
                        Math.min(Bricks.EDGE, maxZ - (z << 3)));
        for (int i = 0; i < Bricks.EDGE; i++) {
            mask[i] = (y << 3) + i >= minY && (y << 3) + i < maxY ? layer : 0;
        }
    }

    /** Visits each place in the order of {@link #indexOf}. */
    public void forEach(Visitor visitor) {
        for (int y = minY; y < maxY; y++) {
            for (int z = minZ; z < maxZ; z++) {
                for (int x = minX; x < maxX; x++) {
                    visitor.visit(x, y, z);
                }
            }
        }
    }

    /** Takes the places of a box. */
    public interface Visitor {
        void visit(int x, int y, int z);
    }
}
