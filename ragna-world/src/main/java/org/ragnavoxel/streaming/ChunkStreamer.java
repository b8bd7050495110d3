package org.ragnavoxel.streaming;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.sections.internal.DetailRule;
import org.ragnavoxel.sections.internal.SectionView;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.work.internal.Workers;

/**
 * Keeps an endless world generated and drawn around a camera. Workers generate and mesh; {@link
 * #update} takes their results in without waiting.
 *
 * <p>Each resident chunk is an entity with a {@link org.ragnavoxel.voxel.ChunkCoord}, a {@link
 * ChunkVoxelsRef} and a {@link ChunkRender}. Chunks that the source classifies as uniform have
 * none.
 *
 * <p>Only the thread that runs the application may call it. {@code Application.stream} makes one
 * that is updated and closed for you; whoever calls a constructor does both.
 */
public final class ChunkStreamer implements AutoCloseable {
    /** Workers are given work for two frames, but no less and no more than this. */
    private static final double MIN_AHEAD_MS = 30;

    private static final double MAX_AHEAD_MS = 1000;

    /** The share of the budget for taking results in; the rest is for handing work out. */
    private static final double TAKE_IN_SHARE = 0.65;

    /** What the first update ties the streamer to. */
    private record Attached(
            World world,
            RenderBackend renderer,
            ChunkEntities entities,
            ColumnMap<ChunkRings.Column> columns,
            SectionView sections) {}

    private final CheckedTerrain terrain;
    private final StreamingConfig config;
    private final Rings rings;
    private final Viewpoint viewpoint = new Viewpoint();
    private final WorkQueue queue;
    private final StreamingStats stats = new Stats();
    private @Nullable Attached attached;
    private double cellsAway;
    private long lastUpdateNanos;
    private double updateMs;
    private boolean closed;

    /** Makes a streamer that works on the shared job system. */
    public ChunkStreamer(TerrainSource source, StreamingConfig config) {
        this(source, config, JobSystem.global());
    }

    /** Makes a streamer that works on a job system, which must stay open as long as it does. */
    public ChunkStreamer(TerrainSource source, StreamingConfig config, JobSystem jobs) {
        this(source, config, Workers.of(Objects.requireNonNull(jobs, "jobs")));
    }

    ChunkStreamer(TerrainSource source, StreamingConfig config, Workers workers) {
        terrain = new CheckedTerrain(Objects.requireNonNull(source, "source"));
        this.config = Objects.requireNonNull(config, "config");
        rings = new Rings(config, terrain.finestLevel());
        queue = new WorkQueue(workers, viewpoint);
    }

    /**
     * Follows the camera, takes in finished work within the budget, and starts more. Call it once a
     * frame, outside any query, always with the same world and renderer.
     *
     * @throws org.ragnavoxel.terrain.TerrainException if the source threw on a worker. That place
     *     is left as it was, and later updates go on with the rest.
     */
    public void update(World world, Renderer renderer, Camera camera) {
        long start = System.nanoTime();
        Attached to = attach(world, renderer);
        double frameMs = lastUpdateNanos == 0 ? 0 : (start - lastUpdateNanos) / 1e6;
        lastUpdateNanos = start;
        viewpoint.set(camera, (double) renderer.width() / Math.max(1, renderer.height()));
        followPicture(to.sections, renderer, camera);
        to.entities.setOrigin(renderer.origin());
        to.sections.follow();
        to.columns.follow();
        queue.takeIn(start + (long) (TAKE_IN_SHARE * config.budgetMs() * 1e6));
        queue.start(Math.clamp(2 * frameMs, MIN_AHEAD_MS, MAX_AHEAD_MS));
        updateMs = (System.nanoTime() - start) / 1e6;
    }

    /** Returns whether all that the last update wanted is in memory, meshed and uploaded. */
    public boolean settled() {
        return settled(Double.POSITIVE_INFINITY);
    }

    /** Returns whether that holds for everything within a distance of the camera. */
    public boolean settled(double radiusMetres) {
        requireOpen();
        if (!(radiusMetres >= 0)) {
            throw new IllegalArgumentException("The radius must be 0 or more, not " + radiusMetres);
        }
        return attached != null && queue.isIdleWithin(radiusMetres);
    }

    /**
     * Waits until the next update has a result to take in; returns at once if no job is running.
     *
     * @throws IllegalStateException if the thread is interrupted, whose flag stays set
     */
    public void awaitWork() {
        requireOpen();
        try {
            queue.awaitResult();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for terrain", e);
        }
    }

    /** Brings each chunk's {@link ChunkRender} up to date with the renderer's origin at once. */
    public void applyOrigin(World world, Renderer renderer) {
        attach(world, renderer).entities.setOrigin(renderer.origin());
    }

    /** Returns the settings. */
    public StreamingConfig config() {
        return config;
    }

    /** Returns live figures. */
    public StreamingStats stats() {
        return stats;
    }

    /**
     * Waits for the jobs that are running, drops the others, and removes the chunks' entities and
     * meshes. The source is not called afterwards. Closing twice is harmless.
     */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        queue.close();
        if (attached != null) {
            attached.sections.clear();
            attached.columns.clear();
        }
    }

    private Attached attach(World world, Renderer renderer) {
        requireOpen();
        if (attached == null) {
            if (!(renderer instanceof RenderBackend backend)) {
                throw new IllegalArgumentException(
                        "The renderer must be the one that Application.renderer() returns");
            }
            backend.sections().setPalette(terrain.palette());
            backend.sections().setViewDistance((float) config.viewDistance());
            var entities = new ChunkEntities(world, renderer.origin());
            attached =
                    new Attached(
                            world, backend, entities, newColumns(entities), newSections(backend));
        } else if (!attached.world.equals(world) || !attached.renderer.equals(renderer)) {
            throw new IllegalArgumentException(
                    "A streamer stays with the world and renderer that it was first given");
        }
        return attached;
    }

    private ColumnMap<ChunkRings.Column> newColumns(ChunkEntities entities) {
        return new ColumnMap<>(
                viewpoint,
                Units.CHUNK_METRES,
                config.blockRadius(),
                config.blockRadius() * (1 + config.hysteresis()),
                new ChunkRings(terrain, rings, queue, viewpoint, entities));
    }

    private SectionView newSections(RenderBackend backend) {
        return new SectionView(
                new TerrainSections(terrain),
                backend.sections(),
                queue,
                viewpoint,
                detailRule(),
                config.viewDistance());
    }

    /** Takes note of a new size or zoom. A minimised window keeps the detail that it had. */
    private void followPicture(SectionView sections, Renderer renderer, Camera camera) {
        double pixels = config.cellPixels().orElse(renderer.quality().cellPixels());
        double now = DetailRule.cellsAway(renderer.height(), camera.fieldOfView(), pixels);
        if (now > 0 && now != cellsAway) {
            cellsAway = now;
            sections.setRule(detailRule());
        }
    }

    private DetailRule detailRule() {
        return new DetailRule(cellsAway, rings::reachOf, config.hysteresis());
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The streamer is closed");
        }
    }

    private final class Stats implements StreamingStats {
        @Override
        public int residentChunks() {
            return attached == null ? 0 : attached.entities.count();
        }

        @Override
        public int sectionsDrawn() {
            return attached == null ? 0 : attached.sections.drawn();
        }

        @Override
        public int jobsPending() {
            return queue.pendingCount();
        }

        @Override
        public double workerMs() {
            return queue.workerMs();
        }

        @Override
        public double updateMs() {
            return updateMs;
        }
    }
}
