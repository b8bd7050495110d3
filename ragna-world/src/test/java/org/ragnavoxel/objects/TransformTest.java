package org.ragnavoxel.objects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class TransformTest {
    @Test
    void itsYawAndItsPointsAgreeWithAChildsPlace() {
        Transform at = Transform.at(5, 6, 7).withYaw(-2).withScale(3);
        assertEquals(-2, at.yaw(), 1e-6);
        Vector3d child = LocalTransform.at(1, 2, -4).in(at).position();
        assertEquals(0, at.transformPoint(1, 2, -4).distance(child), 1e-5);
    }

    @Test
    void forwardIsTheUnitDirectionThatItWasTurnedTo() {
        Transform place = Transform.at(5, 6, 7).withScale(3);
        assertEquals(0, place.forward().distance(0, 0, -1), 1e-6);
        assertEquals(0, place.withYaw(Math.PI / 2).forward().distance(-1, 0, 0), 1e-6);
        assertEquals(
                0, place.withForward(new Vector3d(0, 3, 4)).forward().distance(0, 0.6, 0.8), 1e-6);
    }
}
