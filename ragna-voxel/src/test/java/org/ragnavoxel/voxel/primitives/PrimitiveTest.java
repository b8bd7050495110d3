package org.ragnavoxel.voxel.primitives;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;
import static org.ragnavoxel.voxel.Refusals.assertBadArgument;
import static org.ragnavoxel.voxel.primitives.Cells.cellsOf;
import static org.ragnavoxel.voxel.primitives.Cells.stamped;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.DenseVolume;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

class PrimitiveTest {
    private static final Vector3d ZERO = new Vector3d();
    private static final Vector3d ONE = new Vector3d(1);

    @Property(tries = 120, seed = "1")
    void aSolidStampsTheGrainsWhoseCentresItHolds(@ForAll long seed) {
        var random = new Random(seed);
        Grain grain =
                random.nextBoolean() ? Grain.VOXEL : List.of(Grain.values()).get(random.nextInt(5));
        Priority priority = List.of(Priority.values()).get(random.nextInt(5));
        int level = random.nextInt(Math.min(3, grain.level()) + 1);
        var model = new DenseVolume(Region.cube(level, -72, -56, -48, 80));
        var builder = new VolumeBuilder(PALETTE, model.region);
        model.scribble(builder, random);
        Solid solid = Solid.random(random, 0.01, random.nextInt(4) == 0 ? 3 : 0.7, 5);
        solid.primitive().withGrain(grain).withPriority(priority).rasterise(builder);

        int shift = grain.level() - level;
        double metres = (1 << grain.level()) / 64.0;
        cellsOf(model.region)
                .forEach(
                        (x, y, z) -> {
                            var centre =
                                    new Vector3d(x >> shift, y >> shift, z >> shift)
                                            .add(0.5, 0.5, 0.5)
                                            .mul(metres);
                            if (solid.holds().test(centre)) {
                                int current = model.get(x, y, z);
                                model.set(
                                        x,
                                        y,
                                        z,
                                        switch (priority) {
                                            case INTO_AIR, OVER_SOFTER ->
                                                    current == 0 ? 5 : current;
                                            case ALWAYS -> 5;
                                            case PAINT_ONLY ->
                                                    current == 0 || current == 3 ? current : 5;
                                            case CARVE -> 0;
                                        });
                            }
                        });
        model.assertMatches(builder.build());
    }

    @Property(tries = 80, seed = "2")
    void aCoarseSolidHoldsItsVoxelsCoarsenedAndLittleMore(@ForAll long seed) {
        var random = new Random(seed);
        Primitive solid = Solid.random(random, 0.03, 0.6, random.nextBoolean() ? 1 : 4).primitive();
        VoxelVolume voxels = stamped(solid, Region.cube(0, -256, -256, -256, 512), 0);
        for (int level = 1; level <= 8; level++) {
            VoxelVolume truth = voxels.coarsen(level);
            VoxelVolume made = stamped(solid, truth.region(), 0);
            Box near = Box.cube(-140, -140, -140, 256).touched(level);
            int[] counts = new int[2];
            (level == 1 ? near.half(false).half(true) : near)
                    .forEach(
                            (x, y, z) -> {
                                int id = truth.get(x, y, z);
                                if (id != 0) {
                                    assertEquals(id, made.get(x, y, z));
                                    counts[0]++;
                                } else if (made.get(x, y, z) != 0) {
                                    assertTrue(Cells.isNear(truth, x, y, z, made.get(x, y, z)));
                                    counts[1]++;
                                }
                            });
            assertTrue(counts[1] <= 6 + counts[0] / 3, counts[1] + " extra at level " + level);
        }
    }

    @Property(tries = 30, seed = "3")
    void aCoarseHoleIsItsVoxelsCoarsened(@ForAll long seed) {
        var random = new Random(seed);
        Primitive hole =
                Solid.random(random, 0.05, 2, 1)
                        .primitive()
                        .withGrain(List.of(Grain.values()).get(random.nextInt(3)))
                        .withPriority(Priority.CARVE);
        VoxelVolume voxels = stamped(hole, Region.cube(0, -128, -128, -128, 256), 2);
        for (int level = 2; level <= 4; level++) {
            VoxelVolume truth = voxels.coarsen(level);
            Cells.assertSame(truth, stamped(hole, truth.region(), 2));
        }
    }

