package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.physics.Lab.voxel;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/**
 * A frozen heap through undo, unloading, saving and a quick-load. A slab lies on a block, and the
 * border between two chunks runs between their middles.
 */
class FrozenHeapSavingTest {
    private static final Author BELOW = new Author(1);
    private static final Author ABOVE = new Author(2);
    private static final int OTHERS = 100;
    private static final double ON_BLOCK = 2.625;

    private final ChunkStore store = ChunkStore.inMemory();
    @AutoClose private Engine engine;
    private World world;
    private Focus focus;

    @BeforeEach
    void buildHeap() {
        open();
        terrain().checkpoint(BELOW);
        cutOut(15.5, 2.015625, 8, 0.75, 0.5, BELOW);
        run(2);
        terrain().checkpoint(ABOVE);
        cutOut(15.75, 2.546875, 8, 0.625, 0.25, ABOVE);
        for (int i = 0; i < OTHERS; i++) {
            cutOut(
                    10 + 0.5 * (i % 10),
                    2.015625,
                    2 + 0.5 * Math.floorDiv(i, 10),
                    0.25,
                    0.25,
                    Author.GAME);
        }
        freeze();
    }

    @Test
    void itFallsWhenThePieceUnderItIsUndone() {
        assertTrue(terrain().undo(BELOW));
        run(60);
        assertEquals(OTHERS + 1, pieces().size());
        assertEquals(2.125, slab().y, 0.03);
    }

    @Test
    void itIsUndoneAndRedoneAsAPieceThatStillFalls() {
        assertTrue(terrain().undo(ABOVE));
        run(2);
        assertEquals(OTHERS + 1, pieces().size());
        assertTrue(terrain().redo(ABOVE));
        requireWholeAndLoose();
    }

    @Test
    void itFallsWhenThePieceUnderItIsMergedAndThatIsUndone() {
        // The block is the oldest piece.
        Physics physics = engine.resource(Physics.class);
        physics.configure(physics.config().withMaxDebris(OTHERS + 1));
        for (int step = 0; pieces().size() > OTHERS + 1; step++) {
            assertTrue(step < 600);
            run(1);
        }
        run(10);
        assertEquals(Lab.WOOD, terrain().voxelAt(1010, 140, 520));
        assertEquals(ON_BLOCK, slab().y, 0.03);
        assertTrue(terrain().undo(BELOW));
        run(60);
        assertEquals(2.125, slab().y, 0.03);
    }

    @Test
    void itLiesAsItDidAfterItsChunksHaveGoneAndComeBackOneByOne() {
        for (int x = 16; !pieces().isEmpty(); x += 4) {
            assertTrue(x < 300);
            focus.setPosition(at(x, 3, 8));
            run(15);
        }
        for (int x = 120; x >= 16; x -= 4) {
            focus.setPosition(at(x, 3, 8));
            run(15);
        }
        requireWholeAndLoose();
    }

    @Test
    void itLiesAsItDidAfterARestart() {
        engine.close();
        open();
        requireWholeAndLoose();
    }

    @Test
    void itLiesAsItDidAfterAQuickLoad() {
        QuickSaves saves = engine.resource(QuickSaves.class);
        saves.save("heap").join();
        engine.resource(Physics.class).blast(at(16, 2.5, 8), 1);
        run(5);
        var _ = saves.load("heap");
        var _ = world.resource(ChunkStreamer.class).addFocus(at(16, 3, 8));
        requireWholeAndLoose();
    }

    /** The heap is where it was, and falls when the ground goes. */
    private void requireWholeAndLoose() {
        run(30);
        assertEquals(OTHERS + 2, pieces().size());
        assertEquals(0, slab().distance(16.0625, ON_BLOCK, 8.25), 0.03, slab()::toString);
        terrain().fillBox(voxel(15.25, 1, 7.5), voxel(17, 2, 9), AIR);
        run(60);
        assertTrue(slab().y < ON_BLOCK - 0.9, slab()::toString);
    }

    private void open() {
        engine =
                new Engine(
                        EngineSettings.builder()
                                .plugins(all -> all.with(new PhysicsPlugin()))
                                .build());
        engine.start();
        world = engine.world();
        engine.terrain().open(store, own -> new ChunkStreamer(new Plain(), Plain.SMALL, own));
        focus = world.resource(ChunkStreamer.class).addFocus(at(16, 3, 8));
        var _ = engine.resource(Physics.class);
        engine.awaitSettled();
    }

    /** Runs until all pieces are frozen. Only those are asleep and have yet to settle. */
    private void freeze() {
        run(2);
        assertEquals(OTHERS + 2, pieces().size());
        pieces().forEach(each -> world.get(each, RigidBody.class).setVelocity(at(0, 0, 0)));
        for (int step = 0;
                !pieces().stream()
                        .map(this::bodyOf)
                        .allMatch(body -> body.asleep && !body.hasSettled());
                step++) {
            assertTrue(step < 60);
            run(1);
        }
    }

    private Body bodyOf(Entity piece) {
        return Objects.requireNonNull(JointEnd.bodyOf(world, piece));
    }

    private void run(int steps) {
        for (int step = 0; step < steps; step++) {
            engine.awaitSettled();
            engine.step(Lab.STEP);
        }
    }

    private Vector3d slab() {
        return pieces().stream()
                .map(piece -> world.get(piece, Transform.class).position())
                .max(Comparator.comparingDouble(place -> place.x))
                .orElseThrow();
    }

    private List<Entity> pieces() {
        return world.query(Debris.class).entities();
    }

    private VoxelWorld terrain() {
        return engine.terrain().current().orElseThrow();
    }

    private void cutOut(double x, double y, double z, double length, double height, Author by) {
        double width = Math.min(length, 0.5);
        var top = voxel(x + length, y + height + 0.015625, z + width);
        terrain().submit(Edit.fillBox(voxel(x, y, z), top, Lab.WOOD).by(by));
        terrain().submit(Edit.fillBox(voxel(x, y + height, z), top, AIR).by(by));
    }
}
