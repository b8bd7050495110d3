package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;
import static org.ragnavoxel.liquid.Pool.PALETTE;
import static org.ragnavoxel.liquid.Pool.ROCK;
import static org.ragnavoxel.liquid.Pool.WATER;

import java.util.List;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.scene.VoxelClip;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.LiquidOverlay;

/** Every kind of edit, and undo, acts on moving liquid where it is and not where it is stored. */
class MovingEditsTest {
    private static final long TANK = 48 * 48 * 96;
    private static final long BOX = 16 * 8 * 16;

    /** The water has come here, and has left there. */
    private static final Region FLOODED = new Region(0, 272, 64, 112, 288, 72, 128);

    private static final Region DRAINED = new Region(0, 208, 152, 112, 224, 160, 128);

    @ParameterizedTest
    @ValueSource(strings = {"paste", "replace", "patch", "where", "map"})
    void airTakesWaterThatHasComeAndWaterIsAddedWhereItHasGone(String kind) {
        try (var pool = flood(Pool.scene())) {
            pool.terrain().submit(fill(kind, FLOODED, AIR));
            pool.run(1);
            assertEquals(BOX, pool.flow.ledger().carved());
            pool.terrain().submit(fill(kind, DRAINED, WATER));
            assertEquals(TANK, volumeIn(pool));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUndoPutsBackWhatWasThereAndNotWhatWasStored(boolean farFromAnyFocus) {
        try (var pool =
                flood(
                        farFromAnyFocus
                                ? Pool.coast(ChunkStore.inMemory(), new LiquidPlugin())
                                : Pool.scene())) {
            undoAtOnce(pool, DRAINED, AIR);
            undoAtOnce(pool, FLOODED, WATER);
            undoAtOnce(pool, DRAINED, WATER);
            undoAtOnce(pool, FLOODED, ROCK);
            undoAtOnce(pool, FLOODED, AIR);
            assertTrue(pool.terrain().redo());
            pool.run(1);
            assertEquals(TANK - BOX, volumeIn(pool));
        }
    }

    @Test
    void anUndoOfPouringTakesTheWaterThatIsStillThereAndARedoAddsNoMore() {
        try (var pool = Pool.scene()) {
            pool.tank(200, 64, 100, 248, 170, 148, 0);
            pool.terrain().checkpoint();
            pool.fill(208, 64, 112, 224, 512, 128, WATER);
            pool.fill(208, 64, 112, 224, 400, 128, AIR);
            pool.run(5);
            pool.fill(208, 64, 112, 224, 128, 128, WATER);
            pool.run(12);
            long poured = volumeIn(pool);
            assertTrue(pool.terrain().undo());
            pool.run(1);
            long left = volumeIn(pool);
            assertTrue(left > 0 && left < poured * 3 / 4, left + " of " + poured);
            assertTrue(pool.terrain().redo());
            long back = volumeIn(pool);
            assertTrue(back > left && back <= poured, back + " of " + poured);
        }
    }

    @Test
    void aCopyAndAFunctionSeeTheWaterAndAPreparedChunkLeavesItAlone() {
        try (var pool = flood(Pool.scene())) {
            VoxelClip clip = VoxelClip.copy(pool.terrain(), minOf(FLOODED), maxOf(FLOODED));
            Chunk chunk = pool.terrain().snapshot(new ChunkCoord(0, 0, 0)).orElseThrow();
            assertTrue(
                    pool.terrain()
                            .replace(
                                    chunk,
                                    chunk.voxels().toBuilder()
                                            .fillBox(0, 64, 0, 1, 65, 1, ROCK)
                                            .build()));
            pool.terrain()
                    .edit(minOf(DRAINED), maxOf(DRAINED), (_, _, _, id) -> id == WATER ? ROCK : id);
            assertEquals(AIR, pool.terrain().voxelAt(210, 155, 120));
            pool.terrain().submit(clip.at(new Vector3i(600, 64, 600)));
            assertEquals(TANK + BOX, volumeIn(pool));
            assertEquals(0, pool.flow.ledger().carved());
        }
    }

    @Test
    void waterThatIsStoredFromAFrameThatTheWorkerHasLeftBehindKeepsItsVolume() {
        try (var pool = flood(Pool.scene())) {
            LiquidOverlay old = pool.terrain().liquidOverlay().orElseThrow();
            pool.settle();
            // The tiles have gone, and an edit that waited in the queue would still have the old
            // frame.
            var stale =
                    pool.read(192, 64, 96, 304, 176, 152).toBuilder()
                            .fillBox(200, 64, 100, 248, 160, 148, WATER)
                            .fillBox(249, 64, 100, 297, 160, 148, AIR);
            old.paint(stale, new Vector3i(192, 64, 96), new Vector3i(304, 176, 152));
            pool.terrain()
                    .submit(
                            new Edit(
                                    new Edit.Replace(List.of(stale.build())),
                                    LiquidOverlay.CAUSE,
                                    LiquidOverlay.AUTHOR));
            pool.settle();
            assertEquals(TANK, pool.count(WATER, 0, 0, 0, 512, 256, 256));
        }
    }

    /** Lets one tank run into the next for a while. */
    private static Pool flood(Pool pool) {
        pool.tank(200, 64, 100, 248, 170, 148, 96);
        pool.tank(249, 64, 100, 297, 170, 148, 0);
        pool.settle();
        pool.fill(248, 64, 116, 249, 74, 132, AIR);
        pool.run(100);
        assertFalse(pool.flow.isStill());
        assertEquals(WATER, pool.read(208, 152, 112, 224, 160, 128).get(208, 152, 112));
        assertTrue(pool.levelAt(210, 64, 120) < 150 && pool.levelAt(280, 64, 120) > 74);
        return pool;
    }

    private static void undoAtOnce(Pool pool, Region box, int id) {
        pool.terrain().checkpoint();
        pool.terrain().fillBox(minOf(box), maxOf(box), id);
        pool.terrain().undo();
        assertEquals(TANK, volumeIn(pool), "After filling " + box + " with " + id);
    }

    private static long volumeIn(Pool pool) {
        pool.terrain().flushEdits();
        pool.run(1);
        return pool.count(WATER, 0, 0, 0, 1024, 1024, 1024) + pool.flow.ledger().unwritten();
    }

    private static Edit fill(String kind, Region box, int id) {
        VoxelVolume cells = new VolumeBuilder(PALETTE, box).fill(id).build();
        VoxelVolume rock = new VolumeBuilder(PALETTE, box).fill(ROCK).build();
        return Edit.of(
                switch (kind) {
                    case "paste" -> new Edit.Paste(cells, minOf(box), maxOf(box), minOf(box));
                    case "replace" -> new Edit.Replace(List.of(cells));
                    case "patch" ->
                            new Edit.Patch(
                                    VoxelPatch.builder(PALETTE, 0).addChanges(rock, cells).build());
                    case "where" ->
                            new Edit.FillWhere(minOf(box), maxOf(box), id, (_, _, _) -> true);
                    default -> new Edit.MapVoxels(minOf(box), maxOf(box), (_, _, _, _) -> id);
                });
    }

    private static Vector3i minOf(Region box) {
        return new Vector3i(box.minX(), box.minY(), box.minZ());
    }

    private static Vector3i maxOf(Region box) {
        return new Vector3i(box.maxX(), box.maxY(), box.maxZ());
    }
}
