package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.HeightFunction;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;

/**
 * The height of the reference world's ground: a sum of terms, flattened near the sea into beaches.
 *
 * <p>Each term is sampled only as densely as its detail needs. The sum is built from the coarsest
 * lattice down, each step interpolating what it has and adding the terms of that spacing, so a
 * column of voxels costs a twelfth of one noise value.
 */
final class Relief {
    /**
     * One part of the height.
     *
     * @param level the lattice that it is sampled on
     * @param reach the most that it adds or takes, in metres
     * @param slope the most that it changes over a metre
     */
    private record Term(int level, double reach, double slope, Consumer<Lattice> adder) {}

    private static final int HILL_OCTAVES = 10;
    private static final double HILL_METRES = 12;
    private static final double HILL_WAVELENGTH = 256;

    /** The first octave's lattice, with 8 points a wavelength; no term has a coarser one. */
    private static final int TOP_LEVEL = 11;

    /** The steepest that simplex noise gets, for each wavelength. */
    private static final double NOISE_SLOPE = 7.5;

    /**
     * The sum is remembered at this level, in squares of 32 points, for small regions to start
     * from.
     */
    private static final int KEPT_LEVEL = 8;

    private static final int KEPT_SHIFT = 5;

    /** A term that moves the ground by less than this many cells is left out at that level. */
    private static final double NEGLIGIBLE_CELLS = 0.2;

    private static final int FAR_LEVEL = 9;

    private static final float BEACH_METRES = 4;

    private final List<HeightFunction> hills = new ArrayList<>();
    private final List<Term> terms = new ArrayList<>();
    private final Memo<Memo.Square, Lattice> kept = new Memo<>(1024, this::keptSquare);

    Relief(long seed, Landform landform) {
        for (int octave = 0; octave < HILL_OCTAVES; octave++) {
            double metres = HILL_METRES / (1 << octave);
            double frequency = (1 << octave) / HILL_WAVELENGTH;
            // Off the lattice of the noise, on whose points every octave would be zero.
            double shift = 0.37 * (octave + 1);
            var noise = new SlowNoise(Hash.mix(seed) + 16 + octave, 1 / frequency, shift, 0);
            hills.add((x, z) -> metres * noise.at(x, z));
            terms.add(
                    new Term(
                            TOP_LEVEL - octave,
                            metres,
                            metres * frequency * NOISE_SLOPE,
                            out -> noise.addTo(out, metres)));
        }
        terms.add(new Term(9, Landform.LIMIT_METRES, 4, new Highlands(seed, landform)::addTo));
        terms.add(new Term(6, Cliffs.METRES / 2, 20, new Cliffs(seed)::addTo));
    }

    static float smoothStep(float t) {
        return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
    }

    /** Fills a lattice with heights in metres, and returns it. */
    Lattice heights(Lattice out) {
        // Far terrain takes one octave more, which moves its shores by many cells.
        double negligible = out.level < FAR_LEVEL ? NEGLIGIBLE_CELLS : NEGLIGIBLE_CELLS / 2;
        sum(out, negligible * out.spacingMetres());
        float[] values = out.values;
        for (int i = 0; i < values.length; i++) {
            values[i] = flattenBeach(values[i]);
        }
        return out;
    }

    double heightAt(double x, double z) {
        int voxelX = Units.terrainVoxelAt(x);
        int voxelZ = Units.terrainVoxelAt(z);
        return heights(new Lattice(0, voxelX, voxelZ, voxelX + 1, voxelZ + 1)).at(x, z);
    }

    /** Returns the three largest octaves that {@link #heights} leaves out at a level. */
    double bumpsAt(double x, double z, int level) {
        double height = 0;
        int first = TOP_LEVEL - level + (level < FAR_LEVEL ? 1 : 2);
        for (int octave = first; octave < first + 3; octave++) {
            height += hills.get(octave).heightAt(x, z);
        }
        return height;
    }

    /**
     * Returns heights that the ground of a region stays between, at its level and all finer.
     *
     * @param beyond takes in so many more points on each side, at least a 16th of its width apart
     */
    HeightBand bounds(Region region, int beyond) {
        int cells = Math.max(region.sizeX(), region.sizeZ());
        int coarser = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(cells - 1) - 4);
        Lattice lattice = Lattice.around(region, region.level() + coarser, beyond);
        sum(lattice, 0.02 * lattice.spacingMetres());
        // The cubics overshoot between points, by less than the rise from one point to the next.
        double spacing = lattice.spacingMetres();
        double margin = (0.5 * lattice.steepest() + 0.1) * spacing + 0.01;
        for (Term term : terms) {
            if (term.level() < lattice.level) {
                margin += Math.min(2 * term.reach(), 0.71 * spacing * term.slope());
            }
        }
        margin = Math.min(margin, 2000);
        return new HeightBand(
                flattenBeach((float) (lattice.min() - margin)),
                flattenBeach((float) (lattice.max() + margin)));
    }

    /** Adds up the terms, leaving out the fine ones that reach less than {@code least} metres. */
    private void sum(Lattice out, double least) {
        interpolated(out);
        for (Term term : terms) {
            if (term.level() < out.level && term.reach() >= least) {
                term.adder().accept(out);
            }
        }
    }

    private Lattice interpolated(Lattice out) {
        if (out.level != KEPT_LEVEL || Math.max(out.width, out.depth) > 1 << KEPT_SHIFT) {
            return refined(out);
        }
        for (int z = out.minZ >> KEPT_SHIFT; z << KEPT_SHIFT < out.minZ + out.depth; z++) {
            for (int x = out.minX >> KEPT_SHIFT; x << KEPT_SHIFT < out.minX + out.width; x++) {
                out.copy(kept.get(new Memo.Square(x, z)));
            }
        }
        return out;
    }

    private Lattice keptSquare(Memo.Square square) {
        int x = square.x() << KEPT_SHIFT;
        int z = square.z() << KEPT_SHIFT;
        int last = (1 << KEPT_SHIFT) - 1;
        return refined(new Lattice(KEPT_LEVEL, x, z, x + last, z + last));
    }

    private Lattice refined(Lattice out) {
        if (out.level < TOP_LEVEL) {
            out.refine(interpolated(out.coarser()));
        }
        for (Term term : terms) {
            if (term.level() == out.level) {
                term.adder().accept(out);
            }
        }
        return out;
    }

    /** Rises steadily, but at a quarter of the rate at sea level. */
    private static float flattenBeach(float height) {
        float square = height * height;
        return height * (0.25f + 0.75f * square / (square + BEACH_METRES * BEACH_METRES));
    }
}
