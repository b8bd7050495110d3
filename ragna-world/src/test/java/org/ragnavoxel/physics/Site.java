package org.ragnavoxel.physics;

import static org.ragnavoxel.physics.Lab.voxel;

import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/**
 * A building site: a terrain with physics, whose materials have strengths. Its ground is 2 m high.
 */
final class Site implements AutoCloseable {
    /** Has no strength, and so never fails. */
    static final int RIGID = 1;

    static final int CONCRETE = 2;
    static final int BRICK = 3;
    static final int DRY_STONE = 4;
    static final int CHALK = 5;
    static final Palette PALETTE =
            Palette.of(
                    Material.builder("rigid").density(2500).build(),
                    Material.builder("concrete").preset(MaterialPreset.CONCRETE).build(),
                    Material.builder("brick").preset(MaterialPreset.BRICK).build(),
                    weak("dry stone", 2e4f, 20e6f, 1e5f),
                    weak("chalk", 1e5f, 4e5f, 3e5f));

    final World world = new World();
    final Physics physics;
    final VoxelWorld terrain;

    /** How often something has failed under load. */
    int collapses;

    double collapsedCubicMetres;

    /** Makes a scene of 32 m a side. */
    Site() {
        this(scene(2), JobSystem.global());
    }

    Site(VoxelWorld terrain, JobSystem jobs) {
        this.terrain = terrain;
        physics = new Physics(world, jobs).attach(terrain);
        var _ =
                terrain.subscribe(
                        changes ->
                                collapses +=
                                        changes.cause().equals(DestructionCauses.COLLAPSE) ? 1 : 0);
        var _ =
                Destruction.of(physics)
                        .onBreak(
                                event ->
                                        collapsedCubicMetres +=
                                                event.cause().equals(DestructionCauses.COLLAPSE)
                                                        ? event.cubicMetres()
                                                        : 0);
    }

    static VoxelScene scene(int chunks) {
        var scene = new VoxelScene(PALETTE, chunks, 2, chunks);
        var _ =
                scene.submit(
                        Edit.fillBox(voxel(0, 0, 0), voxel(16 * chunks, 2, 16 * chunks), RIGID));
        return scene;
    }

    /** Fills a box, given in metres. */
    void fill(double x0, double y0, double z0, double x1, double y1, double z1, int id) {
        var _ = terrain.submit(Edit.fillBox(voxel(x0, y0, z0), voxel(x1, y1, z1), id));
    }

    /** Empties a box, and waits for what follows. */
    void cut(double x0, double y0, double z0, double x1, double y1, double z1) {
        fill(x0, y0, z0, x1, y1, z1, Palette.AIR);
        physics.awaitSettled();
    }

    boolean isSolid(double x, double y, double z) {
        return terrain.voxelAt(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z)) != Palette.AIR;
    }

    LoadMap load(double x, double y, double z, double metres) {
        var map = StructuralLoad.of(physics).measure(new Vector3d(x, y, z), metres);
        physics.awaitSettled();
        return map.resultNow();
    }

    /** Returns the pieces, the largest first. */
    List<Entity> pieces() {
        return world.query(Debris.class).entities().stream()
                .sorted(Comparator.comparingLong(piece -> -voxelsOf(piece)))
                .toList();
    }

    long voxelsOf(Entity piece) {
        return world.get(piece, Debris.class).voxels();
    }

    Vector3d positionOf(Entity piece) {
        return world.get(piece, Transform.class).position();
    }

    void run(double seconds) {
        for (long step = Math.round(seconds / Lab.STEP); step > 0; step--) {
            physics.awaitSettled();
            physics.step(Lab.STEP);
        }
        physics.awaitSettled();
    }

    @Override
    public void close() {
        try (world;
                terrain) {
            // Merging rubble takes longer than any of the tests.
            physics.awaitSettled();
            if (terrain instanceof VoxelScene) {
                pieces().forEach(world::destroy);
            }
            physics.close();
        }
    }

    private static Material weak(String name, float tension, float compression, float shear) {
        return Material.builder(name)
                .density(2000)
                .strength(new Strength(tension, compression, shear, 1e6f, Strength.Breakage.CHUNKS))
                .build();
    }
}
