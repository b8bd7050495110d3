package org.ragnavoxel.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Species;
import org.ragnavoxel.terrain.internal.Tree;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * A save holds only the changed chunks, so what is generated around them must never change: neither
 * the reference world, nor the fills and shapes that a game's own source is made of.
 */
class PinnedOutputTest {
    private static final List<ReferenceWorld> WORLDS =
            List.of(
                    new ReferenceWorld(0),
                    new ReferenceWorld(2),
                    new ReferenceWorld(-7),
                    new ReferenceWorld(Long.MAX_VALUE));

    /** What a brick of id 1 adds up to. */
    private static final long SUM_OF_WEIGHTS =
            LongStream.range(0, 512).reduce(0, (sum, _) -> 31 * sum + 1);

    private final Random random = new Random(1);
    private long hash;

    @Test
    void namesAndIds() {
        ReferenceWorld reshaped = ReferenceWorld.builder(5).clearing(0, 0, 1).build();
        assertEquals("ragnavoxel:reference", WORLDS.getFirst().generatorId());
        assertEquals("ragnavoxel:reference-reshaped", reshaped.generatorId());
        assertEquals(1, reshaped.generatorVersion());
        assertEquals(5, reshaped.seed());
        assertEquals(
                "[rock, soil, turf, sand, snow, water, sandstone, heath, bark, birch bark, oak leaves,"
                        + " beech leaves, birch leaves, maple leaves, spruce needles, fir needles]",
                ReferenceWorld.PALETTE.materials().stream()
                        .map(Material::name)
                        .toList()
                        .toString());
    }

    @Test
    void theGroundAtEveryLevel() {
        for (ReferenceWorld world : WORLDS) {
            for (int level = 0; level <= Units.MAX_LEVEL; level++) {
                add(world, onGround(world, level % 2 == 0 ? 6000 : 3e7), level, 24);
            }
        }
        assertPinned(4821292764872735317L);
    }

    /** Kilometres of hills, cliffs, shores and forests, and the covers of each. */
    @Test
    void wideSurfaces() {
        for (ReferenceWorld world : WORLDS) {
            for (int level : new int[] {4, 6, 7, 8, 9, 10, 12}) {
                Region columns = around(onGround(world, 6000), level, 96);
                Surface surface = world.surface(columns);
                for (int z = columns.minZ(); z < columns.maxZ(); z++) {
                    for (int x = columns.minX(); x < columns.maxX(); x++) {
                        add(surface.top(x, z));
                        add(level > Units.BLOCK_LEVEL ? surface.id(x, z) : 0);
                    }
                }
            }
        }
        assertPinned(2140636142784643454L);
    }

    @Test
    void everySpeciesOfTree() {
        Map<Species, Vector3d> feet = new EnumMap<>(Species.class);
        ReferenceWorld world = WORLDS.get(1);
        for (int place = 0; place < 40; place++) {
            Vector3d at = onGround(world, 6000);
            for (Tree tree : world.forest().around(at.x, at.z, at.x + 100, at.z + 100)) {
                feet.putIfAbsent(tree.species(), new Vector3d(tree.x(), tree.y(), tree.z()));
                add(tree.x(), tree.y(), tree.z(), tree.height(), tree.crownRadius());
                add(tree.leaves());
            }
        }
        assertEquals(Species.values().length, feet.size());
        for (Vector3d foot : feet.values()) {
            add(world, foot, 0, 64);
            add(world, new Vector3d(foot).add(0, 4, 0), 0, 128);
            for (int level = Units.BRICK_LEVEL; level < Canopy.LEVEL; level++) {
                add(world, new Vector3d(foot).add(0, 7, 0), level, Math.max(16, 1024 >> level));
            }
        }
        assertPinned(1840802979866822222L);
    }

    @Test
    void theWallsOfCaves() {
        for (ReferenceWorld world : WORLDS) {
            Vector3d floor = caveFloor(world);
            for (int level = 0; level <= 7; level++) {
                VoxelVolume cells = add(world, floor, level, level == 0 ? 64 : 32);
                assertEquals(VoxelVolume.MIXED, cells.uniformId(), "level " + level);
            }
        }
        assertPinned(1241009192655795337L);
    }

    /** A game's source places things by these answers. */
    @Test
    void heightsAndCovers() {
        for (ReferenceWorld world : WORLDS) {
            for (int place = 0; place < 50; place++) {
                Vector3d at = onGround(world, 6000);
                add(at.y, world.topAt(at.x, at.z), world.coverAt(at.x, at.z));
            }
        }
        assertPinned(-8048531563755441035L);
    }

    @Test
    void aReshapedWorld() {
        ReferenceWorld world =
                ReferenceWorld.builder(3)
                        .landform((x, z, usual) -> Math.clamp(x + z / 4, -30, 330) + usual / 8)
                        .clearing(80, 0, 25)
                        .build();
        // From the sea, through the clearing, up to the snow.
        for (int x = -40; x <= 360; x += 40) {
            var at = new Vector3d(x, world.heightAt(x, 0), 0);
            for (int level = 0; level <= 10; level += 2) {
                add(world, at, level, level == Units.BLOCK_LEVEL && x == 80 ? 80 : 24);
            }
        }
        assertPinned(-7146341451649986513L);
    }

