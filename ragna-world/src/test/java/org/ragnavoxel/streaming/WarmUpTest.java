package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.VolumeBuilder;

class WarmUpTest {
    private static final Vector3d EYE = new Vector3d(8, 10, 8);

    @Test
    void itRunsTheSourceAtEveryLevelUnlessWorkersAreFew() {
        Set<Integer> levels = ConcurrentHashMap.newKeySet();
        var source =
                new Hills(2) {
                    @Override
                    public void generate(VolumeBuilder out) {
                        levels.add(out.region().level());
                    }
                };
        try (var few = new JobSystem(2);
                var many = new JobSystem(3)) {
            WarmUp.start(source, EYE, few).join();
            assertEquals(Set.of(), levels);
            WarmUp.start(source, EYE, many).join();
            assertEquals(Set.of(2, 3, 4, 5, 6, 7, 8, 9, 10, 11), levels);
        }
    }

    @Test
    void itHandsOnWhatTheSourceThrows() {
        var source =
                new Hills() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        throw new ArithmeticException();
                    }
                };
        try (var jobs = new JobSystem(4)) {
            var end = WarmUp.start(source, EYE, jobs);
            assertInstanceOf(
                    TerrainException.class,
                    assertThrows(CompletionException.class, end::join).getCause());
        }
    }
}
