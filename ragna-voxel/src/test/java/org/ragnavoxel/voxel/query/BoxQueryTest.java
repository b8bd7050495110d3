package org.ragnavoxel.voxel.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;

class BoxQueryTest {
    private static final double SKIN = 64e-6;
    private static final double NEVER = Double.POSITIVE_INFINITY;

    @Property(tries = 20, seed = "1")
    void agreeWithTestingEveryVoxel(@ForAll long seed) {
        var random = new Random(seed);
        var world = new ModelWorld(random);
        for (int i = 0; i < 200; i++) {
            Vector3d min = world.randomPlace(random, 70);
            var max = new Vector3d(min).add(edge(random), edge(random), edge(random));
            Vector3d direction = ModelWorld.randomDirection(random).normalize();
            double reach = random.nextDouble(50);
            VoxelFilter filter = ModelWorld.randomFilter(random);

            double expected = firstEntry(world, min, max, direction, reach, filter);
            Optional<VoxelHit> found = world.sweep(min, max, direction, reach / 64, filter);
            assertEquals(expected < 0, world.overlaps(min, max, filter));
            assertEquals(expected < reach, found.isPresent());
            if (found.isEmpty()) {
                continue;
            }
            VoxelHit hit = found.get();
            int[] voxel = {hit.x(), hit.y(), hit.z()};
            assertTrue(world.counts(voxel, filter));
            assertEquals(world.modelId(voxel), hit.id());
            assertEquals(world.modelLevel(voxel), hit.level());
            assertEquals(expected < 0, hit.face() == Face.NONE);
            double entry = entry(voxel, min, max, direction);
            assertEquals(Math.max(expected, 0), Math.max(entry, 0), 1e-9);
            if (expected >= 0) {
                assertRestsOnTheFace(hit, min, max, direction);
                var movedMin = new Vector3d(min).fma(hit.distance(), direction);
                var movedMax = new Vector3d(max).fma(hit.distance(), direction);
                assertFalse(world.overlaps(movedMin, movedMax, filter));
            }
        }
    }

    private static void assertRestsOnTheFace(
            VoxelHit hit, Vector3d min, Vector3d max, Vector3d direction) {
        var normal = new Vector3d(hit.face().normalX(), hit.face().normalY(), hit.face().normalZ());
        int axis = normal.maxComponent();
        assertNotEquals(normal.get(axis) > 0, direction.get(axis) > 0);
        boolean down = direction.get(axis) < 0;
        int plane = new int[] {hit.x(), hit.y(), hit.z()}[axis] + (down ? 1 : 0);
        double front = (down ? min : max).get(axis) + hit.distance() * direction.get(axis);
        assertEquals(plane / 64.0, front, 1e-6);
    }

    private static double edge(Random random) {
        return (random.nextBoolean() ? random.nextInt(1, 20) : random.nextDouble(0.1, 20)) / 64;
    }

    private static double firstEntry(
            ModelWorld world,
            Vector3d min,
            Vector3d max,
            Vector3d direction,
            double reach,
            VoxelFilter filter) {
        int[] from = new int[3];
        int[] to = new int[3];
        for (int axis = 0; axis < 3; axis++) {
            double travel = reach * direction.get(axis);
            from[axis] = (int) Math.floor(min.get(axis) * 64 + Math.min(travel, 0)) - 1;
            to[axis] = (int) Math.floor(max.get(axis) * 64 + Math.max(travel, 0)) + 1;
        }
        double first = NEVER;
        int[] at = new int[3];
        for (at[1] = from[1]; at[1] <= to[1]; at[1]++) {
            for (at[2] = from[2]; at[2] <= to[2]; at[2]++) {
                for (at[0] = from[0]; at[0] <= to[0]; at[0]++) {
                    if (world.counts(at, filter)) {
                        first = Math.min(first, entry(at, min, max, direction));
                    }
                }
            }
        }
        return first;
    }

    /** Returns after how many voxels' lengths the box enters a voxel; below 0 if it is in it. */
    private static double entry(int[] voxel, Vector3d min, Vector3d max, Vector3d direction) {
        double entry = -1;
        double exit = NEVER;
        for (int axis = 0; axis < 3; axis++) {
            double a = (voxel[axis] - (max.get(axis) * 64 - SKIN)) / direction.get(axis);
            double b = (voxel[axis] + 1 - (min.get(axis) * 64 + SKIN)) / direction.get(axis);
            entry = Math.max(entry, Math.min(a, b));
            exit = Math.min(exit, Math.max(a, b));
        }
        return entry < exit && exit > 0 ? entry : NEVER;
    }
}
