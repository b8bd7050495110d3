package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.internal.storage.Box;

class ShapeFillTest {
    private static Box randomBox(Random random) {
        int x = random.nextInt(-120, 20);
        int y = random.nextInt(-120, 20);
        int z = random.nextInt(-120, 20);
        return new Box(
                x,
                y,
                z,
                x + random.nextInt(-2, 200),
                y + random.nextInt(-2, 200),
                z + random.nextInt(-2, 200));
    }

    @Property(tries = 60, seed = "1")
    void aSphereHoldsTheCellsWhoseCentresItHolds(@ForAll long seed) {
        var random = new Random(seed);
        var model = new DenseVolume(DenseVolume.randomRegion(random));
        var builder = new VolumeBuilder(PALETTE, model.region);
        model.scribble(builder, random);
        // Halves put many centres exactly on the surface.
        double step = random.nextBoolean() ? 0.5 : 0.4937;
        double cx = random.nextInt(-160, 100) * step;
        double cy = random.nextInt(-160, 100) * step;
        double cz = random.nextInt(-160, 100) * step;
        double radius = random.nextInt(random.nextBoolean() ? 60 : 360) * step;
        int id = random.nextInt(3);
        builder.fillSphere(cx, cy, cz, radius, id);
        model.region
                .cells()
                .forEach(
                        (x, y, z) -> {
                            double dx = x + 0.5 - cx;
                            double dy = y + 0.5 - cy;
                            double dz = z + 0.5 - cz;
                            if (dx * dx + dy * dy + dz * dz <= radius * radius) {
                                model.set(x, y, z, id);
                            }
                        });
        model.assertMatches(builder.build());
    }

    @Property(tries = 20, seed = "2")
    void fillWhereAndMapChangeEachCellOfTheirBox(@ForAll long seed) {
        var random = new Random(seed);
        var model = new DenseVolume(DenseVolume.randomRegion(random));
        var builder = new VolumeBuilder(PALETTE, model.region);
        model.scribble(builder, random);

        CellPredicate test = (x, y, z) -> ((x ^ z) & 20) != 0 && y % 37 != 0;
        Box a = randomBox(random);
        builder.fillWhere(a.minX(), a.minY(), a.minZ(), a.maxX(), a.maxY(), a.maxZ(), 7, test);
        a.intersect(model.region.cells())
                .forEach(
                        (x, y, z) ->
                                model.set(x, y, z, test.test(x, y, z) ? 7 : model.get(x, y, z)));

        CellMapper mapper = (x, y, z, id) -> (x + y - z) % 3 == 0 ? id : (id + (y & 1)) % 900;
        Box b = randomBox(random);
        builder.map(b.minX(), b.minY(), b.minZ(), b.maxX(), b.maxY(), b.maxZ(), mapper);
        b.intersect(model.region.cells())
                .forEach((x, y, z) -> model.set(x, y, z, mapper.map(x, y, z, model.get(x, y, z))));
        model.assertMatches(builder.build());
    }

    @Property(tries = 40, seed = "3")
    void pastesABoxAtAnyOffset(@ForAll long seed) {
        var random = new Random(seed);
        var source = new DenseVolume(Region.cube(0, -72, -64, -56, 112));
        var sourceBuilder = new VolumeBuilder(PALETTE, source.region);
        source.scribble(sourceBuilder, random);
        var target = new DenseVolume(Region.cube(0, -40, -72, -80, 96));
        var builder = new VolumeBuilder(PALETTE, target.region);
        target.scribble(builder, random);

        int step = random.nextBoolean() ? 1 : 8;
        int dx = random.nextInt(-40, 40) / step * step;
        int dy = random.nextInt(-40, 40) / step * step;
        int dz = random.nextInt(-40, 40) / step * step;
        Box box = randomBox(random);
        builder.pasteAt(
                sourceBuilder.build(),
                box.minX(),
                box.minY(),
                box.minZ(),
                box.maxX(),
                box.maxY(),
                box.maxZ(),
                dx,
                dy,
                dz);
        box.intersect(source.region.cells())
                .forEach((x, y, z) -> target.set(x + dx, y + dy, z + dz, source.get(x, y, z)));
        target.assertMatches(builder.build());
    }

    @Test
    void aCallThatChangesNothingKeepsEveryBlock() {
        Region region = Region.cube(0, 0, 0, 0, 192);
        VoxelVolume before =
                new VolumeBuilder(PALETTE, region).fill(1).fillSphere(120, 120, 120, 50, 0).build();
        VoxelVolume moved =
                new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 256))
                        .pasteAt(before, 3, 5, 9)
                        .build();
        VoxelVolume after =
                before.toBuilder()
                        .fillSphere(120, 120, 120, 49, 0)
                        .fillBox(0, 0, 0, 192, 69, 192, 1)
                        .fillWhere(0, 0, 0, 192, 192, 192, 1, (x, _, _) -> x < 70)
                        .map(0, 0, 0, 192, 192, 192, (_, _, _, id) -> id)
                        .pasteAt(moved, -3, -5, -9)
                        .pasteAt(before, Integer.MAX_VALUE, 0, Integer.MIN_VALUE)
                        .build();
        Box.cube(0, 0, 0, 3)
                .forEach(
                        (x, y, z) ->
                                assertSame(
                                        before.grid().block(x, y, z), after.grid().block(x, y, z)));
    }

    @Test
    void aSphereFarLargerThanTheRegionFillsIt() {
        var builder = new VolumeBuilder(PALETTE, Region.ofChunk(new ChunkCoord(9, -9, 0), 0));
        assertEquals(2, builder.fillSphere(0, 0, 0, 1e12, 2).build().uniformId());
    }

    @Test
    void refusesBadShapesByName() {
        var builder = new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 8));
        for (double radius : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
            var refusal =
                    assertThrows(
                            IllegalArgumentException.class,
                            () -> builder.fillSphere(0, 0, 0, radius, 1));
            assertTrue(refusal.getMessage().contains("radius of 0 or more"));
        }
        var refusal =
                assertThrows(
                        IllegalArgumentException.class,
                        () -> builder.map(0, 0, 0, 8, 8, 8, (_, _, _, _) -> -1));
        assertTrue(refusal.getMessage().contains("Voxel id -1"));
    }
}
