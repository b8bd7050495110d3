package org.ragnavoxel.objects.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.objects.internal.Rig.PALETTE;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.Hidden;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.objects.internal.RecordingActors.Instance;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class ModelDrawingTest {
    private record Face(Vector3i voxel, int face, int id) {}

    @AutoClose private final Rig rig = new Rig();

    @Test
    void aPieceFromFarAwayShowsExactlyItsOwnFaces() {
        int far = 2_000_000_000 & -64;
        var builder =
                new VolumeBuilder(PALETTE, new Region(0, far - 56, -24, 40, far + 48, 16, 80));
        var random = new Random(1);
        for (int i = 0; i < 30; i++) {
            builder.fillSphere(
                    far - 56.0 + random.nextInt(104),
                    random.nextInt(40) - 24,
                    40 + random.nextInt(40),
                    7,
                    1 + i % 2);
        }
        // The slice shares blocks that hold cells beyond it.
        VoxelVolume cells =
                builder.build().slice(new Region(0, far - 48, -16, 48, far + 40, 8, 72));
        var pivot = new Vector3d(far / 64.0, 0, 1);
        rig.world.create(Transform.at(pivot), VoxelObject.of(ObjectModel.of(cells, pivot)));
        rig.camera.setPosition(pivot);

        Set<Face> drawn = new HashSet<>();
        rig.settled().forEach(instance -> addFaces(instance, drawn));
        assertEquals(visibleFaces(cells), drawn);
    }

    @Test
    void aHiddenObjectIsLeftOutUntilItsTagGoes() {
        VoxelObject crate = VoxelObject.of(Rig.crate());
        rig.world.create(Transform.at(0, 0, 5), crate);
        Entity hidden = rig.world.create(Transform.at(1, 0, 5), crate, new Hidden());
        int one = rig.settled().size();
        assertTrue(one > 0);
        rig.world.remove(hidden, Hidden.class);
        assertEquals(2 * one, rig.settled().size());
    }

    @Test
    void entitiesShareMeshesAndDistanceAndScalePickTheLevel() {
        VoxelObject crate = VoxelObject.of(Rig.crate());
        for (double metres : new double[] {13, 14, 30, 200, 2000}) {
            rig.world.create(Transform.at(0, 0, metres), crate);
        }
        rig.world.create(Transform.at(0, 0, 30).withScale(4), crate);
        List<Integer> levels =
                rig.settled().stream().map(i -> rig.sectionOf(i).key().level()).toList();
        assertEquals(List.of(0, 1, 2, 2, 0), levels);
        assertEquals(3, rig.sections.resident.size());
        assertEquals(List.of(), rig.sections.shown());
        assertEquals(5, rig.drawing.objectsDrawn());
    }

    @Test
    void aTallModelIsFineOnlyWhereItIsNearAndItsCoarseSectionsAreClosed() {
        var trunk = Primitive.box(new Vector3d(0, 15, 0), new Vector3d(0.5, 30, 0.5), 1);
        rig.world.create(
                Transform.at(0, 0, -2),
                VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(trunk))));
        List<Instance> all = rig.settled();
        int[] covered = new int[30];
        for (Instance instance : all) {
            SectionKey key = rig.sectionOf(instance).key();
            for (int y = key.y() * key.metres();
                    y < Math.min((key.y() + 1) * key.metres(), 30);
                    y++) {
                assertEquals(1, ++covered[y]);
            }
            if (key.level() > 0) {
                assertEquals(6, rig.sectionOf(instance).mesh().groupStart(SectionMesh.CAPS));
            }
        }
        assertEquals(30, Arrays.stream(covered).sum());
        assertEquals(
                Set.of(0, 1, 2),
                all.stream().map(i -> rig.sectionOf(i).key().level()).collect(Collectors.toSet()));
    }

    @Test
    void aModelTurnsAndGrowsAboutItsPivot() {
        ObjectModel model = ObjectModel.of(Model.of(Rig.cube(1)).standing());
        rig.world.create(
                Transform.at(1, 2, 3).withYaw(Math.PI / 2).withScale(2), VoxelObject.of(model));
        Transform corner = rig.settled().getFirst().now();
        assertEquals(0, corner.position().distance(0.75, 2, 3.25), 1e-6);
        assertEquals(2, corner.scale());
    }

    @Test
    void aPreparedModelAppearsAtOnceAndAnUnusedOneIsFreed() {
        ObjectModel model = Rig.crate();
        assertFalse(rig.drawing.prepare(model));
        while (!rig.drawing.prepare(model)) {
            rig.frame(0, 0);
            Thread.onSpinWait();
        }
        Entity entity = rig.world.create(Transform.at(0, 0, 0), VoxelObject.of(model));
        for (int i = 0; i < 5; i++) {
            assertEquals(1, rig.frame(10, 0).size());
            rig.drawing.endFrame(10);
        }
        rig.world.destroy(entity);
        rig.frame(0, 0);
        assertEquals(
                0,
                rig.sections.resident.size()
                        + rig.actors.palettes.size()
                        + rig.drawing.modelsResident());
        rig.world.create(Transform.at(0, 0, 0), VoxelObject.of(model));
        assertEquals(1, rig.settled().size());
    }

    @Test
    void cellsMeshedBeforeTheirModelAreDrawnAboutItsPivot() {
        VoxelVolume cells = Rig.cube(2);
        ObjectSwaps.of(rig.world).expect(cells);
        ObjectModel model = ObjectModel.of(cells, new Vector3d(0.125, 0.25, 0));
        assertSame(cells, model.frame(0));
        rig.world.create(Transform.at(1, 2, 3), VoxelObject.of(model));
        Instance drawn = rig.settled().getFirst();
        assertEquals(0, drawn.now().position().distance(0.875, 1.75, 3), 1e-6);
        assertEquals(2, idOf(drawn));
    }

    @Test
    void anEntityKeepsItsOldModelWhileTheRendererIsFull() {
        Entity entity = rig.world.create(Transform.at(0, 0, 0), VoxelObject.of(Rig.crate()));
        rig.settled();
        rig.sections.editsMarked.clear();
        rig.sections.hasRoom = () -> false;
        rig.world.set(entity, VoxelObject.of(ObjectModel.of(Rig.cube(2), new Vector3d())));
        assertEquals(1, idOf(rig.settled().getFirst()));
        assertEquals(0, rig.sections.editsMarked.size());
        rig.sections.hasRoom = () -> true;
        assertEquals(2, idOf(rig.only(0)));
        rig.frame(0, 0);
        assertEquals(2, rig.sections.editsMarked.size(), "the old one goes as the new one shows");
    }

    @Test
    void aThousandNewModelsAreUploadedWithinTheBudget() {
        rig.sections.hasRoom = () -> false;
        Stream.generate(Rig::crate)
                .limit(1000)
                .forEach(m -> rig.world.create(Transform.at(0, 0, 0), VoxelObject.of(m)));
        rig.settled();
        rig.sections.hasRoom = () -> true;
        int first = rig.frame(0, 0).size();
        assertEquals(
                (double) ModelCache.QUADS_A_FRAME / (ResidentModel.SECTION_COST + 6),
                rig.sections.resident.size(),
                1);
        assertTrue(first > 600 && first < 1000);
        assertEquals(1000, rig.frame(0, 0).size());
        assertEquals(1, rig.actors.palettes.size());
    }

    @Test
    void aPreparedModelFinishesItsUploadPastTheBudget() {
        rig.sections.hasRoom = () -> false;
        int frames = (int) (ModelCache.QUADS_A_FRAME / ResidentModel.SECTION_COST / 2);
        var large = ObjectModel.of(Collections.nCopies(frames, Rig.cube(1)), new Vector3d());
        rig.drawing.prepare(large);
        rig.settled();
        ObjectModel next = Rig.crate();
        rig.drawing.prepare(next);
        rig.settled();
        rig.sections.hasRoom = () -> true;
        rig.frame(0, 0);
        assertTrue(rig.drawing.prepare(large));
        assertFalse(rig.drawing.prepare(next));
    }

    @Test
    void animationsLoopOrStopOnTheirLastFrame() {
        var model =
                ObjectModel.of(
                        List.of(Rig.cube(1), Rig.cube(2), Rig.cube(Palette.AIR)), new Vector3d());
        Entity loop =
                rig.world.create(Transform.at(0, 0, 0), VoxelObject.of(model), Animation.loop(4));
        Entity once = rig.world.create(VoxelObject.of(model), Animation.once(1, 2, 4));
        rig.settled();
        var seen = new StringBuilder();
        for (int i = 0; i < 7; i++) {
            List<Instance> drawn = rig.frame(0.125, 0);
            seen.append(drawn.isEmpty() ? 0 : idOf(drawn.getFirst()));
            assertEquals(i == 0 ? 1 : 2, rig.world.get(once, VoxelObject.class).frame());
            assertEquals(i >= 3, rig.world.get(once, Animation.class).isFinished());
        }
        assertEquals("1220011", seen.toString());
        assertEquals(0.125f, rig.world.get(loop, Animation.class).seconds());
    }

    @Test
    void misuseIsRefused() {
        ObjectModel crate = Rig.crate();
        var zero = new Vector3d();
        assertThrows(IndexOutOfBoundsException.class, () -> new VoxelObject(crate, 1));
        assertThrows(IllegalArgumentException.class, () -> Transform.at(0, Double.NaN, 0));
        assertThrows(IllegalArgumentException.class, () -> Transform.at(0, 0, 0).withScale(0));
        assertThrows(IllegalArgumentException.class, () -> ObjectModel.of(List.of(), zero));
        assertThrows(
                IllegalArgumentException.class,
                () -> ObjectModel.of(List.of(Rig.cube(1), Rig.cube(1).coarsen(1)), zero));
        var distant = PrimitiveSet.of(Primitive.sphere(new Vector3d(500, 0, 0), 1, 1));
        assertThrows(IllegalArgumentException.class, () -> ObjectModel.of(PALETTE, distant));
        var elsewhere =
                CompletableFuture.supplyAsync(
                        () -> rig.drawing.prepare(crate), job -> new Thread(job).start());
        assertInstanceOf(
                IllegalStateException.class,
                assertThrows(CompletionException.class, elsewhere::join).getCause());
    }

    private int idOf(Instance instance) {
        return Quad.id(rig.sectionOf(instance).mesh().quads()[0]);
    }

    private void addFaces(Instance instance, Set<Face> out) {
        SectionKey key = rig.sectionOf(instance).key();
        Vector3d corner = instance.now().position().add(key.x(), key.y(), key.z()).mul(64);
        for (long quad : rig.sectionOf(instance).mesh().quads()) {
            int face = Quad.face(quad);
            for (int cell = 0; cell < Quad.width(quad) * Quad.height(quad); cell++) {
                int[] at = {Quad.x(quad), Quad.y(quad), Quad.z(quad)};
                at[face / 2 == 0 ? 2 : 0] += cell % Quad.width(quad);
                at[face / 2 == 1 ? 2 : 1] += cell / Quad.width(quad);
                var voxel = new Vector3i(at).add((int) corner.x, (int) corner.y, (int) corner.z);
                assertTrue(out.add(new Face(voxel, face, Quad.id(quad))));
            }
        }
    }

    private static Set<Face> visibleFaces(VoxelVolume cells) {
        Set<Face> faces = new HashSet<>();
        Region region = cells.region();
        Model.of(cells)
                .forEachVoxel(
                        0,
                        (x, y, z, id) -> {
                            var voxel =
                                    new Vector3i(x, y, z)
                                            .add(region.minX(), region.minY(), region.minZ());
                            for (int face = 0; face < Quad.FACES; face++) {
                                var next =
                                        new Vector3i(
                                                        Quad.normal(face, 0),
                                                        Quad.normal(face, 1),
                                                        Quad.normal(face, 2))
                                                .add(voxel);
                                if (!region.contains(next.x, next.y, next.z)
                                        || cells.get(next.x, next.y, next.z) == Palette.AIR) {
                                    faces.add(new Face(voxel, face, id));
                                }
                            }
                        });
        assertTrue(faces.size() > 1000);
        return faces;
    }
}
