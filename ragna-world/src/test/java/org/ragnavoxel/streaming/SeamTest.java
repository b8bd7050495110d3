package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.streaming.RecordingRenderer.Entry;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/**
 * Shoots rays from the air at the borders of sections. Each must first meet the front of a quad.
 */
class SeamTest {
    @Test
    void noRayGetsIntoTheGroundWhateverOrderJobsFinishIn() {
        var random = new Random(1);
        try (var rig = new Rig(new Hills())) {
            rig.settle();
            rig.renderer.hasRoom = () -> random.nextInt(60) != 0;
            for (int frame = 0; frame < 60; frame++) {
                rig.standAt(8 + (frame < 30 ? 0.7 : -2.1) * frame, 8 - 0.3 * frame);
                rig.update();
                rig.workers.runSome(random);
                assertEquals(0, leaks(rig, rig.renderer.shown(), random, 150), "frame " + frame);
                assertNoOverlap(rig.renderer.shown());
            }
        }
    }

    @Test
    void raysDoGetInWithoutTheCaps() {
        try (var rig = new Rig(new Hills())) {
            rig.settle();
            List<Entry> bare = new ArrayList<>();
            rig.renderer.shown().forEach(each -> bare.add(new Entry(each.key(), each.mesh(), 0)));
            assertEquals(0, leaks(rig, rig.renderer.shown(), new Random(2), 3000));
            assertTrue(leaks(rig, bare, new Random(2), 3000) > 10);
        }
    }

    @Test
    void settledNeighboursDifferByOneLevelAtMost() {
        try (var rig = new Rig(new Hills())) {
            for (int step = 0; step < 4; step++) {
                rig.standAt(8 + 1.3 * step * step, 8 - 0.9 * step);
                rig.settle();
                Set<SectionKey> shown = keys(rig.renderer.shown());
                for (SectionKey key : shown) {
                    for (int face = 0; face < Quad.FACES; face++) {
                        assertFalse(isUnderAny(parent(key.neighbour(face)), shown), key.toString());
                    }
                }
            }
        }
    }

    private static void assertNoOverlap(List<Entry> entries) {
        Set<SectionKey> shown = keys(entries);
        assertEquals(entries.size(), shown.size());
        shown.forEach(key -> assertFalse(isUnderAny(key, shown), key.toString()));
    }

    private static Set<SectionKey> keys(List<Entry> entries) {
        Set<SectionKey> keys = new HashSet<>();
        entries.forEach(entry -> keys.add(entry.key()));
        return keys;
    }

    private static boolean isUnderAny(SectionKey key, Set<SectionKey> others) {
        return key.level() < Units.MAX_LEVEL
                && (others.contains(parent(key)) || isUnderAny(parent(key), others));
    }

    private static SectionKey parent(SectionKey key) {
        return new SectionKey(key.level() + 1, key.x() >> 1, key.y() >> 1, key.z() >> 1);
    }

    private static int leaks(Rig rig, List<Entry> shown, Random random, int rays) {
        int leaks = 0;
        for (int ray = 0; ray < rays; ray++) {
            int level = random.nextInt(6);
            double edge = 1 << level;
            double[] target = {
                rig.camera.position().x() + edge * random.nextDouble(-4, 4),
                0,
                rig.camera.position().z() + edge * random.nextDouble(-4, 4)
            };
            int across = 2 * random.nextInt(2);
            target[across] = Math.rint(target[across] / edge) * edge;
            target[1] =
                    Hills.heightAt(target[0], target[2])
                            + Units.cellMetres(level) * random.nextDouble(-1, 2);
            double[] direction = {random.nextDouble(-1, 1), -1, random.nextDouble(-1, 1)};
            double[] from = new double[3];
            for (int axis = 0; axis < 3; axis++) {
                from[axis] = target[axis] - 30 * direction[axis];
            }
            leaks += meetsFrontFirst(shown, from, direction) ? 0 : 1;
        }
        return leaks;
    }

    private static boolean meetsFrontFirst(List<Entry> shown, double[] from, double[] direction) {
        // The nearest back, then the nearest front, in metres along the ray.
        double[] nearest = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        for (Entry entry : shown) {
            SectionKey key = entry.key();
            double cell = Units.cellMetres(key.level());
            double[] local = {
                from[0] / cell - 64.0 * key.x(),
                from[1] / cell - 64.0 * key.y(),
                from[2] / cell - 64.0 * key.z()
            };
            if (!crossesSection(local, direction)) {
                continue;
            }
            for (int group = 0; group < SectionMesh.TRANSLUCENT; group++) {
                int face = group % Quad.FACES;
                if (group >= SectionMesh.CAPS && ((entry.capMask() >> face) & 1) == 0) {
                    continue;
                }
                int side = direction[face / 2] * Quad.normal(face, face / 2) < 0 ? 1 : 0;
                SectionMesh mesh = entry.mesh();
                for (int i = mesh.groupStart(group); i < mesh.groupStart(group + 1); i++) {
                    double metres = cell * hit(mesh.quads()[i], local, direction);
                    nearest[side] = Math.min(nearest[side], metres);
                }
            }
        }
        return nearest[1] < nearest[0] - 1e-9;
    }

    private static boolean crossesSection(double[] from, double[] direction) {
        double enter = 0;
        double leave = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double low = (-0.01 - from[axis]) / direction[axis];
            double high = (64.01 - from[axis]) / direction[axis];
            enter = Math.max(enter, Math.min(low, high));
            leave = Math.min(leave, Math.max(low, high));
        }
        return enter <= leave;
    }

    private static double hit(long quad, double[] from, double[] direction) {
        int face = Quad.face(quad);
        int axis = face / 2;
        int widthAxis = axis == 0 ? 2 : 0;
        int heightAxis = axis == 1 ? 2 : 1;
        int[] corner = {Quad.x(quad), Quad.y(quad), Quad.z(quad)};
        double t = (corner[axis] + 1 - (face & 1) - from[axis]) / direction[axis];
        double u = from[widthAxis] + t * direction[widthAxis] - corner[widthAxis];
        double v = from[heightAxis] + t * direction[heightAxis] - corner[heightAxis];
        boolean inside = u >= 0 && u <= Quad.width(quad) && v >= 0 && v <= Quad.height(quad);
        return inside && t > 0 ? t : Double.POSITIVE_INFINITY;
    }
}