    @Property(tries = 15, seed = "4")
    void aFringeHangsOnItsSolidInAnyRegionAndAtAnyLevel(@ForAll long seed) {
        var random = new Random(seed);
        Primitive solid = Solid.random(random, 0.3, 3.2, 1).primitive().withGrain(Grain.BRICK);
        Primitive ragged = solid.fringed(seed);
        Region region = Region.cube(3, -56, -56, -56, 112);
        VoxelVolume core = stamped(solid, region, 0);
        VoxelVolume made = stamped(ragged, region, 0);
        int[] layers = new int[3];
        Box.cube(-54, -54, -54, 108)
                .forEach(
                        (x, y, z) -> {
                            if (core.get(x, y, z) != 0) {
                                assertEquals(1, made.get(x, y, z));
                            } else if (made.get(x, y, z) != 0) {
                                boolean inner =
                                        isBeside(x, y, z, (i, j, k) -> core.get(i, j, k) != 0);
                                assertTrue(
                                        inner
                                                || isBeside(
                                                        x,
                                                        y,
                                                        z,
                                                        (i, j, k) ->
                                                                made.get(i, j, k) != 0
                                                                        && isBeside(
                                                                                i,
                                                                                j,
                                                                                k,
                                                                                (u, v, w) ->
                                                                                        core.get(
                                                                                                        u,
                                                                                                        v,
                                                                                                        w)
                                                                                                != 0)));
                                layers[inner ? 1 : 2]++;
                            }
                        });
        assertTrue(layers[1] > layers[2] && layers[2] > 0);
        Cells.assertSame(made, stamped(ragged, Region.cube(3, -8, 0, -24, 24), 0));
        var voxels = new VolumeBuilder(PALETTE, Region.cube(0, -64, 0, -192, 192));
        PrimitiveSet.of(ragged).rasterise(voxels);
        Cells.assertSame(made, voxels.build().coarsen(3));
        VoxelVolume truth = made.coarsen(5);
        VoxelVolume coarse = stamped(ragged, truth.region(), 0);
        cellsOf(truth.region())
                .forEach((x, y, z) -> assertTrue(coarse.get(x, y, z) >= truth.get(x, y, z)));
    }

    private static boolean isBeside(int x, int y, int z, CellPredicate test) {
        return test.test(x - 1, y, z)
                || test.test(x + 1, y, z)
                || test.test(x, y - 1, z)
                || test.test(x, y + 1, z)
                || test.test(x, y, z - 1)
                || test.test(x, y, z + 1);
    }

    @Test
    void overSofterGoesByDensity() {
        List<Material> materials = new ArrayList<>();
        for (int density : new int[] {100, 700, 700, 2600}) {
            materials.add(Material.builder("m" + materials.size()).density(density).build());
        }
        var builder = new VolumeBuilder(Palette.of(materials), Region.cube(0, 0, 0, 0, 8));
        builder.map(0, 0, 0, 5, 8, 8, (x, _, _, _) -> x);
        Primitive.box(ZERO, ONE, 2).withPriority(Priority.OVER_SOFTER).rasterise(builder);
        VoxelVolume result = builder.build();
        int[] expected = {2, 2, 2, 3, 4};
        for (int x = 0; x < expected.length; x++) {
            assertEquals(expected[x], result.get(x, 3, 3));
        }
    }

    @Test
    void thinsAndMixesWholeClumpsInTheGivenShares() {
        Primitive leaves =
                Primitive.box(new Vector3d(2), new Vector3d(4), 9)
                        .withGrain(Grain.BRICK)
                        .thinned(0.6, 7)
                        .mixed(7, 1, 1, 2);
        VoxelVolume voxels = stamped(leaves, Region.cube(0, 0, 0, 0, 256), 0);
        int[] counts = new int[3];
        Box.cube(0, 0, 0, 32)
                .forEach(
                        (x, y, z) ->
                                counts[
                                        voxels.slice(Region.cube(0, 8 * x, 8 * y, 8 * z, 8))
                                                .uniformId()]++);
        assertEquals(0.4, counts[0] / 32768.0, 0.01);
        assertEquals(0.4, counts[1] / 32768.0, 0.01);
        for (int level = 1; level <= 7; level++) {
            Cells.assertStandsFor(voxels, stamped(leaves, voxels.coarsen(level).region(), 0));
        }
    }

    @Test
    void refusesBadInputByName() {
        VoxelVolume art = new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 8)).build();
        int[] ids = new int[PALETTE.size()];
        assertBadArgument(
                "position must be finite", () -> Primitive.sphere(new Vector3d(Double.NaN), 1, 1));
        assertBadArgument("radius must be 0 or more", () -> Primitive.capsule(ZERO, ONE, -1, 1));
        assertBadArgument("at most 1,024 m", () -> Primitive.sphere(ZERO, 513, 1));
        assertBadArgument("33,000 km", () -> Primitive.sphere(new Vector3d(4e7), 1, 1));
        assertBadArgument("radii must be", () -> Primitive.ellipsoid(ZERO, ZERO, 1));
        assertBadArgument(
                "quaternion", () -> Primitive.box(ZERO, ONE, new Quaterniond(0, 0, 0, 0), 1));
        assertBadArgument("not -1", () -> Primitive.box(ZERO, ONE, -1));
        assertBadArgument("share to keep", () -> Primitive.box(ZERO, ONE, 1).thinned(0, 1));
        assertBadArgument("at least one id", () -> Primitive.box(ZERO, ONE, 1).mixed(1));
        assertBadArgument(
                "voxel id 2000", () -> Primitive.box(ZERO, ONE, 2000).rasterise(art.toBuilder()));
        assertBadArgument(
                "only 2 world ids", () -> Primitive.grid(art, new Matrix4x3d(), new int[2]));
        assertBadArgument(
                "flatten", () -> Primitive.grid(art, new Matrix4x3d().scale(1, 0, 1), ids));
        assertBadArgument(
                "cannot be mixed", () -> Primitive.grid(art, new Matrix4x3d(), ids).mixed(1, 1));
    }
}
