package org.ragnavoxel.work.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Camera;

class ViewpointsTest {
    /** Returns a point that has come to zero along X at 40 m/s. */
    private static Viewpoints arriving(double aheadSeconds, double aheadMetres) {
        var point = new Viewpoint(aheadSeconds, aheadMetres);
        for (int step = -5; step <= 0; step++) {
            point.moveTo(new Vector3d(8 * step, 0, 0), 0.2);
        }
        var points = new Viewpoints(4);
        points.add(point);
        return points;
    }

    @Test
    void thePathAheadEndsAtItsSecondsOrItsMetresWhicheverComesFirst() {
        assertEquals(100, arriving(0, 1000).order(100, 0, 0, 0), 1e-9);
        assertEquals(10 + 60, arriving(1, 1000).order(100, 0, 0, 0), 1e-9);
        assertEquals(5 + 80, arriving(1, 20).order(100, 0, 0, 0), 1e-9);
        assertEquals(100, arriving(1, 1000).order(-100, 0, 0, 0), 1e-9);
    }

    @Test
    void aTeleportSaysNothingOfThePathAhead() {
        Viewpoints points = arriving(1, 1000);
        points.get(0).moveTo(new Vector3d(5000, 0, 0), 0.02);
        assertEquals(100, points.order(5100, 0, 0, 0), 1e-9);
    }

    @Test
    void whatIsOutOfViewIsPutOffButNotPastWhatIsMuchFurther() {
        Viewpoints points = arriving(0, 0);
        points.get(0)
                .look(
                        new Camera().forward(),
                        new Camera().up(),
                        new Camera().fieldOfView(),
                        16.0 / 9);
        double behind = points.order(0, 0, 50, 1);
        assertTrue(points.order(0, 0, -150, 1) < behind);
        assertTrue(points.order(0, 0, -250, 1) > behind);
    }

    @Test
    void aCubeShowsWhileAnyOfItIsInsideTheFrustum() {
        Viewpoint eye = arriving(0, 0).get(0);
        assertTrue(eye.mayShow(0, 0, 50, 1));
        eye.look(new Camera().forward(), new Camera().up(), Math.PI / 2, 2);
        for (int sign = -1; sign <= 1; sign += 2) {
            assertTrue(eye.mayShow(sign * 20.4 - 0.5, 0, -10, 1));
            assertFalse(eye.mayShow(sign * 20.6 - 0.5, 0, -10, 1));
            assertTrue(eye.mayShow(0, sign * 10.4 - 0.5, -10, 1));
            assertFalse(eye.mayShow(0, sign * 10.6 - 0.5, -10, 1));
        }
    }
}
