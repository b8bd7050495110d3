package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * How solid the ground is at the corners of a box of cubes: positive in rock, and not in a cave.
 */
final class Rock {
    /** An array for each of the three levels. */
    private static final ThreadLocal<float[][]> ARRAYS =
            ThreadLocal.withInitial(() -> new float[3][0]);

    /** The cubes are the cells of this level. */
    final int level;

    final Box cubes;
    final int width;
    final int depth;

    /** With X running fastest, and then Z. The array may be longer than the {@link #count}. */
    final float[] values;

    private final int count;

    /** Starts with any values, in an array that the thread's next rock of its level takes over. */
    Rock(int level, Box cubes) {
        this.level = level;
        this.cubes = cubes;
        width = cubes.maxX() - cubes.minX() + 1;
        depth = cubes.maxZ() - cubes.minZ() + 1;
        count = width * depth * (cubes.maxY() - cubes.minY() + 1);
        float[][] arrays = ARRAYS.get();
        int slot = level - Units.BLOCK_LEVEL;
        if (arrays[slot].length < count) {
            arrays[slot] = new float[count + arrays[slot].length / 4];
        }
        values = arrays[slot];
    }

    /** Returns the index of the first point of a row along X. */
    int row(int y, int z) {
        return ((y - cubes.minY()) * depth + z - cubes.minZ()) * width;
    }

    /** Returns the same box in cubes of half the size, linear between these points. */
    Rock halved() {
        var fine = new Rock(level - 1, cubes.scaled(2));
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
        NoiseBatch batch = NoiseBatch.ofThread();
        int gathered = 0;
        for (int y = cubes.minY(), row = 0; y <= cubes.maxY(); y++) {
            for (int z = cubes.minZ(); z <= cubes.maxZ(); z++, row += width) {
                for (int first = 0; first < width; first += Long.SIZE) {
                    if (gathered > NoiseBatch.SIZE - Long.SIZE) {
                        addNoise(batch, batch.solid(noise, gathered), gathered, amount, zone);
                        gathered = 0;
                    }
                    long near = within(zone, row + first, Math.min(Long.SIZE, width - first));
                    for (; near != 0; near &= near - 1, gathered++) {
                        int x = first + Long.numberOfTrailingZeros(near);
                        batch.xs[gathered] = (cubes.minX() + x) * step;
                        batch.ys[gathered] = y * step;
                        batch.zs[gathered] = z * step;
                        batch.targets[gathered] = row + x;
                    }
                }
            }
        }
        addNoise(batch, batch.solid(noise, gathered), gathered, amount, zone);
    }

    /** Returns a bit for each of some values that is less than a distance from zero. */
    private long within(float zone, int first, int length) {
        long bits = 0;
        for (int at = first + length - 1; at >= first; at--) {
            bits = bits << 1 | Float.floatToRawIntBits(Math.abs(values[at]) - zone) >>> 31;
        }
        return bits;
    }

    private void addNoise(NoiseBatch batch, float[] noise, int points, float amount, float zone) {
        float perZone = 1 / zone;
        for (int i = 0; i < points; i++) {
            int at = batch.targets[i];
            values[at] += amount * (1 - Math.abs(values[at]) * perZone) * noise[i];
        }
    }

    /** Takes a noise at the points of a batch from the values that they are for. */
    void subtract(Simplex noise, NoiseBatch batch, int points) {
        float[] found = batch.solid(noise, points);
        for (int i = 0; i < points; i++) {
            values[batch.targets[i]] -= found[i];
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
