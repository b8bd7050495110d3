package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** A world with physics and no renderer, whose steps wait for the workers. */
final class Lab implements AutoCloseable {
    static final double STEP = 1.0 / 60;
    static final int ROCK = 1;
    static final int WOOD = 2;
    static final int LEAVES = 3;
    static final int WATER = 4;
    static final Palette PALETTE =
            Palette.of(
                    Material.builder("rock").density(2500).build(),
                    Material.builder("wood").density(600).build(),
                    Material.builder("leaves").density(50).build(),
                    Material.builder("water").density(1000).kind(Material.Kind.LIQUID).build());

    final World world = new World();
    final Physics physics;
    final VoxelScene scene;
    final ChunkStreamer streamer;
    final VoxelWorld terrain;

    /** Makes a scene of 2 by 2 by 2 chunks with a floor of rock 2 m thick. */
    Lab() {
        this(JobSystem.global());
    }

    Lab(JobSystem jobs) {
        this(jobs, PALETTE);
    }

    /** Takes a palette whose first material is the floor. */
    Lab(JobSystem jobs, Palette palette) {
        physics = new Physics(world, jobs);
        streamer = null;
        scene = new VoxelScene(palette, 2, 2, 2);
        terrain = scene;
        fill(0, 0, 0, 32, 2, 32, ROCK);
        physics.attach(scene);
    }

    Lab(ChunkStreamer streamer) {
        this(streamer, JobSystem.global());
    }

    Lab(ChunkStreamer streamer, JobSystem jobs) {
        physics = new Physics(world, jobs);
        this.streamer = streamer;
        scene = null;
        terrain = streamer;
        physics.attach(streamer);
    }

    /** Makes the scene, or a streamer with the same floor in full detail. */
    static Lab of(boolean streamed) {
        if (!streamed) {
            return new Lab();
        }
        var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL));
        var _ = lab.streamer.addFocus(at(16, 3, 16));
        lab.settle();
        return lab;
    }

    /** Makes the scene, in which what is cut off stays where it is. */
    static Lab unbreakable() {
        var lab = new Lab();
        lab.physics.configure(lab.physics.config().withFracture(false));
        return lab;
    }

    static Vector3d at(double x, double y, double z) {
        return new Vector3d(x, y, z);
    }

    /** Fills a box, given in metres. */
    void fill(double x0, double y0, double z0, double x1, double y1, double z1, int id) {
        fill(x0, y0, z0, x1, y1, z1, id, Author.GAME);
    }

    void fill(double x0, double y0, double z0, double x1, double y1, double z1, int id, Author by) {
        var _ = terrain.submit(Edit.fillBox(voxel(x0, y0, z0), voxel(x1, y1, z1), id).by(by));
    }

    Entity crate(double x, double y, double z) {
        return world.create(Transform.at(x, y, z), RigidBody.of(Collider.box(0.5, 0.5, 0.5)));
    }

    RigidBody body(Entity entity) {
        return world.get(entity, RigidBody.class);
    }

    Vector3d position(Entity entity) {
        return world.get(entity, Transform.class).position();
    }

    List<Entity> debris() {
        return world.query(Debris.class).entities();
    }

    Entity onlyPiece() {
        assertEquals(1, debris().size());
        return debris().getFirst();
    }

    /** Plants a trunk under a crown that has loose clumps around it and a spire far above it. */
    void tree(double x) {
        scene.stamp(
                PrimitiveSet.of(
                        Primitive.capsule(at(x, 1.5, 16), at(x, 6, 16), 0.2, WOOD),
                        Primitive.sphere(at(x, 7, 16), 1.7, LEAVES).withGrain(Grain.BRICK),
                        Primitive.sphere(at(x, 7, 16), 1.95, LEAVES)
                                .withGrain(Grain.BRICK)
                                .thinned(0.3, 1),
                        Primitive.capsule(at(x, 8, 16), at(x, 12, 16), 0.3, LEAVES)));
        settle();
    }

    void settle() {
        physics.awaitSettled();
    }

    void run(double seconds) {
        for (long step = Math.round(seconds / STEP); step > 0; step--) {
            step();
        }
    }

    void step() {
        settle();
        physics.step(STEP);
    }

    void runUntil(double maxSeconds, BooleanSupplier condition) {
        for (int step = 0; !condition.getAsBoolean(); step++) {
            assertTrue(
                    step * STEP < maxSeconds,
                    () -> "Not within " + maxSeconds + " s: " + physics.stats());
            step();
        }
    }

    /** Runs until every body rests. */
    void rest() {
        step();
        runUntil(
                40,
                () ->
                        world.query(RigidBody.class).entities().stream()
                                .allMatch(e -> body(e).isResting()));
        step();
    }

    /** Counts the voxels of each id in the terrain, within the scene's bounds. */
    long[] inTerrain() {
        long[] counts = new long[Math.max(PALETTE.size(), terrain.palette().size())];
        count(terrain.snapshot().read(Region.cube(0, 0, 0, 0, 2048)), counts);
        return counts;
    }

    long[] total() {
        return withDebris(inTerrain());
    }

    /** Adds the voxels of each id in the debris. */
    long[] withDebris(long[] counts) {
        debris().forEach(
                        entity ->
                                count(
                                        world.get(entity, VoxelObject.class).model().frame(0),
                                        counts));
        return counts;
    }

    /** Adds a volume's voxels of each id but air. */
    static void count(VoxelVolume cells, long[] counts) {
        if (cells == null) {
            return;
        }
        Grid grid = cells.grid();
        long[] mask = new long[8];
        grid.bricks()
                .touched(3)
                .forEach(
                        (i, j, k) -> {
                            Block block = grid.block(i, j, k);
                            if (block.uniformId() != VoxelVolume.MIXED) {
                                counts[block.uniformId()] +=
                                        512L * grid.bricks().inBlock(i, j, k).count();
                                return;
                            }
                            grid.bricks()
                                    .inBlock(i, j, k)
                                    .forEach(
                                            (x, y, z) -> {
                                                int brick = Block.brickIndex(x, y, z);
                                                if (block.brickId(brick) != VoxelVolume.MIXED) {
                                                    counts[block.brickId(brick)] += 512;
                                                    return;
                                                }
                                                for (int index = 0;
                                                        index < block.idCount(brick);
                                                        index++) {
                                                    int id = block.id(brick, index);
                                                    block.select(brick, other -> other == id, mask);
                                                    for (long word : mask) {
                                                        counts[id] += Long.bitCount(word);
                                                    }
                                                }
                                            });
                        });
        counts[Palette.AIR] = 0;
    }

    /** Counts the voxels of half a ball that lie in an upright post through its middle. */
    static long halfBall(int radius, int halfWidth) {
        long count = 0;
        for (double x = 0.5; x < halfWidth; x++) {
            for (double y = 0.5; y < radius; y++) {
                for (double z = 0.5; z < halfWidth; z++) {
                    count += x * x + y * y + z * z <= radius * radius ? 4 : 0;
                }
            }
        }
        return count;
    }

    @Override
    public void close() {
        try (world;
                scene;
                streamer) {
            physics.close();
        }
    }

    static Vector3i voxel(double x, double y, double z) {
        return new Vector3i(
                (int) Math.round(64 * x), (int) Math.round(64 * y), (int) Math.round(64 * z));
    }
}
