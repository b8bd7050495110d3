package org.ragnavoxel.worldgen;

import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.noise3d;
import static org.ragnavoxel.worldgen.TerrainField.slope;
import static org.ragnavoxel.worldgen.TerrainField.y;

import java.util.List;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Makes fields and worlds from a seed, with every operation of the toolkit. */
final class RandomWorlds {
    static final Material TURF = Material.of("turf", 0x587233);
    static final Material SAND = Material.of("sand", 0xBFAB82);
    static final Material STONE = Material.of("stone", 0x999999);
    static final Material BLADES = Material.of("blades", 0x64823A);

    static final Prop PILLAR =
            Prop.of(
                    1,
                    6,
                    List.of(STONE),
                    site ->
                            PrimitiveSet.of(
                                    Primitive.cylinder(
                                            new Vector3d(site.x(), site.y() - 1, site.z()),
                                            1,
                                            7,
                                            site.id(STONE))));

    private final Pcg32 random;

    RandomWorlds(long seed) {
        random = new Pcg32(seed);
    }

    /** Returns so many seeds, or as many times more as {@code -Dragna.worlds} says. */
    static LongStream seeds(int count) {
        return LongStream.range(0, (long) count * Integer.getInteger("ragna.worlds", 1));
    }

    static VoxelVolume generate(TerrainSource source, Region region) {
        var out = new VolumeBuilder(source.palette(), region);
        source.generate(out);
        return out.build();
    }

    /** Returns a cube with a place about in its middle. */
    static Region around(double x, double y, double z, int level, int cells) {
        return Region.cube(
                level,
                corner(x, level, cells),
                corner(y, level, cells),
                corner(z, level, cells),
                cells);
    }

    private static int corner(double metres, int level, int cells) {
        return ((int) Math.floor(metres / Units.cellMetres(level)) - cells / 2 + 4) & -8;
    }

    double between(double min, double max) {
        return min + (max - min) * random.nextDouble();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Returns a field of about unit size, whose features are some tens of metres wide or more. */
    TerrainField field(int depth, boolean solid) {
        if (depth == 0) {
            return leaf(solid);
        }
        TerrainField a = field(depth - 1, solid);
        return switch (below(14)) {
            case 0, 1 -> a.plus(field(depth - 1, solid).times(between(-1, 1)));
            case 2 -> a.times(field(depth - 1, solid));
            case 3 -> a.times(a).minus(a.times(0.3));
            case 4 -> a.min(field(depth - 1, solid));
            case 5 -> a.max(field(depth - 1, solid)).max(-0.4);
            case 6 -> a.abs();
            case 7 ->
                    a.curve(
                            -1,
                            between(-1, 1),
                            between(-0.4, 0),
                            between(-0.5, 0.5),
                            0.5,
                            0.2,
                            1,
                            1);
            case 8 -> a.smoothStep(between(-0.6, -0.2), between(0.2, 0.6));
            case 9 -> a.blend(field(depth - 1, solid), leaf(solid).times(2));
            case 10 -> a.warped(random.nextLong(), between(60, 300), between(2, 15));
            case 11 ->
                    a.moved(between(-500, 500), between(-500, 500))
                            .scaled(between(0.7, 3), between(0.7, 2));
            case 12 -> a.warped(leaf(solid).times(4), leaf(solid).times(4), leaf(solid).times(4));
            default -> a.plus(leaf(solid).above(between(-0.3, 0.3)).times(0.1));
        };
    }

    private TerrainField leaf(boolean solid) {
        long seed = random.nextLong();
        double wavelength = between(40, 400);
        return switch (below(solid ? 10 : 7)) {
            case 0, 1, 2 -> noise(seed, wavelength, 1 + below(9));
            case 3 -> TerrainField.ridges(seed, 2 * wavelength, 1 + below(5));
            case 4 ->
                    TerrainField.distanceTo(between(-200, 200), between(-200, 200))
                            .times(0.004)
                            .min(1);
            case 5 ->
                    TerrainField.of(
                            (x, z) -> StrictMath.sin((x + z) / wavelength),
                            -1,
                            1,
                            1.5 / wavelength);
            case 6 ->
                    TerrainField.grid(
                                    70,
                                    40,
                                    wavelength / 4,
                                    (column, row) -> Hash.unit(Hash.of(seed, column, row)) / 2)
                            .moved(-900, -700);
            default -> noise3d(seed, wavelength / 2, 1 + below(3));
        };
    }

    /**
     * Returns a world of ground, caves and solids, and with {@code dressed} also of all that is
     * small.
     */
    ProceduralWorld world(boolean dressed) {
        long seed = random.nextLong();
        TerrainField height = field(1 + below(3), false).times(between(5, 25));
        WorldBuilder world = ProceduralWorld.builder(seed);
        boolean ground = below(6) > 0;
        if (!ground || below(3) == 0) {
            TerrainField density =
                    height.plus(field(1, true).times(8))
                            .plus(noise3d(seed, 30, 2).times(6))
                            .minus(y());
            world.solid(density, STONE, below(2) == 0 ? STONE : TURF, between(0.05, 2));
        }
        if (below(3) > 0) {
            world.sea(below(2) == 0 ? 0 : between(-4, 8));
        }
        if (ground) {
            world.height(height).layer(TURF, 0.1).layer(SAND, between(0.2, 3));
            world.cover(STONE, 0.5, slope().above(between(0.2, 0.8)).max(y().below(1)));
            Biome other = Biome.named("other").relief(field(1, false).times(6)).layer(SAND, 1);
            world.biome(
                    dressed ? other.scatter(Rocks.boulders(STONE), 9) : other,
                    field(1, false).smoothStep(-0.2, 0.4));
            if (below(2) == 0) {
                world.caves(TerrainField.tunnels(seed, 25, 3), between(20, 60));
            }
            if (below(3) == 0) {
                world.rivers(Rivers.of(seed, 250, 12));
            }
            if (dressed) {
                world.grass(Grass.of(BLADES).withFlowers(SAND, STONE).withSpikes(SAND));
            }
        }
        if (dressed) {
            Trees.Shape shape =
                    List.of(Trees.Shape.values()).get(below(Trees.Shape.values().length));
            Prop trees = Prop.oneOf(Trees.oak(), Trees.of(shape, STONE, BLADES, 3, between(4, 30)));
            world.scatter(trees, between(7, 14), field(0, false).plus(0.7))
                    .scatter(PILLAR.underWater(), 15)
                    .place(PILLAR, 3, 4);
        }
        return world.build();
    }
}
