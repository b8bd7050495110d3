package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Materials that have strengths, and things to break, for a {@link Lab}. */
final class Yard {
    static final int SOIL = 1;
    static final int WOOD = 2;
    static final int STEEL = 3;
    static final int GLASS = 4;
    static final int BRICK = 5;
    static final int PLAIN = 6;
    static final int ICE = 7;
    static final Palette PALETTE =
            Palette.of(
                    of("soil", MaterialPreset.SOIL),
                    of("wood", MaterialPreset.WOOD),
                    of("steel", MaterialPreset.STEEL),
                    of("glass", MaterialPreset.GLASS),
                    of("brick", MaterialPreset.BRICK),
                    Material.of("plain", 0),
                    of("ice", MaterialPreset.ICE));

    private Yard() {}

    static Lab open() {
        return new Lab(JobSystem.global(), PALETTE);
    }

    /** Streams the same floor, and has no focus yet. */
    static Lab streamed(ChunkStore store) {
        var source =
                new Plain() {
                    @Override
                    public Palette palette() {
                        return PALETTE;
                    }
                };
        return new Lab(new ChunkStreamer(source, Plain.SMALL, store));
    }

    static List<BreakEvent> events(Lab lab) {
        List<BreakEvent> heard = new ArrayList<>();
        var _ = Destruction.of(lab.physics).onBreak(heard::add);
        return heard;
    }

    static int idAt(Lab lab, double x, double y, double z) {
        Vector3i voxel = Lab.voxel(x, y, z);
        return lab.terrain.voxelAt(voxel.x, voxel.y, voxel.z);
    }

    /** Returns a box around its pivot. Sizes are in voxels, and with a wall of 0 it is solid. */
    static ObjectModel box(int x, int y, int z, int wall, int id) {
        var cells =
                new VolumeBuilder(
                        PALETTE, new Region(0, 0, 0, 0, (x + 7) & -8, (y + 7) & -8, (z + 7) & -8));
        cells.fillBox(0, 0, 0, x, y, z, id);
        if (wall > 0) {
            cells.fillBox(wall, wall, wall, x - wall, y - wall, z - wall, Palette.AIR);
        }
        return ObjectModel.of(cells.build(), new Vector3d(x, y, z).div(128));
    }

    static Entity breakable(Lab lab, ObjectModel model, Vector3dc at) {
        return lab.world.create(
                Transform.at(at),
                VoxelObject.of(model),
                RigidBody.of(Collider.of(model)),
                new Breakable());
    }

    static long voxelsOf(Lab lab, Entity object) {
        long[] counts = new long[PALETTE.size()];
        Lab.count(lab.world.get(object, VoxelObject.class).model().frame(0), counts);
        return Arrays.stream(counts).sum();
    }

    /** Counts the voxels that there are anywhere, and those that are known to be gone. */
    static long accounted(Lab lab) {
        long voxels = Arrays.stream(lab.total()).sum();
        for (Entity object : lab.world.query(Breakable.class).entities()) {
            voxels += voxelsOf(lab, object);
        }
        return voxels + lab.physics.stats().dustVoxels() + lab.physics.stats().destroyedVoxels();
    }

    static void assertNothingBroke(Lab lab) {
        PhysicsStats stats = lab.physics.stats();
        assertEquals(0, stats.piecesBroken() + stats.dustVoxels() + stats.destroyedVoxels());
    }

    private static Material of(String name, MaterialPreset preset) {
        return Material.builder(name).preset(preset).build();
    }
}
