package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TerrainFillTest {
    @Property(tries = 80, seed = "1")
    void columnsGetTheirLayersAndLeaveTheRest(@ForAll long seed) {
        var random = new Random(seed);
        var model = new DenseVolume(DenseVolume.randomRegion(random));
        Region region = model.region;
        var builder = new VolumeBuilder(PALETTE, region);
        model.scribble(builder, random);

        double cell = region.cellMetres();
        int otherBase = random.nextBoolean() ? 1 : 8;
        List<Layers> layers =
                List.of(
                        Layers.of(1).toppedWith(2, 20 * cell).toppedWith(5, 3 * cell),
                        Layers.of(otherBase).toppedWith(6, 0.1 * cell));
        int middle = random.nextInt(region.minY() - 40, region.maxY() + 100);
        int roughness = new int[] {1, 5, 300, 1 << 30}[random.nextInt(4)];
        int secondFrom = random.nextInt(region.sizeX() * 2);
        int[] tops = new int[region.sizeX() * region.sizeZ()];
        byte[] choices = new byte[tops.length];
        for (int column = 0; column < tops.length; column++) {
            int x = column % region.sizeX();
            tops[column] = middle + x / 4 + random.nextInt(-roughness, roughness);
            choices[column] = (byte) (x >= secondFrom ? 1 : 0);
            for (int y = region.minY(); y < Math.min(tops[column], region.maxY()); y++) {
                int depth = tops[column] - 1 - y;
                int first = depth < 3 ? 5 : depth < 23 ? 2 : 1;
                int second = depth < 1 ? 6 : otherBase;
                int z = region.minZ() + column / region.sizeX();
                model.set(region.minX() + x, y, z, choices[column] == 0 ? first : second);
            }
        }
        model.assertMatches(builder.fillColumns(tops, choices, layers).build());
    }

    @Test
    void aHeightFunctionIsSampledOnceAColumn() {
        int[] samples = {0};
        VoxelVolume slope =
                new VolumeBuilder(PALETTE, Region.cube(6, -16, -32, 0, 64))
                        .fillHeights(
                                (x, z) -> {
                                    samples[0]++;
                                    return x / 2;
                                },
                                Layers.of(1))
                        .build();
        assertEquals(64 * 64, samples[0]);
        assertEquals(1, slope.get(10, 5, 3));
        assertEquals(0, slope.get(10, 6, 3));
        assertEquals(1, slope.get(-9, -5, 3));
        assertEquals(0, slope.get(-9, -4, 3));
    }

    @Property(tries = 40, seed = "2")
    void aDensityFillsWhereItIsPositive(@ForAll long seed) {
        var random = new Random(seed);
        var before = new DenseVolume(DenseVolume.randomRegion(random));
        Region region = before.region;
        var builder = new VolumeBuilder(PALETTE, region);
        before.scribble(builder, random);

        // Interpolation is exact for a plane, whatever the spacing.
        double cell = region.cellMetres();
        double[] normal = {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
        DensityFunction plane =
                (x, y, z) ->
                        normal[0] * (x - (region.minX() + 5) * cell)
                                + normal[1] * (y - (region.minY() + 30) * cell)
                                + normal[2] * (z - (region.minZ() + 5) * cell);
        double slope = Math.hypot(normal[0], Math.hypot(normal[1], normal[2]));
        double toCorner =
                (Math.abs(normal[0]) + Math.abs(normal[1]) + Math.abs(normal[2])) * cell / 2;
        int id = random.nextInt(3);
        VoxelVolume after =
                builder.fillDensity(plane, slope, cell * (1 << random.nextInt(8)), id).build();

        region.cells()
                .forEach(
                        (x, y, z) -> {
                            // Solid takes a cell by its highest corner, air by its lowest.
                            double value =
                                    plane.densityAt(
                                                    (x + 0.5) * cell,
                                                    (y + 0.5) * cell,
                                                    (z + 0.5) * cell)
                                            + (id == Palette.AIR ? -toCorner : toCorner);
                            if (Math.abs(value) > 1e-3 * cell) {
                                assertEquals(
                                        value > 0 ? id : before.get(x, y, z), after.get(x, y, z));
                            }
                        });
    }

    @Test
    void aDensityIsSampledInProportionToItsSurface() {
        double ratio = (double) samplesForSphere(6) / samplesForSphere(1.5);
        assertTrue(ratio > 8 && ratio < 20, "16 times the area took " + ratio + " times as many");
    }

    private static int samplesForSphere(double radius) {
        int[] samples = {0};
        DensityFunction sphere =
                (x, y, z) -> {
                    samples[0]++;
                    return radius - Math.sqrt(x * x + y * y + z * z);
                };
        VoxelVolume ball =
                new VolumeBuilder(PALETTE, Region.cube(0, -512, -512, -512, 1024))
                        .fillDensity(sphere, 1, 1.0 / 16, 1)
                        .build();
        int edge = (int) (radius * Units.VOXELS_PER_METRE);
        assertEquals(1, ball.get(0, edge - 1, 0));
        assertEquals(0, ball.get(0, edge, 0));
        return samples[0];
    }
}
