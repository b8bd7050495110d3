package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.LEAVES;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.WATER;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;

class FractureTest {
    @AutoClose private final Lab lab = new Lab();

    @Test
    void theWarmUpBringsItsHutDown() {
        PhysicsStats stats = new PhysicsWarmUp().run(1, true, _ -> {});
        assertTrue(stats.piecesBroken() > 200 && stats.piecesStamped() > 0, stats::toString);
        assertTrue(stats.tilesBuilt() > 0, stats::toString);
    }

    @Test
    void whatIsCutOffFallsAcrossChunkBordersWithItsMass() {
        lab.fill(15.75, 2, 15.75, 16.25, 17, 16.25, WOOD);
        lab.fill(15, 17, 15, 17, 17.5, 17, ROCK);
        lab.fill(15, 3, 15, 17, 4, 17, AIR);
        long[] before = lab.inTerrain();
        lab.settle();
        Entity piece = lab.onlyPiece();
        assertArrayEquals(before, lab.withDebris(lab.inTerrain()));
        assertEquals(32 * 32 * 64, lab.inTerrain()[WOOD]);
        assertEquals(13 * 0.25 * 600 + 2 * 2500, lab.body(piece).massKg(), 1e-6);
        lab.rest();
        assertTrue(lab.position(piece).y < 5);
    }

    @Test
    void aLargePieceHasEveryVoxelInItsPlace() {
        lab.fill(8, 2, 8, 8.25, 3.4, 8.25, WOOD);
        lab.fill(6.3, 3.4, 6.3, 9.7, 5.9, 9.7, ROCK);
        lab.fill(7.1, 4.05, 6.1, 7.6, 7.3, 8.2, WOOD);
        lab.fill(6.9, 5.9, 8.2, 8.4, 8.1, 9.1, LEAVES);
        lab.settle();
        VoxelVolume before = lab.scene.snapshot().read(new Region(0, 384, 192, 384, 640, 576, 640));
        lab.fill(7, 2.5, 7, 9, 3.4, 9, AIR);
        lab.settle();
        ObjectModel model = lab.world.get(lab.onlyPiece(), VoxelObject.class).model();
        VoxelVolume cells = model.frame(0);
        var zero =
                new Vector3i(model.patternOrigin().mul(64, new Vector3d()), RoundingMode.HALF_UP);
        for (int y = Lab.voxel(0, 3.4, 0).y; y < 576; y++) {
            for (int i = y % 5; i < 256 * 256; i += 5) {
                var at = new Vector3i(384 + i % 256, y, 384 + i / 256);
                int expected = before.get(at.x, at.y, at.z);
                at.sub(zero);
                assertEquals(
                        expected,
                        cells.region().contains(at.x, at.y, at.z)
                                ? cells.get(at.x, at.y, at.z)
                                : AIR);
            }
        }
    }

    @Test
    void anArchStandsOnOneLegAndFallsWithNone() {
        lab.fill(4, 2, 4, 4.5, 6, 4.5, ROCK);
        lab.fill(24, 2, 4, 24.5, 6, 4.5, ROCK);
        lab.fill(4, 6, 4, 24.5, 6.5, 4.5, ROCK);
        lab.fill(4, 3, 4, 5, 3 + 1 / 64.0, 5, AIR);
        lab.settle();
        assertEquals(List.of(), lab.debris());
        lab.fill(24, 3, 4, 25, 3 + 1 / 64.0, 5, AIR);
        lab.settle();
        assertEquals(1, lab.debris().size());
    }

    @Test
    void whatWasBuiltInTheAirStaysUntilItIsDamagedAndNotIfFractureIsOff() {
        lab.fill(4, 10, 4, 6, 11, 6, ROCK);
        lab.physics.configure(lab.physics.config().withFracture(false));
        lab.scene.setVoxel(4 * 64, 10 * 64, 4 * 64, AIR);
        lab.physics.configure(lab.physics.config().withFracture(true));
        lab.fill(4, 11, 4, 5, 12, 5, WOOD);
        lab.settle();
        assertEquals(List.of(), lab.debris());
        lab.scene.setVoxel(4 * 64 + 1, 10 * 64, 4 * 64, AIR);
        lab.settle();
        assertEquals(5 * 64 * 64 * 64 - 2, lab.world.get(lab.onlyPiece(), Debris.class).voxels());
    }

    @Test
    void findsTheSameVoxelsAsAFloodFill() {
        int edge = 40;
        int corner = 1024 - edge / 2;
        var random = new Random(5);
        lab.physics.configure(lab.physics.config().withDustCubicMetres(1000));
        for (int round = 0; round < 6; round++) {
            boolean[] solid = new boolean[edge * edge * edge];
            for (int i = 0; i < solid.length; i++) {
                solid[i] = random.nextDouble() < 0.34 + 0.01 * round;
            }
            // With only what is attached to begin with, all that is loose afterwards was cut off.
            boolean[] attached = flood(solid, edge);
            var min = new Vector3i(corner, 128, corner);
            var max = new Vector3i(min).add(edge, edge, edge);
            lab.scene.fillBox(min, max, AIR);
            lab.settle();
            lab.scene.fillWhere(
                    min,
                    max,
                    WOOD,
                    (x, y, z) -> attached[((y - 128) * edge + z - corner) * edge + x - corner]);
            lab.settle();
            int cut = 5 + 3 * round;
            lab.scene.fillBox(
                    new Vector3i(min).add(0, cut, 0),
                    new Vector3i(min).add(34, cut + 1, edge),
                    AIR);
            for (int i = 0; i < edge * edge; i++) {
                attached[cut * edge * edge + i] &= i % edge >= 34;
            }
            long before = lab.inTerrain()[WOOD] + lab.physics.stats().dustVoxels();
            lab.settle();
            boolean[] expected = flood(attached, edge);
            assertFalse(Arrays.equals(expected, attached));
            for (int i = 0; i < expected.length; i++) {
                assertEquals(
                        expected[i],
                        lab.scene.voxelAt(
                                        corner + i % edge,
                                        128 + i / edge / edge,
                                        corner + i / edge % edge)
                                == WOOD);
            }
            assertEquals(before, lab.inTerrain()[WOOD] + lab.physics.stats().dustVoxels());
        }
    }

