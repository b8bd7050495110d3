package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * How solid the ground is at the corners of a box of cubes: positive in rock, and not in a cave.
 */
final class Rock {
    /** The cubes are the cells of this level. */
    final int level;

    final Box cubes;
    final int width;
    final int depth;

    /** With X running fastest, and then Z. The array may be longer than the {@link #count}. */
    final float[] values;

    private final int count;

    /** An array for each of the three levels, which one box after another uses. */
    private final float[][] arrays;

    /** Starts with any values, in an array that the next rock of its level takes over. */
    Rock(int level, Box cubes, float[][] arrays) {
        this.arrays = arrays;
        this.level = level;
        this.cubes = cubes;
        width = cubes.maxX() - cubes.minX() + 1;
        depth = cubes.maxZ() - cubes.minZ() + 1;
        count = width * depth * (cubes.maxY() - cubes.minY() + 1);
        int slot = level - Units.BLOCK_LEVEL;
        if (arrays[slot].length < count) {
            arrays[slot] = new float[count + arrays[slot].length / 4];
        }
        values = arrays[slot];
    }

    static float[][] newArrays() {
        return new float[3][0];
    }

    /** Returns the index of the first point of a row along X. */
    int row(int y, int z) {
        return ((y - cubes.minY()) * depth + z - cubes.minZ()) * width;
    }

    /** Returns the same box in cubes of half the size, linear between these points. */
    Rock halved() {
        var fine = new Rock(level - 1, cubes.scaled(2), arrays);
        float[] to = fine.values;
        int layer = fine.width * fine.depth;
        for (int y = cubes.minY(); y <= cubes.maxY(); y++) {
            for (int z = cubes.minZ(); z <= cubes.maxZ(); z++) {
                int at = fine.row(2 * y, 2 * z);
                stretchRow(row(y, z), to, at);
                if (z > cubes.minZ()) {
                    fillBetween(to, at - fine.width, fine.width);
                }
            }
            if (y > cubes.minY()) {
                fillBetween(to, fine.row(2 * y - 1, fine.cubes.minZ()), layer);
            }
        }
        return fine;
    }

    private void stretchRow(int from, float[] to, int at) {
        to[at] = values[from];
        for (int x = 1; x < width; x++) {
            to[at + 2 * x - 1] = 0.5f * (values[from + x - 1] + values[from + x]);
            to[at + 2 * x] = values[from + x];
        }
    }

    private static void fillBetween(float[] values, int from, int length) {
        for (int at = from; at < from + length; at++) {
            values[at] = 0.5f * (values[at - length] + values[at + length]);
        }
    }

    /**
     * Moves the walls by a noise, which fades to nothing where a value is {@code zone} from zero.
     * No value further than {@code amount} from zero changes its sign.
     */
    void roughen(Simplex noise, double wavelength, float amount, float zone) {
        double step = Units.cellMetres(level) / wavelength;
        float perZone = 1 / zone;
        for (int y = cubes.minY(), at = 0; y <= cubes.maxY(); y++) {
            for (int z = cubes.minZ(); z <= cubes.maxZ(); z++) {
                for (int x = cubes.minX(); x <= cubes.maxX(); x++, at++) {
                    float away = Math.abs(values[at]);
                    if (away < zone) {
                        values[at] +=
                                amount
                                        * (1 - away * perZone)
                                        * noise.at(x * step, y * step, z * step);
                    }
                }
            }
        }
    }

    void add(float amount) {
        for (int at = 0; at < count; at++) {
            values[at] += amount;
        }
    }

    boolean isAllAbove(float limit) {
        for (int at = 0; at < count; at++) {
            if (values[at] <= limit) {
                return false;
            }
        }
        return true;
    }
}