    @Test
    void theFillsAndShapesOfAGamesOwnSource() {
        var scatter = new Scatter(9, 1.5, 1, PinnedOutputTest::shapes);
        for (int level = 0; level <= 6; level++) {
            var out =
                    new VolumeBuilder(
                            ReferenceWorld.PALETTE,
                            around(new Vector3d(-1000, 0, 77), level, Math.max(16, 128 >> level)));
            out.fillBelow(0.1, Materials.WATER);
            out.fillHeights(
                    (x, z) -> 0.3 * (x + 1000) * (z - 77),
                    Layers.of(1).toppedWith(2, 0.3).toppedWith(3, 0.05));
            out.fillDensity(
                    (x, y, z) -> 0.6 - new Vector3d(x + 1000, y, z - 77).length(), 1, 0.25, 5);
            scatter.rasterise(out);
            add(out.build());
        }
        assertPinned(12348618421173905L);
    }

    private static PrimitiveSet shapes(double x, double z, long seed) {
        var at = new Vector3d(x, 0.2, z);
        return PrimitiveSet.of(
                Primitive.box(at, new Vector3d(0.9, 0.3, 0.5), new Quaterniond(1, 2, 3, 4), 7)
                        .mixed(seed, 7, 8, 8),
                Primitive.sphere(at, 0.6, 11)
                        .withGrain(Grain.BRICK)
                        .thinned(0.4, seed)
                        .withPriority(Priority.INTO_AIR),
                Primitive.ellipsoid(at, new Vector3d(0.2, 0.7, 0.3), 4)
                        .fringed(seed)
                        .withPriority(Priority.OVER_SOFTER),
                Primitive.capsule(at, 0.2, new Vector3d(x + 0.7, -0.5, z), 0.05, Palette.AIR));
    }

    private Vector3d onGround(ReferenceWorld world, double reachMetres) {
        double x = (2 * random.nextDouble() - 1) * reachMetres;
        double z = (2 * random.nextDouble() - 1) * reachMetres;
        return new Vector3d(x, world.heightAt(x, z), z);
    }

    /** Returns a point on the floor of a cave that is at least 8 m high, well under the ground. */
    private Vector3d caveFloor(ReferenceWorld world) {
        for (int tries = 0; tries < 200; tries++) {
            Region at = around(onGround(world, 6000).sub(0, 16, 0), 4, 8);
            var shaft =
                    new Region(
                            4,
                            at.minX(),
                            at.minY() - 32,
                            at.minZ(),
                            at.maxX(),
                            at.maxY() + 32,
                            at.maxZ());
            VoxelVolume cells = generate(world, shaft);
            int air = 0;
            for (int y = shaft.maxY() - 1; y >= shaft.minY(); y--) {
                boolean open = cells.get(shaft.minX(), y, shaft.minZ()) == Palette.AIR;
                if (!open && air >= 32) {
                    return new Vector3d(shaft.minX(), y + 1, shaft.minZ()).mul(shaft.cellMetres());
                }
                air = open ? air + 1 : 0;
            }
        }
        throw new AssertionError("Seed " + world.seed() + " has no cave");
    }

    private static Region around(Vector3d metres, int level, int cells) {
        return Region.cube(
                level,
                ((Units.voxelAt(metres.x) >> level) - cells / 2 + 4) & -8,
                ((Units.voxelAt(metres.y) >> level) - cells / 2 + 4) & -8,
                ((Units.voxelAt(metres.z) >> level) - cells / 2 + 4) & -8,
                cells);
    }

    private static VoxelVolume generate(ReferenceWorld world, Region region) {
        var out = new VolumeBuilder(world.palette(), region);
        world.generate(out);
        return out.build();
    }

    private VoxelVolume add(ReferenceWorld world, Vector3d middle, int level, int cells) {
        VoxelVolume volume = generate(world, around(middle, level, cells));
        add(volume);
        return volume;
    }

    /** Goes brick by brick, and takes one of a single id in one step however it is stored. */
    private void add(VoxelVolume volume) {
        Region all = volume.region();
        for (int y = all.minY(); y < all.maxY(); y += 8) {
            for (int z = all.minZ(); z < all.maxZ(); z += 8) {
                for (int x = all.minX(); x < all.maxX(); x += 8) {
                    int id = volume.slice(Region.cube(all.level(), x, y, z, 8)).uniformId();
                    long sum = 0;
                    for (int i = 0; i < 512 && id == VoxelVolume.MIXED; i++) {
                        sum = 31 * sum + volume.get(x + (i & 7), y + (i >> 6), z + (i >> 3 & 7));
                    }
                    hash = Hash.mix(hash + (id == VoxelVolume.MIXED ? sum : id * SUM_OF_WEIGHTS));
                }
            }
        }
    }

    private void add(double... values) {
        for (double value : values) {
            hash = Hash.mix(hash + Double.doubleToLongBits(value));
        }
    }

    private void assertPinned(long expected) {
        assertEquals(
                expected, hash, "Saves depend on these cells, so a release must not change them");
    }
}