    @Test
    void aTreeTakesItsOwnCrownFromAmongItsNeighbours() {
        lab.tree(12);
        long one = lab.inTerrain()[LEAVES];
        lab.tree(15.5);
        lab.physics.carve(at(12, 3, 16), 0.5);
        lab.settle();
        assertEquals(1, lab.debris().size());
        assertEquals(1, (double) lab.withDebris(new long[5])[LEAVES] / one, 0.05);
        assertEquals(WOOD, lab.scene.voxelAt((int) (15.5 * 64), 4 * 64, 16 * 64));
    }

    @Test
    void aBlastShattersItsRimPushesAndLosesOnlyItsCore() {
        lab.fill(10, 2, 10, 22, 5, 22, WOOD);
        lab.fill(10, 5, 10, 22, 5.25, 22, WATER);
        Entity crate = lab.crate(18.5, 5.3, 16);
        lab.rest();
        long[] before = lab.inTerrain();
        lab.physics.blast(at(16, 5, 16), 1);
        lab.settle();
        assertTrue(lab.debris().size() > 40, lab.physics.stats().toString());
        long[] after = lab.withDebris(lab.inTerrain());
        assertEquals(
                before[WOOD] - Lab.halfBall(64, 64),
                after[WOOD] + lab.physics.stats().dustVoxels());
        assertEquals(before[WATER], after[WATER]);
        assertTrue(lab.body(crate).velocity().x > 1);
        lab.run(0.5);
        assertTrue(lab.debris().stream().filter(piece -> lab.position(piece).y > 5).count() > 20);
    }

    @Test
    void aPieceIsHitByARayPushedAndBrokenAgain() {
        lab.fill(8, 2, 16, 8.5, 3, 16.5, ROCK);
        lab.fill(8, 3, 16, 14, 3.5, 16.5, WOOD);
        lab.settle();
        lab.fill(8, 2, 16, 8.5, 3, 16.5, AIR);
        lab.settle();
        lab.rest();
        Entity log = lab.onlyPiece();
        RayHit hit = lab.physics.raycast(at(11, 5, 16.25), at(0, -1, 0), 5).orElseThrow();
        assertEquals(log, hit.entity().orElseThrow());
        assertEquals(2.5, hit.point().y(), 0.02);
        lab.body(log).applyImpulse(at(3000, 0, 0));
        lab.rest();
        double middle = lab.position(log).x;
        assertTrue(middle > 11.3);

        lab.physics.carve(at(middle - 1, 2.5, 16.25), 0.6);
        lab.physics.carve(at(middle + 1.5, 2.5, 16.25), 0.6);
        lab.settle();
        assertFalse(lab.world.alive(log));
        double[] places =
                lab.debris().stream()
                        .mapToDouble(piece -> lab.position(piece).x - middle)
                        .sorted()
                        .toArray();
        assertArrayEquals(new double[] {-2.25, 0.25, 2.5}, places, 0.06);

        long wood = lab.withDebris(new long[5])[WOOD];
        lab.physics.blast(
                Blast.at(at(middle - 2.25, 2.4, 16.25), 0).withRimMetres(0.6).withShardMetres(0.2));
        lab.settle();
        assertTrue(lab.debris().size() > 20);
        assertTrue(wood - lab.withDebris(new long[5])[WOOD] <= lab.physics.stats().dustVoxels());
    }

    @Test
    void anEditDuringTheSearchIsKept() {
        lab.fill(8, 2, 8, 9, 6, 9, WOOD);
        lab.fill(8, 3, 8, 9, 4, 9, AIR);
        lab.scene.voxelAt(0, 0, 0);
        lab.settle();
        lab.fill(12, 2, 8, 12.5, 6, 8.5, WOOD);
        lab.settle();
        lab.fill(12, 3, 8, 13, 4, 9, AIR);
        lab.physics.update();
        lab.fill(12, 5, 8, 12.75, 5.5, 8.5, ROCK);
        long[] before = lab.withDebris(lab.inTerrain());
        int pieces = lab.debris().size();
        lab.settle();
        assertEquals(pieces + 1, lab.debris().size());
        assertArrayEquals(before, lab.withDebris(lab.inTerrain()));
        assertEquals(AIR, lab.scene.voxelAt((int) (12.6 * 64), 5 * 64, 8 * 64));
    }

    /** Returns the cells of a cube that are joined to its lowest layer. */
    private static boolean[] flood(boolean[] solid, int edge) {
        boolean[] reached = new boolean[solid.length];
        var open = new ArrayDeque<Integer>();
        for (int i = 0; i < edge * edge; i++) {
            open.add(i);
        }
        while (!open.isEmpty()) {
            int i = open.remove();
            if (solid[i] && !reached[i]) {
                reached[i] = true;
                for (int stride = 1; stride < solid.length; stride *= edge) {
                    if (i / stride % edge > 0) {
                        open.add(i - stride);
                    }
                    if (i / stride % edge < edge - 1) {
                        open.add(i + stride);
                    }
                }
            }
        }
        return reached;
    }
}
