package org.ragnavoxel.objects.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Hidden;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.ViewModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

class AppearancesTest {
    @AutoClose private final Rig rig = new Rig();
    private final VoxelObject crate = VoxelObject.of(Rig.crate());

    @Test
    void anObjectIsReportedOnceWhereItAppearsAndWhereItVanishes() {
        rig.world.create(Transform.at(1, 0, 0), crate);
        Entity entity = rig.world.create(Transform.at(10, 0, 0), crate);
        assertEquals(List.of(1L, 10L), reported());
        rig.world.set(entity, Transform.at(11, 0, 0));
        assertEquals(List.of(), reported(), "a move");
        rig.world.set(entity, Transform.at(40, 0, 0));
        rig.drawing.teleport(entity);
        assertEquals(List.of(11L, 40L), reported());
        rig.world.add(entity, new Hidden());
        assertEquals(List.of(40L), reported());
        rig.world.remove(entity, Hidden.class);
        assertEquals(List.of(40L), reported());
        rig.world.destroy(entity);
        assertEquals(List.of(40L), reported());
        assertEquals(List.of(), reported());
    }

    @Test
    void anObjectIsReportedGoneIfAnotherTakesItsIndexAtOnce() {
        Entity first = rig.world.create(Transform.at(10, 0, 0), crate);
        reported();
        rig.world.destroy(first);
        assertEquals(first.index(), rig.world.create(Transform.at(20, 0, 0), crate).index());
        assertEquals(List.of(10L, 20L), reported());
    }

    @Test
    void whatIsSmallAndDarkOrHeldOrTooFarOffIsNotReported() {
        rig.world.create(Transform.at(1, 0, 0), chip(0));
        rig.world.create(Transform.at(2, 0, 0), chip(10));
        rig.world.create(Transform.at(5000, 0, 0), crate);
        rig.world.create(new ViewModel(Transform.at(0, 0, -1).withScale(20)), crate);
        rig.drawing.placeViewModels(rig.camera);
        assertEquals(List.of(2L), reported());
    }

    private static VoxelObject chip(float emission) {
        Palette palette = Palette.of(Material.builder("chip").emission(emission).build());
        var cells = new VolumeBuilder(palette, Region.cube(0, 0, 0, 0, 8)).fill(1);
        return VoxelObject.of(ObjectModel.of(cells.build(), new Vector3d()));
    }

    /** Draws a frame, and returns the x in metres of each place that it reports. */
    private List<Long> reported() {
        rig.sections.editsMarked.clear();
        rig.settled();
        return rig.sections.editsMarked.stream()
                .map(voxel -> Math.round((double) voxel.x / Units.VOXELS_PER_METRE))
                .sorted()
                .toList();
    }
}
