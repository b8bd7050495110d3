package org.ragnavoxel.terrain;

import java.util.Objects;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * Strews things without end, such as rocks or bushes: one at a random place in each square of a
 * grid. A cell gets the same id whichever region it is made in. Recent things are remembered, so
 * making one may take a while. Safe to share between threads.
 */
public final class Scatter {
    /**
     * Makes the thing at a place. Many workers call it at once, and it must give the same each
     * time.
     */
    @FunctionalInterface
    public interface Maker {
        /**
         * Returns the thing, placed in the world; an empty set leaves the square bare.
         *
         * @param seed random bits that belong to this place
         */
        PrimitiveSet make(double xMetres, double zMetres, long seed);
    }

    private static final int REMEMBERED = 8192;

    /** Keeps the number of a square within an {@code int} all over the world. */
    private static final double LEAST_SPACING = 1.0 / 32;

    private final long seed;
    private final double spacing;
    private final double reach;
    private final Maker maker;
    private final Memo<Memo.Square, PrimitiveSet> things = new Memo<>(REMEMBERED, this::make);

    /**
     * Makes a scatter.
     *
     * @param spacingMetres the edge of a square
     * @param reachMetres how far along X or Z a thing reaches from its place. Whatever reaches
     *     further may be cut off.
     */
    public Scatter(long seed, double spacingMetres, double reachMetres, Maker maker) {
        if (!(spacingMetres >= LEAST_SPACING
                && reachMetres >= 0
                && Double.isFinite(spacingMetres + reachMetres))) {
            throw new IllegalArgumentException(
                    "A scatter needs a finite spacing of 1/32 m or more and a finite reach of 0 or more, not %s and %s"
                            .formatted(spacingMetres, reachMetres));
        }
        this.seed = Hash.mix(seed);
        spacing = spacingMetres;
        reach = reachMetres;
        this.maker = Objects.requireNonNull(maker, "maker");
    }

    /**
     * Stamps the things in a builder's region. It visits every square there, so skip it at levels
     * whose cells are larger than the things.
     */
    public void rasterise(VolumeBuilder out) {
        Region region = out.region();
        double minX = region.minX() * region.cellMetres() - reach;
        double minZ = region.minZ() * region.cellMetres() - reach;
        double maxX = region.maxX() * region.cellMetres() + reach;
        double maxZ = region.maxZ() * region.cellMetres() + reach;
        for (int k = (int) Math.floor(minZ / spacing); k * spacing <= maxZ; k++) {
            for (int i = (int) Math.floor(minX / spacing); i * spacing <= maxX; i++) {
                long bits = bitsOf(i, k);
                double x = place(i, bits);
                double z = place(k, bits << 32);
                if (x >= minX && x <= maxX && z >= minZ && z <= maxZ) {
                    things.get(new Memo.Square(i, k)).rasterise(out);
                }
            }
        }
    }

    private PrimitiveSet make(Memo.Square square) {
        long bits = bitsOf(square.x(), square.z());
        return Objects.requireNonNull(
                maker.make(place(square.x(), bits), place(square.z(), bits << 32), Hash.mix(bits)),
                "A scatter's maker returned null");
    }

    private long bitsOf(int x, int z) {
        return Hash.mix(seed + Hash.mix((long) z << 32 | Integer.toUnsignedLong(x)));
    }

    /** Returns a place along an axis, in a square, by the upper half of some bits. */
    private double place(int square, long bits) {
        return (square + (bits >>> 32) * 0x1p-32) * spacing;
    }
}
