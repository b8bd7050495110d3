package org.ragnavoxel.work.internal;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Camera;

class ColumnMapTest {
    @Test
    void keepsAllInReachAndReviewsWhatCrossesABorder() {
        Set<List<Integer>> kept = new HashSet<>();
        Map<List<Integer>, Double> reviewedAt = new HashMap<>();
        var viewpoint = new Viewpoint(0, 0);
        var viewpoints = new Viewpoints(1);
        viewpoints.add(viewpoint);
        var keeper =
                new ColumnMap.Keeper<List<Integer>>() {
                    @Override
                    public List<Integer> enter(int x, int z, Viewpoints near) {
                        assertTrue(kept.add(List.of(x, z)));
                        return List.of(x, z);
                    }

                    @Override
                    public void review(List<Integer> column, double distance) {
                        reviewedAt.put(column, distance);
                    }

                    @Override
                    public void leave(List<Integer> column) {
                        assertTrue(kept.remove(column));
                    }
                };
        var columns = new ColumnMap<>(viewpoints, 16, keeper);
        columns.setReach(100, 110, 60, 20);
        var random = new Random(1);
        var camera = new Camera();
        for (int step = 0; step < 400; step++) {
            double stride = step % 50 == 0 ? 300 : 9;
            camera.setPosition(
                    Math.clamp(camera.position().x() + stride * random.nextGaussian(), -200, 200),
                    0,
                    Math.clamp(camera.position().z() + stride * random.nextGaussian(), -200, 200));
            viewpoint.moveTo(camera.position(), 0);
            // With no time at all, a sweep is cut short, and may go on from somewhere else.
            columns.follow(System.nanoTime());
            if (step % 3 == 0) {
                continue;
            }
            while (columns.isBehind()) {
                columns.follow(System.nanoTime());
            }
            for (int z = -22; z < 22; z++) {
                for (int x = -22; x < 22; x++) {
                    // The map may lag by an eighth of a column.
                    double distance = viewpoint.distanceToColumn(16.0 * x, 16.0 * z, 16);
                    assertTrue(distance > 98 || kept.contains(List.of(x, z)));
                    assertFalse(distance > 112 && kept.contains(List.of(x, z)));
                    if (kept.contains(List.of(x, z))) {
                        double known = reviewedAt.get(List.of(x, z));
                        assertTrue(
                                Math.abs(known - distance) < 2
                                        || (distance > 18
                                                && known >= 20
                                                && (Math.abs(distance - 60) < 2
                                                        || (known < 60) == (distance < 60))));
                    }
                }
            }
        }
    }
}
