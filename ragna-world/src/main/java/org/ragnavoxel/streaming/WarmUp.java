package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.cells.internal.PatchedChunk;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.sections.internal.SectionBuilder;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.work.internal.Phases;

/**
 * Has the JVM compile a terrain source, the mesher and the code for edits while the window opens.
 * Until then that code is many times slower, and slower still when every core runs it at once.
 */
public final class WarmUp {
    private static final int COARSEST_LEVEL = 12;
    private static final int ROUNDS = 4;

    private final Phases phases = new Phases();
    private final SectionBuilder builder = new SectionBuilder(phases);
    private final CheckedTerrain terrain;
    private final Cells cells;
    private final Vector3dc place;
    private final List<Runnable> exercises = new ArrayList<>();
    private final AtomicInteger next = new AtomicInteger();

    private WarmUp(TerrainSource source, Vector3dc place) {
        terrain = new CheckedTerrain(Objects.requireNonNull(source, "source"));
        cells = new Cells(terrain, ChunkIndex.EMPTY, phases);
        this.place = new Camera().setPosition(place).position();
        for (int round = 0; round < ROUNDS; round++) {
            int step = round;
            for (int level = COARSEST_LEVEL; level > terrain.finestLevel(); level--) {
                SectionKey key = sectionAt(level, step);
                exercises.add(() -> builder.children(cells, key));
            }
            exercises.add(() -> dig(step));
        }
    }

    /**
     * Generates, meshes and digs a little terrain on a quarter of the shared workers, and throws it
     * away. With under four workers it does nothing. Any thread may call it, best as the game
     * starts.
     *
     * @param nearGround a place in world metres like those that the player will see
     * @return its end, or what the source threw. Nobody needs to wait for it; cancelling stops it.
     */
    public static CompletableFuture<@Nullable Void> start(
            TerrainSource source, Vector3dc nearGround) {
        return start(source, nearGround, JobSystem.global());
    }

    static CompletableFuture<@Nullable Void> start(
            TerrainSource source, Vector3dc nearGround, JobSystem jobs) {
        var warmUp = new WarmUp(source, nearGround);
        var end = new CompletableFuture<@Nullable Void>();
        var threads = new CompletableFuture<?>[jobs.workers() / 4];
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

    private void dig(int steps) {
        int finest = terrain.finestLevel();
        var centre = new Vector3d(place).add(steps, -2, 0);
        PrimitiveSet hole = PrimitiveSet.of(Primitive.sphere(centre, 1, Palette.AIR));
        ChunkCoord coord = hole.chunks().iterator().next();
        var out = new VolumeBuilder(terrain.palette(), Region.ofChunk(coord, finest));
        out.paste(cells.read(SectionBuilder.regionOf(sectionAt(finest, steps))));
        Chunk before = Chunk.of(out.fillBelow(centre.y, terrain.palette().size() - 1).build());
        hole.rasterise(out);
        ChangedChunks.Edited edited = EditQueue.compare(before, out.build());
        if (edited != null) {
            var handle = PatchedChunk.after(null, edited.chunk(), edited.change());
            var dug =
                    new Cells(
                            terrain, ChunkIndex.EMPTY.changed(List.of(handle), List.of()), phases);
            for (int level = finest + 1; level <= Units.BRICK_LEVEL; level++) {
                builder.children(dug, sectionAt(level, 0));
            }
        }
    }
}
