package org.ragnavoxel.voxel.primitives;

import static org.ragnavoxel.voxel.DenseVolume.PALETTE;
import static org.ragnavoxel.voxel.primitives.Cells.cellsOf;
import static org.ragnavoxel.voxel.primitives.Cells.stamped;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.voxel.DenseVolume;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

class GridPrimitiveTest {
    /** Leaves id 2 out, and moves the ids past the translucent ones down by one. */
    private static final int[] IDS =
            IntStream.range(0, PALETTE.size())
                    .map(id -> id == 2 ? 0 : id > 5 ? id - 1 : id)
                    .toArray();

    private final DenseVolume art = new DenseVolume(new Region(0, -16, -8, -24, 24, 16, 8));

    private VoxelVolume draw(Random random) {
        var builder = new VolumeBuilder(PALETTE, art.region);
        cellsOf(art.region).forEach((x, y, z) -> art.set(x, y, z, 0));
        art.scribble(builder, random);
        return builder.build();
    }

    private static Matrix4x3d anyPlacement(Random random) {
        return new Matrix4x3d()
                .translate(random.nextDouble(-0.2, 0.2), random.nextDouble(-0.2, 0.2), 0.1)
                .rotateXYZ(random.nextDouble(7), random.nextDouble(7), random.nextDouble(7))
                .scale(random.nextDouble(0.5, 5) / 64, random.nextDouble(0.5, 5) / 64, 2.1 / 64);
    }

    @Property(tries = 60, seed = "1")
    void quarterTurnsAndMirrorsCopyExactly(@ForAll long seed) {
        var random = new Random(seed);
        VoxelVolume cells = draw(random);
        int far = random.nextBoolean() ? 0 : 2_000_000_000;
        double quarter = Math.PI / 2;
        var toVoxels =
                new Matrix4x3d()
                        .translate(
                                far + random.nextInt(8), random.nextInt(8), random.nextInt(8) - far)
                        .rotateXYZ(
                                quarter * random.nextInt(4),
                                quarter * random.nextInt(4),
                                quarter * random.nextInt(4))
                        .scale(random.nextBoolean() ? 1 : -1, 1, 1);
        var model = new DenseVolume(Region.cube(0, far - 32, -32, -far - 32, 72));
        cellsOf(model.region).forEach((x, y, z) -> model.set(x, y, z, 1499));
        cellsOf(art.region)
                .forEach(
                        (x, y, z) -> {
                            Vector3d to =
                                    toVoxels.transformPosition(
                                                    new Vector3d(x + 0.5, y + 0.5, z + 0.5))
                                            .floor();
                            if (IDS[art.get(x, y, z)] != 0) {
                                model.set(
                                        (int) to.x, (int) to.y, (int) to.z, IDS[art.get(x, y, z)]);
                            }
                        });
        Primitive grid = Primitive.grid(cells, new Matrix4x3d().scale(1.0 / 64).mul(toVoxels), IDS);
        model.assertMatches(stamped(grid, model.region, 1499));
    }

    @Property(tries = 25, seed = "2")
    void eachGrainTakesTheCellUnderItsCentre(@ForAll long seed) {
        var random = new Random(seed);
        Matrix4x3d placement = anyPlacement(random);
        Grain grain = random.nextBoolean() ? Grain.VOXEL : Grain.BRICK;
        Primitive grid = Primitive.grid(draw(random), placement, IDS).withGrain(grain);
        Matrix4x3d back = placement.invert(new Matrix4x3d());
        var model = new DenseVolume(Region.cube(0, -40, -40, -40, 80));
        int shift = grain.level();
        cellsOf(model.region)
                .forEach(
                        (x, y, z) -> {
                            var centre =
                                    new Vector3d(x >> shift, y >> shift, z >> shift)
                                            .add(0.5, 0.5, 0.5);
                            Vector3d from =
                                    back.transformPosition(centre.mul((1 << shift) / 64.0))
                                            .add(1e-6, 1e-6, 1e-6)
                                            .floor();
                            model.set(
                                    x,
                                    y,
                                    z,
                                    IDS[art.get((int) from.x, (int) from.y, (int) from.z)]);
                        });
        model.assertMatches(stamped(grid, model.region, 0));
    }

    @Property(tries = 16, seed = "3")
    void aCoarseGridIsItsVoxelsCoarsened(@ForAll long seed) {
        var random = new Random(seed);
        int background = random.nextInt(2);
        Primitive grid =
                Primitive.grid(draw(random), anyPlacement(random), IDS)
                        .withPriority(background == 0 ? Priority.ALWAYS : Priority.CARVE);
        VoxelVolume voxels = stamped(grid, Region.cube(0, -256, -256, -256, 512), background);
        for (int level = 3; level <= 5; level++) {
            Cells.assertStandsFor(
                    voxels, stamped(grid, voxels.coarsen(level).region(), background));
        }
    }

    /** Half voxels put every centre on a face, and the art is wider than the sampler's window. */
    @ParameterizedTest
    @CsvSource({"1, 0.5, 0", "0.5, 0, 0", "0.11, 0.3, 0.7", "1, 0.500001005, 0", "1.3, 0.2, 2"})
    void aLargeGridOfManyIdsIsSampledExactly(double scale, double offset, double angle) {
        var speckled = new DenseVolume(new Region(0, -72, -8, -8, 72, 8, 72));
        var builder = new VolumeBuilder(PALETTE, speckled.region);
        var random = new Random(4);
        cellsOf(speckled.region).forEach((x, y, z) -> speckled.set(x, y, z, random.nextInt(1400)));
        builder.map(-72, -8, -8, 72, 8, 72, (x, y, z, _) -> speckled.get(x, y, z));
        var toVoxels =
                new Matrix4x3d().translate(offset, offset, offset).rotateY(angle).scale(scale);
        Primitive grid =
                Primitive.grid(
                        builder.build(), new Matrix4x3d().scale(1.0 / 64).mul(toVoxels), IDS);
        Matrix4x3d back = toVoxels.invert(new Matrix4x3d());
        var model = new DenseVolume(new Region(0, -80, -8, -80, 80, 8, 80));
        var from = new Vector3d();
        cellsOf(model.region)
                .forEach(
                        (x, y, z) -> {
                            from.set(x + 0.5 - offset, y + 0.5 - offset, z + 0.5 - offset);
                            back.transformDirection(from).add(1e-6, 1e-6, 1e-6).floor();
                            model.set(
                                    x,
                                    y,
                                    z,
                                    IDS[speckled.get((int) from.x, (int) from.y, (int) from.z)]);
                        });
        model.assertMatches(stamped(grid, model.region, 0));
    }
}
