package org.ragnavoxel.worldgen;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * Blades of grass and drifts of flowers, for a {@link Biome} or a source of your own. Each plant
 * keeps to one column of bricks, so a region needs nothing from its neighbours, and is left out at
 * the levels whose cell is as tall as it is. Immutable, and safe to share between threads.
 */
public final class Grass {
    /** Nothing grows at a coarser level. */
    public static final int COARSEST_LEVEL = Units.BRICK_LEVEL;

    /** No plant is taller. */
    public static final double HEIGHT_METRES = 0.5;

    /** The ground under a region. Columns are world cells of the region's level. */
    public interface Soil {
        /** Returns the Y of the first cell above the ground. */
        int top(int x, int z);

        /** Returns whether plants grow in a column. */
        boolean isFertile(int x, int z);

        /** Returns whether there is ground under that top, and no mouth of a cave. */
        default boolean isFirm(int x, int z) {
            return true;
        }
    }

    /** One without a heart is a spike. */
    private record Flower(Material petals, @Nullable Material heart) {}

    /** In voxels: no blade is taller than a brick, and no flower than two. */
    private static final int GRASS = 8;

    private final Material blades;
    private final Material dry;
    private final List<Flower> flowers;

    private Grass(Material blades, Material dry, List<Flower> flowers) {
        this.blades = Objects.requireNonNull(blades, "blades");
        this.dry = Objects.requireNonNull(dry, "dry");
        this.flowers = flowers;
    }

    /** Returns plain grass. */
    public static Grass of(Material blades) {
        return of(blades, blades);
    }

    /** Returns grass in which one tuft in eight is of another material. */
    public static Grass of(Material blades, Material dry) {
        return new Grass(blades, dry, List.of());
    }

    /** Returns a copy that also has flat flowers, such as daisies. */
    public Grass withFlowers(Material petals, Material heart) {
        return with(
                new Flower(
                        Objects.requireNonNull(petals, "petals"),
                        Objects.requireNonNull(heart, "heart")));
    }

    /** Returns a copy that also has spikes of blossom, such as lupins. */
    public Grass withSpikes(Material petals) {
        return with(new Flower(Objects.requireNonNull(petals, "petals"), null));
    }

    /** Returns what it is made of. A source that grows it needs these in its palette. */
    public List<Material> materials() {
        List<Material> all = new ArrayList<>(List.of(blades, dry));
        for (Flower flower : flowers) {
            all.add(flower.petals);
            all.add(Objects.requireNonNullElse(flower.heart, flower.petals));
        }
        return all.stream().distinct().toList();
    }

    /** Grows the plants of a builder's region, once its ground has been laid. */
    public void grow(VolumeBuilder out, long seed, Soil soil) {
        Region region = out.region();
        int shift = Units.BRICK_LEVEL - region.level();
        if (shift < 0) {
            return;
        }
        var patches = new Simplex(Hash.mix(seed));
        int green = out.palette().idOf(blades);
        int yellow = out.palette().idOf(dry);
        for (int z = region.minZ() >> shift; z < region.maxZ() >> shift; z++) {
            for (int x = region.minX() >> shift; x < region.maxX() >> shift; x++) {
                long bits = Hash.mix(seed + Hash.mix((long) x << 32 | Integer.toUnsignedLong(z)));
                int roll = (int) (bits >>> 56);
                if (roll < 6 && !flowers.isEmpty()) {
                    flower(new Plot(out, soil, x, z), patches, bits, green);
                } else if (roll < 120 && shift > 0) {
                    tuft(
                            new Plot(out, soil, x, z),
                            patches,
                            bits,
                            roll / 120.0,
                            (bits >>> 50 & 7) == 0 ? yellow : green);
                }
            }
        }
    }

    private Grass with(Flower flower) {
        return new Grass(blades, dry, Stream.concat(flowers.stream(), Stream.of(flower)).toList());
    }

    /** Grass is thick in some patches and thin in others. */
    private static void tuft(Plot plot, Simplex patches, long bits, double rarity, int id) {
        if (rarity > 0.65 + 0.6 * patches.at(plot.x / 25.0, plot.z / 25.0) || !plot.isFertile()) {
            return;
        }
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
    private void flower(Plot plot, Simplex patches, long bits, int stem) {
        if (patches.at(plot.x / 110.0, plot.z / 110.0, 0) < Hash.unit((int) bits) - 0.3
                || !plot.isFertile()) {
            return;
        }
        double kind =
                2 + 2.6 * patches.at(plot.x / 240.0, plot.z / 240.0, 9) + (bits >> 40 & 7) / 8.0;
        Flower flower = flowers.get((int) (kind + 4) % flowers.size());
        int petals = plot.out.palette().idOf(flower.petals);
        int x = 2 + ((int) (bits >> 32) & 3);
        int z = 2 + ((int) (bits >> 34) & 3);
        int height = GRASS + 2 + ((int) (bits >> 36) & 3);
        int top = plot.stalk(x, z, height, stem);
        if (flower.heart == null) {
            plot.box(x, z, 1, 0, top - 4, top + 1, petals);
            plot.box(x, z, 0, 1, top - 5, top, petals);
            plot.box(x, z, 0, 0, top, top + 3, petals);
        } else {
            plot.box(x, z, 2, 1, top, top + 1, petals);
            plot.box(x, z, 1, 2, top, top + 1, petals);
            plot.box(
                    x,
                    z,
                    0,
                    0,
                    top + 1,
                    top + 2,
                    plot.level == 0 ? plot.out.palette().idOf(flower.heart) : petals);
        }
    }

    /** A column of bricks. Its methods take voxels, across from its corner and up from zero. */
    private static final class Plot {
        final int x;
        final int z;
        final int level;
        private final VolumeBuilder out;
        private final Soil soil;

        Plot(VolumeBuilder out, Soil soil, int x, int z) {
            this.out = out;
            this.soil = soil;
            this.x = x;
            this.z = z;
            level = out.region().level();
        }

        boolean isFertile() {
            return soil.isFertile(cellX(4), cellZ(4));
        }

        /** Stands a stalk on the ground, and returns the height of its top. */
        int stalk(int acrossX, int acrossZ, int height, int id) {
            int ground = soil.top(cellX(acrossX), cellZ(acrossZ)) << level;
            // A coarse column already stands about half a cell above its voxels.
            int top = ground + height - (1 << level) / 2;
            if (soil.isFirm(cellX(acrossX), cellZ(acrossZ))) {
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
