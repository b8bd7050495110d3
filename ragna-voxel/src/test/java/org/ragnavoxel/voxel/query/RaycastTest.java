package org.ragnavoxel.voxel.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;

class RaycastTest {
    @Property(tries = 25, seed = "1")
    void agreesWithStepsOfOneVoxel(@ForAll long seed) {
        var random = new Random(seed);
        var world = new ModelWorld(random);
        int hits = 0;
        for (int ray = 0; ray < 1500; ray++) {
            Vector3d origin = world.randomPlace(random, 90);
            Vector3d direction = ModelWorld.randomDirection(random);
            double maxMetres = random.nextInt(8 * 64) / 64.0;
            if (ray % 8 == 0) {
                origin.fma(-random.nextInt(24), direction);
                maxMetres = 70;
            }
            VoxelFilter filter = ModelWorld.randomFilter(random);
            Optional<VoxelHit> hit = world.raycast(origin, direction, maxMetres, filter);
            Optional<VoxelHit> expected = step(world, origin, direction, maxMetres, filter);
            assertEquals(expected.toString(), hit.toString(), "ray " + ray);
            if (hit.isPresent()) {
                assertEquals(0, hit.get().point().distance(expected.get().point()), 1e-7);
            }
            hits += hit.isPresent() ? 1 : 0;
        }
        assertTrue(hits > 0);
    }

    @Property(tries = 5, seed = "1")
    void readsEachVoxelAtItsChunksLevel(@ForAll long seed) {
        var random = new Random(seed);
        var world = new ModelWorld(random);
        for (int i = 0; i < 5000; i++) {
            int[] at = world.corner.clone();
            for (int axis = 0; axis < 3; axis++) {
                at[axis] += random.nextInt(-100, 100);
            }
            assertEquals(world.modelId(at), world.voxelAt(at[0], at[1], at[2]));
        }
    }

    private static Optional<VoxelHit> step(
            ModelWorld world,
            Vector3d origin,
            Vector3d direction,
            double maxMetres,
            VoxelFilter filter) {
        double length =
                Math.sqrt(
                        direction.x * direction.x
                                + direction.y * direction.y
                                + direction.z * direction.z);
        int[] voxel = new int[3];
        int[] sign = new int[3];
        for (int axis = 0; axis < 3; axis++) {
            double at = origin.get(axis) * 64;
            sign[axis] = (int) Math.signum(direction.get(axis));
            voxel[axis] = (int) (sign[axis] < 0 ? Math.ceil(at) - 1 : Math.floor(at));
        }
        Face face = Face.NONE;
        for (int axis = 2; axis >= 0; axis--) {
            int[] behind = voxel.clone();
            behind[axis] -= sign[axis];
            double at = origin.get(axis) * 64;
            if (sign[axis] != 0 && at == Math.rint(at) && !world.counts(behind, filter)) {
                face = Face.metAlong(axis, sign[axis] < 0);
            }
        }
        for (double time = 0; time <= maxMetres * 64; ) {
            if (world.counts(voxel, filter)) {
                int id = world.modelId(voxel);
                int level = world.modelLevel(voxel);
                return Optional.of(
                        new VoxelHit(
                                voxel[0],
                                voxel[1],
                                voxel[2],
                                id,
                                face,
                                time / 64,
                                level,
                                new Vector3d(origin).fma(time / 64 / length, direction)));
            }
            int next = -1;
            time = Double.POSITIVE_INFINITY;
            for (int axis = 0; axis < 3; axis++) {
                int plane = voxel[axis] + (sign[axis] > 0 ? 1 : 0);
                double pace = 1 / (direction.get(axis) / length);
                double when = (plane - origin.get(axis) * 64) * pace;
                if (sign[axis] != 0 && when < time) {
                    time = when;
                    next = axis;
                }
            }
            voxel[next] += sign[next];
            face = Face.metAlong(next, sign[next] < 0);
        }
        return Optional.empty();
    }
}
