package org.ragnavoxel.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class CameraTest {
    private final Camera camera = new Camera();

    @Test
    void aPositiveYawTurnsLeft() {
        camera.setRotation(Math.PI / 2, 0);
        assertTrue(camera.forward().equals(new Vector3d(-1, 0, 0), 1e-6f));
        assertTrue(camera.right().equals(new Vector3d(0, 0, -1), 1e-6f));
        assertTrue(camera.up().equals(new Vector3d(0, 1, 0), 1e-6f));
    }

    @Test
    void looksAtAPointFarFromZero() {
        camera.setPosition(1e7, 5, -1e7).lookAt(1e7 + 2, 2, -1e7 + 6);
        assertTrue(camera.forward().equals(new Vector3d(2, -3, 6).div(7), 1e-6f));
    }

    @Test
    void badValuesAreRefusedAndChangeNothing() {
        assertThrows(IllegalArgumentException.class, () -> camera.setPosition(1, Double.NaN, 0));
        assertThrows(IllegalArgumentException.class, () -> camera.setPosition(4e7, 0, 0));
        assertThrows(IllegalArgumentException.class, () -> camera.lookAt(Double.NaN, 0, 0));
        assertThrows(IllegalArgumentException.class, () -> camera.setFieldOfView(70));
        assertEquals(0, camera.position().length());
        assertEquals(0, camera.yaw());
    }
}
