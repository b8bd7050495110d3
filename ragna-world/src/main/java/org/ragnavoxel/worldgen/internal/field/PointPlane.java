package org.ragnavoxel.worldgen.internal.field;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/** A rectangle of the points where the cells of a level meet, with X running fastest. */
public final class PointPlane extends Points {
    private final int level;
    private final int minX;
    private final int minZ;
    private final int width;
    private final int depth;
    private @Nullable PointPlane coarser;
    private @Nullable PointPlane rimmed;

    /** Takes the points from min to max, both included. */
    public PointPlane(int level, int minX, int minZ, int maxX, int maxZ, @Nullable ArrayPool pool) {
        super((maxX - minX + 1) * (maxZ - minZ + 1), pool);
        this.level = level;
        this.minX = minX;
        this.minZ = minZ;
        width = maxX - minX + 1;
        depth = maxZ - minZ + 1;
    }

    /**
     * Returns the corners of a box of cells over this plane, with X running fastest and then Z.
     * What does not depend on Y is computed once, on the plane.
     */
    public Points corners(Box cells, @Nullable ArrayPool arrays) {
        int across = cells.maxX() - cells.minX() + 1;
        int along = cells.maxZ() - cells.minZ() + 1;
        int layer = across * along;
        return new Points(layer * (cells.maxY() - cells.minY() + 1), arrays) {
            @Override
            double[] makeAxis(int axis) {
                double[] all = newDoubles();
                if (axis != 1) {
                    repeat(PointPlane.this.axis(axis), all);
                }
                for (int y = cells.minY(), at = 0; axis == 1 && at < count; y++, at += layer) {
                    Arrays.fill(all, at, at + layer, y * Units.cellMetres(level));
                }
                return all;
            }

            @Override
            float[] flatValues(Node node) {
                float[] all = newFloats();
                repeat(PointPlane.this.values(node), all);
                return all;
            }

            private void repeat(Object plane, Object all) {
                for (int z = 0; z < along; z++) {
                    System.arraycopy(
                            plane,
                            indexOf(cells.minX(), cells.minZ() + z),
                            all,
                            z * across,
                            across);
                }
                for (int done = layer; done < count; done *= 2) {
                    System.arraycopy(all, 0, all, done, Math.min(done, count - done));
                }
            }
        };
    }

    /** Returns the least and greatest value of a field at the points under a box of cells. */
    public Interval range(Node flat, Box cells) {
        if (flat.range.width() == 0) {
            return flat.range;
        }
        float[] values = values(flat);
        float min = Float.POSITIVE_INFINITY;
        float max = Float.NEGATIVE_INFINITY;
        for (int z = cells.minZ(); z <= cells.maxZ(); z++) {
            for (int at = indexOf(cells.minX(), z), last = indexOf(cells.maxX(), z);
                    at <= last;
                    at++) {
                min = values[at] < min ? values[at] : min;
                max = values[at] > max ? values[at] : max;
            }
        }
        return new Interval(min, max);
    }

    /** Returns these points and one more on each side. */
    public PointPlane withRim() {
        if (rimmed == null) {
            rimmed = new PointPlane(level, minX - 1, minZ - 1, minX + width, minZ + depth, pool);
        }
        return rimmed;
    }

    /** Returns the least of the nine values around each point, of those with a rim. */
    float[] lowestOf(float[] around) {
        float[] out = withoutRim(around);
        for (int neighbour = 0; neighbour < 9; neighbour++) {
            for (int z = 0; z < depth; z++) {
                int from = (z + neighbour / 3) * (width + 2) + neighbour % 3;
                for (int x = 0, at = z * width; x < width; x++) {
                    out[at + x] = Math.min(out[at + x], around[from + x]);
                }
            }
        }
        return out;
    }

    /** Returns the values at these points, of those {@linkplain #withRim with a rim}. */
    public float[] withoutRim(float[] around) {
        float[] out = newFloats();
        for (int z = 0; z < depth; z++) {
            System.arraycopy(around, (z + 1) * (width + 2) + 1, out, z * width, width);
        }
        return out;
    }

    /** Returns the steepness at these points, from values {@linkplain #withRim with a rim}. */
    public float[] gradients(float[] around, double factor) {
        float perRise = (float) (0.5 * factor / Units.cellMetres(level));
        float[] out = newFloats();
        for (int z = 0, row = width + 2; z < depth; z++) {
            for (int x = 0, at = (z + 1) * row + 1; x < width; x++, at++) {
                float alongX = around[at + 1] - around[at - 1];
                float alongZ = around[at + row] - around[at - row];
                out[z * width + x] = (float) Math.sqrt(alongX * alongX + alongZ * alongZ) * perRise;
            }
        }
        return out;
    }

    /** Interpolates a field that is computed at the points of the next coarser level. */
    float[] refined(Node field) {
        if (coarser == null) {
            coarser =
                    new PointPlane(
                            level + 1,
                            (minX >> 1) - 1,
                            (minZ >> 1) - 1,
                            ((minX + width - 1) >> 1) + 2,
                            ((minZ + depth - 1) >> 1) + 2,
                            pool);
        }
        Lattice fine = holding(newFloats());
        fine.refine(coarser.holding(coarser.values(field)));
        return fine.values;
    }

    Lattice holding(float[] values) {
        return new Lattice(level, minX, minZ, width, values);
    }

    private int indexOf(int x, int z) {
        return (z - minZ) * width + x - minX;
    }

    @Override
    double[] makeAxis(int axis) {
        double spacing = Units.cellMetres(level);
        double[] all = newDoubles();
        if (axis == 0) {
            for (int x = 0; x < width; x++) {
                all[x] = (minX + x) * spacing;
            }
            for (int at = width; at < count; at += width) {
                System.arraycopy(all, 0, all, at, width);
            }
        } else {
            for (int z = 0; z < depth; z++) {
                Arrays.fill(all, z * width, (z + 1) * width, axis == 1 ? 0 : (minZ + z) * spacing);
            }
        }
        return all;
    }
}
