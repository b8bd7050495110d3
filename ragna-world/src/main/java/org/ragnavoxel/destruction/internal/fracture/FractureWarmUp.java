package org.ragnavoxel.destruction.internal.fracture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;

/**
 * Fells a made-up tree a few times, once in a process, so that the JVM has compiled the fracture
 * code before a player's first cut. That would else take several times as long as the later ones.
 */
public final class FractureWarmUp {
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final int ROUNDS = 8;
    private static final Palette PALETTE =
            Palette.of(
                    Material.builder("ground").preset(MaterialPreset.SOIL).build(),
                    Material.builder("wood").preset(MaterialPreset.WOOD).build(),
                    Material.builder("leaves").density(50).build());

    private record Stage(VoxelVolume cells) implements BlockSource {
        @Override
        public int level() {
            return 0;
        }

        @Override
        public @Nullable VoxelVolume around(int x, int y, int z) {
            return cells.region().contains(x << 6, y << 6, z << 6) ? cells : null;
        }

        @Override
        public boolean isBedrock(int y) {
            return y < 0;
        }
    }

    /** The trees before and after the cut. */
    private record Wood(VoxelVolume standing, VoxelVolume cut) {}

    private int rounds;
    private int started;
    private CompletableFuture<@Nullable Wood> last = CompletableFuture.completedFuture(null);

    /** Lets it run, unless another has. With under three workers, one round loads the classes. */
    public void begin(JobSystem jobs) {
        if (!STARTED.getAndSet(true)) {
            rounds = jobs.workers() < 3 ? 1 : ROUNDS;
        }
    }

    /** Starts the next round, if one is due. Call it while no real damage needs the workers. */
    public void advance(JobSystem jobs) {
        if (started < rounds && last.state() == Future.State.SUCCESS) {
            Wood known = last.resultNow();
            int round = started++;
            try {
                last =
                        jobs.<@Nullable Wood>submit(
                                () -> play(round, known == null ? plant() : known, jobs));
            } catch (IllegalStateException closed) {
                last = CompletableFuture.failedFuture(closed);
            }
        }
    }

    /** Returns the trees if another round needs them. */
    private @Nullable Wood play(int round, Wood wood, JobSystem jobs) {
        fell(wood, round % 2 == 1, jobs);
        return round + 1 < rounds ? wood : null;
    }

    private static Wood plant() {
        var out = new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 1024)).fillBelow(1.3, 1);
        for (int x = 5; x <= 10; x += 5) {
            var heart = new Vector3d(x, 7, 8);
            Primitive.sphere(heart, 2.3, 3).withGrain(Grain.BRICK).rasterise(out);
            Primitive.sphere(heart, 2.6, 3).withGrain(Grain.BRICK).thinned(0.3, x).rasterise(out);
            Primitive.capsule(new Vector3d(x, 1, 8), heart, 0.3, 2).rasterise(out);
            Primitive.capsule(
                            heart.add(0, 1, 1, new Vector3d()),
                            heart.add(0, 1, 2, new Vector3d()),
                            0.1,
                            2)
                    .rasterise(out);
        }
        return new Wood(out.build(), out.fillSphere(320, 128, 512, 64, Palette.AIR).build());
    }

    private static void fell(Wood wood, boolean blasts, JobSystem jobs) {
        Box damage = Box.cube(192, 0, 384, 256);
        var materials = new PhysicsMaterials(PALETTE, 100);
        Fracture fracture = Fracture.ofWorld(new Stage(wood.cut), materials, damage, jobs);
        if (blasts) {
            var blast =
                    new Strike(
                            Damage.sphere(new Vector3d(5, 1, 8), 0.8, Damage.EXPLOSIVE),
                            null,
                            null);
            fracture.strike(new ShatterPattern(blast, materials, CellFrame.ofTerrain(0), 1));
        }
        fracture.compare(wood.standing.slice(Region.cube(0, 192, 0, 384, 256)), false);
        for (Fragment fragment : fracture.finish(0.003, _ -> {}).fragments()) {
            new Actor(new Actor.Settings(fragment.solid(), 1, 1, 0.5, 0, new Actor.Drag(0, 0)))
                    .close();
        }
    }
}
