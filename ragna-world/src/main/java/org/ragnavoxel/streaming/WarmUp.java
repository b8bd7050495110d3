package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.sections.internal.SectionBuilder;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Phases;

/**
 * Has the JVM compile a terrain source, the mesher and the code for edits while the window opens.
 * Until then that code is many times slower, and slower still when every core runs it at once. Any
 * thread may start it.
 */
public final class WarmUp {
    private static final int COARSEST_LEVEL = 12;
    private static final int ROUNDS = 8;

    /** With fewer, the thread that opens the window and the JIT need all the cores. */
    private static final int LEAST_WORKERS = 3;

    private static final AtomicBoolean REHEARSED = new AtomicBoolean();

    private final Phases phases = new Phases();
    private final SectionBuilder builder = new SectionBuilder(phases);
    private final Cells cells;
    private final Vector3dc place;
    private final List<Runnable> exercises = new ArrayList<>();
    private final AtomicInteger next = new AtomicInteger();

    private WarmUp(TerrainSource source, Vector3dc place) {
        var terrain = new CheckedTerrain(Objects.requireNonNull(source, "source"));
        cells = new Cells(terrain, ChunkIndex.EMPTY, 0, phases);
        this.place = new Camera().setPosition(place).position();
        exercises.add(WarmUp::rehearseOnce);
        for (int round = 0; round < ROUNDS; round++) {
            for (int level = COARSEST_LEVEL; level > terrain.finestLevel(); level--) {
                SectionKey key = sectionAt(level, round);
                exercises.add(() -> builder.children(cells, key));
            }
        }
    }

    /**
     * Loads the engine's native libraries and the streamer's classes on a shared worker. Call it
     * first in {@code main}, before there is a source. With under three workers it does nothing.
     */
    public static void start() {
        JobSystem jobs = JobSystem.global();
        if (jobs.workers() >= LEAST_WORKERS) {
            // Whatever fails here fails again where the game can be told.
            var _ = jobs.submit(WarmUp::rehearseOnce);
        }
    }

    private static void rehearseOnce() {
        if (!REHEARSED.getAndSet(true)) {
            Rehearsal.run();
        }
    }

    /**
     * Generates, meshes and digs a little terrain on a third of the shared workers, and throws it
     * away. With under three workers it does nothing. Any thread may call it, best as the game
     * starts.
     *
     * @param nearGround a place in world metres like those that the player will see
     * @return its end, or what the source threw. Cancel it once the real work begins.
     */
    public static CompletableFuture<@Nullable Void> start(
            TerrainSource source, Vector3dc nearGround) {
        return start(source, nearGround, JobSystem.global());
    }

    static CompletableFuture<@Nullable Void> start(
            TerrainSource source, Vector3dc nearGround, JobSystem jobs) {
        var warmUp = new WarmUp(source, nearGround);
        var end = new CompletableFuture<@Nullable Void>();
        var threads =
                new CompletableFuture<?>
                        [jobs.workers() < LEAST_WORKERS ? 0 : Math.ceilDiv(jobs.workers(), 3)];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = jobs.submit(() -> warmUp.exerciseUntil(end));
        }
        var _ =
                CompletableFuture.allOf(threads)
                        .whenComplete(
                                (_, failure) -> {
                                    if (failure == null) {
                                        end.complete(null);
                                    } else {
                                        end.completeExceptionally(failure);
                                    }
                                });
        return end;
    }

    private void exerciseUntil(CompletableFuture<?> end) {
        for (int i = next.getAndIncrement();
                i < exercises.size() && !end.isDone();
                i = next.getAndIncrement()) {
            exercises.get(i).run();
        }
    }

    /** Returns a section just under the place, or some steps to its side. */
    private SectionKey sectionAt(int level, int steps) {
        return new SectionKey(
                level,
                ((int) Math.floor(place.x()) >> level) + steps,
                (int) Math.floor(place.y() - 2) >> level,
                (int) Math.floor(place.z()) >> level);
    }
}
