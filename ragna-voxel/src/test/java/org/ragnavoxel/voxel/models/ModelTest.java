package org.ragnavoxel.voxel.models;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.Refusals.assertBadArgument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Priority;

class ModelTest {
    private static final Material RED = Material.of("red", 0xFF0000);
    private static final Material GREEN = Material.of("green", 0x00FF00);
    private static final Material BLUE = Material.of("blue", 0x0000FF);
    private static final Palette PALETTE = Palette.of(RED, GREEN, BLUE);
    private static final Region EIGHT = Region.cube(0, 0, 0, 0, 8);

    private final Random random = new Random(7);

    @Test
    void placementsComposeInvertAndMoveVoxelsAsTheirMatricesDo() {
        for (int round = 0; round < 500; round++) {
            Matrix4x3d first = matrix();
            Matrix4x3d second = matrix();
            Placement both = Placement.of(first).then(Placement.of(second));
            assertTrue(both.toMatrix().equals(second.mul(first), 1e-9));
            assertEquals(Placement.IDENTITY, both.then(both.inverse()));
            assertEquals(landed(second, 3, -5, 11), both.apply(3, -5, 11, new Vector3i()));
        }
    }

    @Test
    void overlappingPartsShowWhatPaintingThemInOrderDoes() {
        for (int round = 0; round < 10; round++) {
            Model model = crowd();
            Map<Vector3i, Integer> expected = new HashMap<>();
            for (Part part : model.parts()) {
                Matrix4x3d matrix = part.placement(0).toMatrix();
                if (!part.isHidden()) {
                    solid(part.cells(0))
                            .forEach(
                                    (at, id) -> expected.put(landed(matrix, at.x, at.y, at.z), id));
                }
            }
            assertEquals(expected, voxels(model));
            assertEquals(expected, solid(model.flatten(0)));
            var min = new Vector3i(Integer.MAX_VALUE);
            var max = new Vector3i(Integer.MIN_VALUE);
            expected.keySet().forEach(min::min);
            expected.keySet().forEach(max::max);
            assertEquals(
                    new Bounds(min.x, min.y, min.z, max.x + 1, max.y + 1, max.z + 1),
                    model.bounds(0));
        }
    }

    @Test
    void anInstanceStampsTheSameVoxelsWithTheWorldsIds() {
        Model model = crowd();
        Palette world = model.addMaterialsTo(Palette.of(Material.of("rock", 0), BLUE));
        Map<Vector3i, Integer> expected = new HashMap<>();
        voxels(model)
                .forEach(
                        (at, id) ->
                                expected.put(
                                        new Vector3i(at.z + 16, at.y - 8, -at.x - 1),
                                        world.idOf(PALETTE.material(id).name())));
        for (Priority priority : List.of(Priority.ALWAYS, Priority.INTO_AIR)) {
            ModelInstance instance =
                    model.at(0.25, -0.125, 0).rotatedY(Math.PI / 2).withPriority(priority);
            assertEquals(expected, stamped(instance, world, 160));
        }
    }

    @Test
    void anInstanceTakesItsFrameScaleAndRotationsInTheWorldsAxes() {
        VoxelVolume dot = new VolumeBuilder(PALETTE, EIGHT).set(0, 0, 0, 2).build();
        Part part = Part.animated(List.of(dot), List.of(Placement.IDENTITY, Placement.at(5, 0, 0)));
        ModelInstance instance =
                Model.of(PALETTE, List.of(part))
                        .at(0, 0.125, 0)
                        .inFrame(1)
                        .rotated(new Quaterniond().rotationZ(Math.PI / 2))
                        .scaled(3)
                        .rotated(new Quaterniond().rotationX(Math.PI / 2));
        VoxelVolume cube =
                new VolumeBuilder(PALETTE, Region.cube(0, -8, 0, 0, 24))
                        .fillBox(-3, 5, 15, 0, 8, 18, 2)
                        .build();
        assertEquals(solid(cube), stamped(instance, PALETTE, 32));
    }

    @Test
    void aWorldGainsOnlyTheMaterialsInUseAndKeepsItsOwn() {
        Model model =
                Model.of(new VolumeBuilder(PALETTE, EIGHT).set(0, 0, 0, 3).set(1, 0, 0, 1).build());
        Material ownRed = Material.of("red", 0x800000);
        Palette world = model.addMaterialsTo(Palette.of(ownRed));
        assertEquals(List.of(RED, BLUE), model.materials());
        assertEquals(List.of(ownRed, BLUE), world.materials());
        assertSame(world, model.addMaterialsTo(world));
        assertBadArgument(
                "named blue; make", () -> model.at(0, 0, 0).toPrimitives(Palette.of(ownRed)));
    }

