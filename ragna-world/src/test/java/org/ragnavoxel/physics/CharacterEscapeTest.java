package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.streaming.ChunkStreamer;

/** A character that the terrain closes around gets out by the shortest way. */
class CharacterEscapeTest {
    @AutoClose private final Lab lab = Lab.unbreakable();

    @Test
    void inACaveItStepsUpOrAsideAndNeverThroughTheRoof() {
        lab.fill(0, 4, 0, 32, 12, 16, ROCK);
        List<Walker> walkers = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            walkers.add(Walker.person(lab, 4 + 4 * i, 2, 8));
        }
        lab.run(0.1);
        lab.fill(3, 2, 7, 5, 2.125, 9, ROCK);
        lab.fill(7, 2, 7, 8.25, 2.75, 9, ROCK);
        lab.fill(12.125, 2, 7, 13, 4, 9, ROCK);
        // A sheet through its waist, and a roof that comes down on its head.
        lab.fill(15, 3, 7.5, 17, 3.015625, 9, ROCK);
        lab.fill(19, 3.5, 7, 21, 4, 8.5, ROCK);
        lab.run(0.2);
        List<Vector3d> places =
                List.of(
                        at(4, 2.125, 8),
                        at(8.55, 2, 8),
                        at(11.825, 2, 8),
                        at(16, 2, 7.2),
                        at(20, 2, 8.8));
        for (int i = 0; i < 5; i++) {
            assertEquals(0, walkers.get(i).feet().distance(places.get(i)), 0.05, "Walker " + i);
            assertTrue(walkers.get(i).legs().isOnGround());
        }
    }

    @Test
    void deepInRockItComesOutInTheNearestRoom() {
        lab.fill(0, 2, 0, 32, 30, 32, ROCK);
        lab.fill(20, 10, 15, 22, 12.5, 17, AIR);
        // Nearer, but too small.
        lab.fill(13, 10, 15, 14, 11, 16, AIR);
        Walker walker = Walker.person(lab, 16, 10, 16);
        lab.runUntil(1, walker.legs()::isOnGround);
        assertEquals(0, walker.feet().distance(20.3, 10, 16), 0.2);
    }

    @Test
    void farUnderAnEndlessWorldItComesUp() {
        try (var endless = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            Walker walker = Walker.person(endless, 5000, -700, 40);
            endless.runUntil(2, walker.legs()::isOnGround);
            assertEquals(0, walker.feet().distance(5000, 2, 40), 1e-3);
        }
    }
}
