package org.ragnavoxel.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.objects.Transform;

class CameraTest {
    private final Camera camera = new Camera();

    @Test
    void rollTurnsThePictureAboutTheLineOfSightAndOutlastsATurn() {
        var camera = new Camera().setRoll(Math.PI / 2);
        assertEquals(0, camera.right().distance(0, 1, 0), 1e-12);
        assertEquals(0, camera.up().distance(-1, 0, 0), 1e-12);
        camera.setRoll(0.4).lookAt(3, 2, -5);
        assertEquals(0.4, camera.roll());
        var place = camera.project(camera.directionThrough(30, 70, 200, 100), 200, 100);
        assertEquals(0, place.orElseThrow().distance(30, 70), 1e-9);
        assertThrows(IllegalArgumentException.class, () -> camera.setRoll(Double.NaN));
    }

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

    @Test
    void aPointIsProjectedToThePlaceThatARayThroughItStartsFrom() {
        camera.setPosition(1e6, 5, 0).setFieldOfView(Math.PI / 2);
        var point = new Vector3d(1e6 + 2, 6, -4);
        assertTrue(
                camera.project(point, 200, 100)
                        .orElseThrow()
                        .equals(new Vector2d(125, 37.5), 1e-9));
        assertEquals(Optional.empty(), camera.project(new Vector3d(1e6, 5, 1), 200, 100));

        camera.setRotation(0.3, -0.2);
        Vector2d at = camera.project(point, 200, 100).orElseThrow();
        Vector3d towards = new Vector3d(point).sub(camera.position()).normalize();
        assertTrue(camera.directionThrough(at.x, at.y, 200, 100).equals(towards, 1e-9));
        assertTrue(camera.directionThrough(0, 0, 0, 0).equals(camera.forward(), 1e-9));
    }

    @Test
    void aTransformFacesAsACameraDoes() {
        var direction = new Vector3d(2, -3, 6);
        Quaterniond turn = Transform.at(0, 0, 0).withForward(direction).rotation();
        camera.lookAt(direction);
        assertTrue(turn.transform(new Vector3d(0, 0, -1)).equals(camera.forward(), 1e-6));
        assertTrue(turn.transform(new Vector3d(0, 1, 0)).equals(camera.up(), 1e-6));
    }
}
