package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.PieceExchange;
import org.ragnavoxel.destruction.internal.recipe.Cut;
import org.ragnavoxel.destruction.internal.recipe.CutRecipe;
import org.ragnavoxel.destruction.internal.recipe.MergeRecipe;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.destruction.internal.recipe.TerrainChunks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.WorldSnapshot;

final class RecipeTest {
    private record Heard(PieceExchange exchange, WorldSnapshot before, WorldSnapshot after) {}

    private static Heard blast;
    private static Heard split;
    private static Heard merge;

    @BeforeAll
    static void breakThings() {
        try (var lab = new Lab()) {
            lab.fill(15, 2, 4, 17, 3.5, 4.5, Lab.WOOD);
            lab.fill(15, 3.5, 4, 17, 3.75, 4.5, Lab.LEAVES);
            lab.fill(15.5, 2, 4.5, 16.5, 2.3, 5, Lab.WATER);
            PieceExchange.wantRecipes(lab.world, true);
            blast = hear(lab, () -> lab.physics.blast(at(16, 2.4, 4.3), 0.5));
            lab.physics.flushDebris();
            lab.fill(4, 2, 4, 5, 4, 5, Lab.WOOD);
            lab.fill(4, 2, 4, 5, 2.5, 5, 0);
            lab.settle();
            split = hear(lab, () -> lab.physics.blast(at(4, 4, 4), 0.3));
            lab.run(0.3);
            merge = hear(lab, lab.physics::flushDebris);
        }
    }

    @Test
    void aCutGivesTheSameHoleAndPiecesInAQuarterOfTheirBytes() {
        Cut cut = cutTerrain(blast.exchange.recipe(), blast.before);
        cut.blocks().forEach(block -> assertEquals(blast.after.read(block.region()), block));
        assertTrue(cut.shapes().size() > 10);
        assertEquals(
                cellsOf(blast.exchange), cut.shapes().stream().map(PieceShape::cells).toList());
        int whole = cellsOf(blast.exchange).stream().mapToInt(c -> c.toBytes().length).sum();
        assertTrue(blast.exchange.recipe().length < whole / 4);
    }

    @Test
    void aSplitGivesTheSamePieces() {
        Cut cut = cutPiece(split.exchange.recipe());
        assertTrue(cut.shapes().size() > 1);
        assertEquals(
                cellsOf(split.exchange), cut.shapes().stream().map(PieceShape::cells).toList());
    }

    @Test
    void aMergeGivesTheSameTerrain() {
        List<VoxelVolume> blocks = merge(merge.exchange.recipe(), merge.before);
        assertTrue(blocks.size() > 1);
        blocks.forEach(block -> assertEquals(merge.after.read(block.region()), block));
    }

    @Test
    void aShapeIsReadAsItWas() {
        for (PieceExchange.Part part : blast.exchange.came()) {
            PieceShape read = PieceShape.fromBytes(part.pieceShape().toBytes(), Lab.PALETTE);
            assertEquals(part.shape().cells(), read.cells());
            assertEquals(part.pieceShape().key(), read.key());
        }
    }

    /** A brick lists its ids in the order of painting, which differs between two machines. */
    @Test
    void equalVoxelsGiveTheSameShapeHoweverTheyWerePainted() {
        var materials = new PhysicsMaterials(Lab.PALETTE, 150);
        for (int seed = 0; seed < 10; seed++) {
            int[] ids = new Random(seed).ints(512, 0, 4).toArray();
            List<PieceShape> shapes = new ArrayList<>();
            for (List<Integer> order : List.of(List.of(1, 2, 3), List.of(3, 1, 2))) {
                var out = new VolumeBuilder(Lab.PALETTE, Region.cube(0, 0, 0, 0, 8));
                for (int id : order) {
                    IntStream.range(0, ids.length)
                            .filter(i -> ids[i] == id)
                            .forEach(i -> out.set(i & 7, i >> 3 & 7, i >> 6, id));
                }
                shapes.add(new PieceShape(VoxelShape.of(out.build(), materials, null)));
            }
            assertEquals(shapes.getFirst().cells(), shapes.getLast().cells());
            assertEquals(shapes.getFirst().key(), shapes.getLast().key());
        }
    }

    @Test
    void otherVoxelsAreRefused() {
        assertThrows(
                IllegalArgumentException.class,
                () -> cutTerrain(blast.exchange.recipe(), blast.after));
        assertThrows(
                IllegalArgumentException.class, () -> merge(merge.exchange.recipe(), merge.after));
    }

    @Test
    void damagedBytesAreRefusedOrHarmless() {
        mutate(blast.exchange.recipe(), bytes -> cutTerrain(bytes, blast.before));
        mutate(split.exchange.recipe(), RecipeTest::cutPiece);
        mutate(merge.exchange.recipe(), bytes -> merge(bytes, merge.before));
        mutate(
                blast.exchange.came().getFirst().pieceShape().toBytes(),
                bytes -> PieceShape.fromBytes(bytes, Lab.PALETTE));
    }

    private static void mutate(byte[] good, Consumer<byte[]> reader) {
        var random = new Random(good.length);
        int refused = 0;
        int rounds = Integer.getInteger("ragna.mutations", 25);
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = good.clone();
            int within = round % 2 == 0 ? bytes.length : Math.min(bytes.length, 64);
            bytes[random.nextInt(within)] ^= (byte) (1 + random.nextInt(255));
            try {
                reader.accept(bytes);
            } catch (IllegalArgumentException expected) {
                refused++;
            }
        }
        assertTrue(refused > 0);
    }

    private static Heard hear(Lab lab, Runnable action) {
        lab.settle();
        WorldSnapshot before = lab.terrain.snapshot();
        List<PieceExchange> heard = new ArrayList<>();
        try (var _ = PieceExchange.listenersOf(lab.world).add(heard::add)) {
            action.run();
            lab.settle();
        }
        assertEquals(1, heard.size());
        return new Heard(heard.getFirst(), before, lab.terrain.snapshot());
    }

    private static Cut cutTerrain(byte[] recipe, WorldSnapshot before) {
        return CutRecipe.cutTerrain(recipe, chunksOf(before), JobSystem.global(), _ -> {});
    }

    private static Cut cutPiece(byte[] recipe) {
        PieceShape parent = split.exchange.left().getFirst().pieceShape();
        return CutRecipe.cutPiece(recipe, parent, JobSystem.global(), _ -> {});
    }

    private static List<VoxelVolume> merge(byte[] recipe, WorldSnapshot before) {
        return MergeRecipe.merge(
                recipe,
                merge.exchange.left().stream().map(PieceExchange.Part::pieceShape).toList(),
                chunksOf(before));
    }

    private static TerrainChunks chunksOf(WorldSnapshot world) {
        return new TerrainChunks(
                Lab.PALETTE, 0, null, chunk -> world.read(Region.ofChunk(chunk, 0)));
    }

    private static List<VoxelVolume> cellsOf(PieceExchange exchange) {
        return exchange.came().stream().map(part -> part.shape().cells()).toList();
    }
}
