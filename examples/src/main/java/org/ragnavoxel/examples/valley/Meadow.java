package org.ragnavoxel.examples.valley;

import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.Surface;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * Grows grass and flowers, voxel by voxel. Each plant keeps to one column of bricks, so a region
 * needs nothing from its neighbours, and is left out at the levels whose cell is as tall as it is.
 */
final class Meadow {
    static final int COARSEST_LEVEL = Units.BRICK_LEVEL;
    static final double HEIGHT_METRES = 0.5;

    /** In voxels: no blade is taller than a brick, and no flower than two. */
    private static final int GRASS = 8;

    private final long seed;
    private final Simplex patches;

    Meadow(long seed) {
        this.seed = seed;
        patches = new Simplex(Hash.mix(seed));
    }

    void grow(VolumeBuilder out, Surface surface) {
        Region region = out.region();
        int shift = Units.BRICK_LEVEL - region.level();
        for (int z = region.minZ() >> shift; z < region.maxZ() >> shift; z++) {
            for (int x = region.minX() >> shift; x < region.maxX() >> shift; x++) {
                long bits = Hash.mix(seed + Hash.mix((long) x << 32 | Integer.toUnsignedLong(z)));
                int roll = (int) (bits >>> 56);
                if (roll < 6) {
                    flower(new Plot(out, surface, x, z), bits);
                } else if (roll < 120 && shift > 0) {
                    tuft(new Plot(out, surface, x, z), bits, roll / 120.0);
                }
            }
        }
    }

    /** Grass is thick in some patches and thin in others. */
    private void tuft(Plot plot, long bits, double rarity) {
        if (rarity > 0.65 + 0.6 * patches.at(plot.x / 25.0, plot.z / 25.0) || !plot.isFertile()) {
            return;
        }
        int id = (bits >>> 50 & 7) == 0 ? Materials.DRY_GRASS : Materials.GRASS;
        for (int blade = 0; blade < 4; blade++, bits >>>= 12) {
            int x = (int) bits & 7;
            int z = (int) bits >> 3 & 7;
            int height = GRASS - ((int) bits >> 6 & 3) - blade;
            if (height > 1 << plot.level) {
                plot.stalk(x, z, height, id);
            }
        }
    }

    /** Flowers grow in drifts, each mostly of one kind. */
    private void flower(Plot plot, long bits) {
        if (patches.at(plot.x / 110.0, plot.z / 110.0, 0) < Hash.unit((int) bits) - 0.3
                || !plot.isFertile()) {
            return;
        }
        double kind =
                2 + 2.6 * patches.at(plot.x / 240.0, plot.z / 240.0, 9) + (bits >> 40 & 7) / 8.0;
        int petals = Materials.PETALS.get((int) (kind + 4) & 3);
        int x = 2 + ((int) (bits >> 32) & 3);
        int z = 2 + ((int) (bits >> 34) & 3);
        int height = GRASS + 2 + ((int) (bits >> 36) & 3);
        int top = plot.stalk(x, z, height, Materials.GRASS);
        if (petals == Materials.LUPIN) {
            plot.box(x, z, 1, 0, top - 4, top + 1, petals);
            plot.box(x, z, 0, 1, top - 5, top, petals);
            plot.box(x, z, 0, 0, top, top + 3, petals);
        } else {
            plot.box(x, z, 2, 1, top, top + 1, petals);
            plot.box(x, z, 1, 2, top, top + 1, petals);
            plot.box(x, z, 0, 0, top + 1, top + 2, plot.level == 0 ? Materials.BUTTERCUP : petals);
        }
    }

    /** A column of bricks. Its methods take voxels, across from its corner and up from zero. */
    private static final class Plot {
        final int x;
        final int z;
        final int level;
        private final VolumeBuilder out;
        private final Surface surface;

        Plot(VolumeBuilder out, Surface surface, int x, int z) {
            this.out = out;
            this.surface = surface;
            this.x = x;
            this.z = z;
            level = out.region().level();
        }

        boolean isFertile() {
            int id = surface.id(cellX(4), cellZ(4));
            return id == Materials.TURF || id == Materials.HEATH;
        }

        /** Stands a stalk on the ground, and returns the height of its top. */
        int stalk(int acrossX, int acrossZ, int height, int id) {
            int ground = surface.top(cellX(acrossX), cellZ(acrossZ)) << level;
            // A coarse column already stands about half a cell above its voxels.
            int top = ground + height - (1 << level) / 2;
            if (surface.id(cellX(acrossX), cellZ(acrossZ)) != Palette.AIR) {
                box(acrossX, acrossZ, 0, 0, ground, top, id);
            }
            return top;
        }

        void box(int acrossX, int acrossZ, int reachX, int reachZ, int bottom, int top, int id) {
            out.fillBox(
                    cellX(acrossX - reachX),
                    bottom >> level,
                    cellZ(acrossZ - reachZ),
                    cellX(acrossX + reachX) + 1,
                    ((top - 1) >> level) + 1,
                    cellZ(acrossZ + reachZ) + 1,
                    id);
        }

        private int cellX(int across) {
            return (8 * x + across) >> level;
        }

        private int cellZ(int across) {
            return (8 * z + across) >> level;
        }
    }
}
