package org.ragnavoxel.objects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class TransformTest {
    @Test
    void forwardIsTheUnitDirectionThatItWasTurnedTo() {
        Transform place = Transform.at(5, 6, 7).withScale(3);
        assertEquals(0, place.forward().distance(0, 0, -1), 1e-6);
        assertEquals(0, place.withYaw(Math.PI / 2).forward().distance(-1, 0, 0), 1e-6);
        assertEquals(
                0, place.withForward(new Vector3d(0, 3, 4)).forward().distance(0, 0.6, 0.8), 1e-6);
    }
}
