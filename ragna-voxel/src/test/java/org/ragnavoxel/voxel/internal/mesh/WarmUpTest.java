package org.ragnavoxel.voxel.internal.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class WarmUpTest {
    private static final int SCALAR_NANOS = 10;
    private static final SectionMesh LARGE = meshOf(WarmUp.MIN_QUADS);

    private long now = -1000;
    private int races;
    private WarmUp warmUp = new WarmUp(() -> now, 0);

    private static SectionMesh meshOf(int quads) {
        return new SectionMesh(new long[quads], new int[SectionMesh.GROUPS + 1], 0, 0);
    }

    private void mesh(SectionMesh mesh, long vectorNanos) {
        warmUp.mesh(
                () -> {
                    now += SCALAR_NANOS;
                    return mesh;
                },
                () -> {
                    races++;
                    now += vectorNanos;
                    return mesh;
                });
    }

    @Test
    void slowVectorsGetHalfOfTheTimeAndLaterLess() {
        int vectorNanos = 20 * SCALAR_NANOS;
        for (int share = 1; share <= 2; share++) {
            int sections = 0;
            for (; races < share * WarmUp.PATIENCE; sections++) {
                mesh(LARGE, vectorNanos);
            }
            assertEquals(20L * share, Math.round((double) sections / WarmUp.PATIENCE));
        }
        assertFalse(warmUp.isOver());
    }

    @Test
    void onlyWinsInARowEndIt() {
        for (int vectorNanos : new int[] {9, 9, 10, 9, 9}) {
            mesh(LARGE, vectorNanos);
        }
        assertEquals(5, races);
        assertFalse(warmUp.isOver());
        mesh(LARGE, 9);
        assertTrue(warmUp.isOver());
    }

    @Test
    void racesWaitUntilEnoughHasBeenMeshed() {
        warmUp = new WarmUp(() -> now, 2L * WarmUp.MIN_QUADS);
        for (int expected : new int[] {0, 0, 1}) {
            mesh(LARGE, 0);
            assertEquals(expected, races);
        }
    }

    @Test
    void aSmallMeshIsNoRace() {
        mesh(meshOf(WarmUp.MIN_QUADS - 1), 0);
        assertEquals(0, races);
    }

    @Test
    void thereIsOneRaceAtATimeAndAFailureEndsIt() {
        assertThrows(
                OutOfMemoryError.class,
                () ->
                        warmUp.mesh(
                                () -> LARGE,
                                () -> {
                                    mesh(LARGE, 0);
                                    throw new OutOfMemoryError();
                                }));
        assertEquals(0, races);
        mesh(LARGE, 0);
        assertEquals(1, races);
    }
}