    @Test
    void aStandingModelHasItsOriginUnderItsMiddle() {
        var builder = new VolumeBuilder(PALETTE, Region.cube(0, 800, -80, 8, 16));
        Model model = Model.of(builder.fillBox(801, -78, 9, 807, -70, 13, 1).build());
        assertEquals(new Bounds(1, 2, 1, 7, 10, 5), model.bounds(0));
        assertEquals(new Bounds(-3, 0, -2, 3, 8, 2), model.standing().bounds(0));
    }

    @Test
    void aModelOfNothingIsEmptyEverywhere() {
        Model model = Model.of(PALETTE, List.of()).standing();
        assertTrue(model.bounds(0).isEmpty());
        assertEquals(Palette.AIR, model.flatten(0).uniformId());
        assertEquals(List.of(), model.at(0, 0, 0).toPrimitives(PALETTE).primitives());
    }

    @Test
    void misuseIsRefusedByCause() {
        VoxelVolume cube = new VolumeBuilder(PALETTE, EIGHT).fill(1).build();
        Part part = Part.of(cube, Placement.IDENTITY);
        Model model = Model.of(cube);
        assertBadArgument("another palette", () -> Model.of(Palette.of(RED), List.of(part)));
        assertBadArgument("level 0", () -> Model.of(cube.coarsen(1)));
        assertBadArgument("at least one frame", () -> Part.animated(List.of(), List.of()));
        for (int far : new int[] {Model.REACH - 7, Integer.MAX_VALUE - 7, Integer.MAX_VALUE}) {
            Part away = part.moved(Placement.at(0, far, 0));
            assertBadArgument("from the model's origin", () -> Model.of(PALETTE, List.of(away)));
        }
        assertBadArgument("quarter turns", () -> Placement.of(new Matrix4x3d().rotationY(0.3)));
        assertBadArgument(
                "quarter turns", () -> Placement.of(new Matrix4x3d().translation(0.5, 0, 0)));
        assertBadArgument("position", () -> model.at(0, Double.NaN, 0));
        assertBadArgument("scale", () -> model.at(0, 0, 0).scaled(0));
        assertBadArgument("quaternion", () -> model.at(0, 0, 0).rotatedY(Double.NaN));
        assertThrows(IndexOutOfBoundsException.class, () -> model.at(0, 0, 0).inFrame(1));
        assertThrows(IndexOutOfBoundsException.class, () -> model.bounds(-1));
    }

    private Model crowd() {
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            var builder = new VolumeBuilder(PALETTE, Region.cube(0, -40, -40, -40, 80));
            for (int bar = 0; bar < 6; bar++) {
                int[] at = random.ints(3, -12, 5).toArray();
                int[] size = random.ints(3, 1, 12).toArray();
                size[bar % 3] = 80;
                at[bar % 3] -= 30;
                builder.fillBox(
                        at[0],
                        at[1],
                        at[2],
                        at[0] + size[0],
                        at[1] + size[1],
                        at[2] + size[2],
                        bar % 4);
            }
            parts.add(Part.of(builder.build(), Placement.of(matrix())).withHidden(i == 3));
        }
        return Model.of(PALETTE, parts);
    }

    private Matrix4x3d matrix() {
        return new Matrix4x3d()
                .translation(random.nextInt(-9, 9), random.nextInt(-9, 9), random.nextInt(-9, 9))
                .rotateX(random.nextInt(4) * Math.PI / 2)
                .rotateY(random.nextInt(4) * Math.PI / 2)
                .rotateZ(random.nextInt(4) * Math.PI / 2)
                .scale(random.nextBoolean() ? 1 : -1, 1, 1);
    }

    private static Vector3i landed(Matrix4x3d matrix, int x, int y, int z) {
        Vector3d at = matrix.transformPosition(new Vector3d(x + 0.5, y + 0.5, z + 0.5)).floor();
        return new Vector3i((int) at.x, (int) at.y, (int) at.z);
    }

    private static Map<Vector3i, Integer> stamped(ModelInstance instance, Palette world, int edge) {
        var builder =
                new VolumeBuilder(world, Region.cube(0, -edge / 2, -edge / 2, -edge / 2, edge + 8));
        instance.toPrimitives(world).rasterise(builder);
        return solid(builder.build());
    }

    private static Map<Vector3i, Integer> voxels(Model model) {
        Map<Vector3i, Integer> cells = new HashMap<>();
        model.forEachVoxel(0, (x, y, z, id) -> assertNull(cells.put(new Vector3i(x, y, z), id)));
        return cells;
    }

    private static Map<Vector3i, Integer> solid(VoxelVolume volume) {
        Map<Vector3i, Integer> cells = new HashMap<>();
        Region region = volume.region();
        for (int y = region.minY(); y < region.maxY(); y++) {
            for (int z = region.minZ(); z < region.maxZ(); z++) {
                for (int x = region.minX(); x < region.maxX(); x++) {
                    if (volume.get(x, y, z) != Palette.AIR) {
                        cells.put(new Vector3i(x, y, z), volume.get(x, y, z));
                    }
                }
            }
        }
        return cells;
    }
}
