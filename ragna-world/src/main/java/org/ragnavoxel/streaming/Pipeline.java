package org.ragnavoxel.streaming;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.sections.internal.SectionView;
import org.ragnavoxel.sections.internal.TerrainView;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.internal.FrameClock;
import org.ragnavoxel.work.internal.Task.Need;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.work.internal.Workers;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.EditAuthority;
import org.ragnavoxel.world.VoxelReplica;
import org.ragnavoxel.world.internal.EditGuard;
import org.ragnavoxel.world.internal.MemoryAccount;
import org.ragnavoxel.world.internal.WorldCore;
import org.ragnavoxel.world.internal.hooks.ColliderCounts;

/** The parts of a streamer, and the order in which an update runs them. */
final class Pipeline {
    /** The share of the heap that a streamer keeps under, whatever its foci and edits ask for. */
    private static final double HEAP_SHARE = 2.0 / 3;

    /** The results that wait for an update may take this share of the budget for each need. */
    private static final int WAITING_SHARE = 16;

    /** Past this share of the budget, voxels are generated only when they are read. */
    private static final double PREFETCH_SHARE = 0.8;

    final EditGuard guard = new EditGuard("streamer");
    final Foci foci;
    final WorkQueue queue;
    final FrameClock clock;
    final ChunkEntities entities;
    final ChunkRings rings;
    final WorldCore core;
    final Saver saver;
    final MemoryBudget budget;
    @Nullable TerrainView view;

    private final StreamingConfig config;
    private final Rings radii;
    private final Evictor evictor;
    private final VoxelReader inPassing = new PassingReader();
    private @Nullable World world;
    private @Nullable Viewpoint eye;

    /** What it held when it became a replica, for its store to take at the end. */
    private List<Chunk> ownChunks = List.of();

    Pipeline(
            CheckedTerrain terrain,
            StreamingConfig config,
            ChunkStore store,
            Workers workers,
            LongSupplier nanos) {
        this.config = config;
        guard.confine();
        var memory =
                new MemoryAccount(
                        config.memoryBudgetBytes(),
                        (long) (HEAP_SHARE * Runtime.getRuntime().maxMemory()));
        foci = new Foci(config, guard, memory);
        queue = new WorkQueue(workers, config.maxJobs());
        queue.limitResults(memory.budget() / WAITING_SHARE);
        clock = new FrameClock(nanos, config.budgetMs(), config.workAheadMs());
        entities = new ChunkEntities(this::drawn, this::colliders);
        radii = new Rings(config, terrain.finestLevel());
        rings =
                new ChunkRings(
                        this::cells,
                        radii,
                        queue,
                        foci.viewpoints,
                        entities,
                        config.memoryBudgetBytes());
        core =
                new WorldCore(
                        new WorldCore.Ground(terrain, store, rings, null),
                        guard,
                        memory,
                        queue,
                        foci.viewpoints);
        core.addRecorder(changes -> changes.chunks().forEach(this::noteEdit));
        budget = new MemoryBudget(config.memoryBudgetBytes());
        saver =
                new Saver(
                        store,
                        new SaveQueue(store, core.phases, config.saveSeconds(), rings::isTight),
                        core,
                        this::stopEviction);
        evictor = new Evictor(core, store, saver, rings, entities, queue, foci.viewpoints, clock);
        memory.add(rings);
        memory.add(foci);
        memory.add(evictor);
    }

    private void noteEdit(ChunkChange change) {
        entities.setChanged(change.coord(), change.after().voxels());
        if (!core.isReplica()) {
            rings.edited(change.after());
        }
    }

    VoxelReplica replicate(EditAuthority authority) {
        if (saver.isDurable()) {
            throw new IllegalStateException(
                    "A streamer with a durable store cannot be a replica, since its save would take another world's chunks");
        }
        boolean first = !core.isReplica();
        VoxelReplica replica = core.replicate(authority, this::noteReplaced);
        if (first) {
            evictor.callOff();
            ownChunks = core.changed.held(_ -> true, Integer.MAX_VALUE);
            replica.chunks().forEach(replica::unload);
            core.publish();
        }
        return replica;
    }

    private void noteReplaced(ChunkCoord coord) {
        Chunk held = core.changed.held(coord);
        entities.setChanged(coord, held == null ? null : held.voxels());
        if (held == null) {
            rings.reload(coord);
        }
    }

    private List<Chunk> unstoredChunks() {
        return core.isReplica() ? ownChunks : core.changed.held(_ -> true, Integer.MAX_VALUE);
    }

    private void stopEviction() {
        evictor.callOff();
    }

    private Cells cells() {
        return core.changed.cells();
    }

    private SectionView.Drawn drawn(ChunkCoord coord) {
        guard.requireOwner();
        return view == null
                ? new SectionView.Drawn(0, 0, Units.MAX_LEVEL)
                : view.sections().drawn(coord);
    }

    private ColliderCounts.Count colliders(ChunkCoord coord) {
        guard.requireOwner();
        return Optional.ofNullable(world)
                .flatMap(ecs -> ecs.tryResource(ColliderCounts.class))
                .map(counts -> counts.in(coord))
                .orElse(ColliderCounts.Count.NONE);
    }

    /**
     * Takes the ECS world that the chunks' entities live in, and returns whether it saves its
     * others.
     */
    boolean use(World given) {
        if (world != null && !world.equals(given)) {
            throw new IllegalArgumentException(
                    "A streamer stays with the world that it was first given");
        }
        world = Objects.requireNonNull(given, "world");
        return saver.entities.attach(given, foci.viewpoints, radii.entityRadius());
    }

    /** Starts drawing, with the camera as one more focus. */
    void draw(Renderer renderer, Camera camera) {
        var settings =
                new SectionView.Settings(
                        config.viewDistanceMetres(),
                        radii::reachOf,
                        config.cellPixels(),
                        config.hysteresis(),
                        config.outOfViewDelay(),
                        config.uploadBytesPerUpdate());
        eye = foci.newViewpoint(camera.position());
        view = new TerrainView(core, renderer, camera, settings, eye, queue);
        foci.viewpoints.add(eye);
    }

    void update(World ecs) {
        clock.beginUpdate();
        core.beginUpdate();
        rings.setRoom(core.memory.room());
        if (view != null) {
            entities.setOrigin(ecs, view.renderer().origin());
            view.follow(clock.frameSeconds());
        }
        if (foci.follow(clock.frameSeconds())) {
            queue.reorder();
        }
        rings.follow(config.chunksPerUpdate(), clock.followDeadline());
        try {
            queue.takeIn(clock.takeInDeadline());
        } finally {
            core.startEdits();
            reviewMemory();
            if (rings.takeChanged()) {
                core.lookup.forget();
            }
            if (view != null) {
                view.drawChanges();
            }
            if (eye != null && core.memory.bytes() < PREFETCH_SHARE * core.memory.budget()) {
                rings.prefetch(eye);
            }
            evictor.review();
            queue.retry(clock.nowSeconds());
            queue.start(clock.workAheadMs());
            entities.flush(ecs, clock.lastDeadline());
            clock.endUpdate();
            core.announce();
        }
        try {
            saver.entities.update();
        } finally {
            saver.endUpdate();
        }
        rings.reportFailures();
        requireRoomToPlay();
    }

    boolean isSettled(double radiusMetres) {
        return foci.areFollowed()
                && core.isPublishedWithin(radiusMetres)
                && (view == null || view.hasStartedOnAll())
                && entities.isFlushed()
                && saver.entities.isSettled()
                && !rings.isBehind()
                && !rings.hasFailures()
                && queue.isIdleWithin(radiusMetres);
    }

    /** Tells the renderer, if there is one, whether the camera is in a liquid. */
    void reportImmersion(VoxelReader exact) {
        if (view != null && eye != null) {
            view.reportImmersion(Prefetcher.isFast(eye) ? inPassing : exact);
        }
    }

    /**
     * Reads the world without generating voxels, of which a fast camera meets new ones all the
     * time.
     */
    private final class PassingReader implements VoxelReader {
        @Override
        public Palette palette() {
            return cells().palette();
        }

        @Override
        public @Nullable VoxelVolume chunkAt(int x, int y, int z) {
            var coord = new ChunkCoord(x, y, z);
            VoxelVolume coarse =
                    core.changed.held(coord) == null ? rings.coarseIfLazy(coord) : null;
            return coarse != null ? coarse : core.lookup.anyDetail(x, y, z);
        }
    }

    boolean isSettledInView() {
        return view != null
                && view.hasFollowed()
                && core.isPublished()
                && view.hasStartedOnAll()
                && queue.isIdleInView();
    }

    /** Returns a box around the last ring of every focus. */
    ChunkBounds bounds() {
        int reach = (int) (radii.outerKeepRadius() / Units.CHUNK_METRES) + 2;
        Box at = foci.chunks();
        if (at.isEmpty()) {
            return new ChunkBounds(0, 0, 0, 0, 0, 0);
        }
        int height = (int) (HeightBand.LIMIT_METRES / Units.CHUNK_METRES) + 1;
        ChunkIndex changed = core.changed.index();
        return new ChunkBounds(
                at.minX() - reach,
                Math.min(Math.min(-height, at.minY() - reach), changed.lowestLayer()),
                at.minZ() - reach,
                at.maxX() + reach,
                Math.max(Math.max(height, at.maxY() + reach), changed.highestLayer() + 1),
                at.maxZ() + reach);
    }

    private void reviewMemory() {
        if (foci.takeMovedOn()) {
            budget.movedOn();
        }
        budget.noteOthers(core.memory.bytes() - rings.bytes());
        // A step that frees too little and starts no work is followed by the next at once.
        while (budget.review(
                core.memory.bytes(),
                queue.pendingCount(Need.THINNING) > 0 || evictor.isWriting() || rings.isBehind(),
                queue.pendingCount(Need.DATA) > 0 || rings.isBehind(),
                core.memory.room() < 0)) {
            radii.setScale(budget.scale());
            rings.resize();
            rings.follow(0, clock.followDeadline());
        }
        queue.pause(Need.DATA, core.memory.room() < 0);
        rings.setRoom(core.memory.room());
    }

    /** The rings are as small as they may be by now, so what is left cannot be had. */
    private void requireRoomToPlay() {
        if (!guard.isClosed()
                && core.memory.room() < 0
                && !rings.isBehind()
                && queue.pendingCount(Need.THINNING) == 0) {
            core.relieveMemory();
            if (core.memory.room() < 0) {
                throw new IllegalStateException(
                        "The terrain within %.0f m of the foci and the edits take more than the %d MiB that a streamer may have of this heap. Raise -Xmx, lower playRadiusMetres, or use fewer foci or a coarser finestLevel."
                                .formatted(radii.playRadius(), core.memory.limit() >> 20));
            }
        }
    }

    /** Reads a chunk anew, unless it has edits that the store lacks. */
    void invalidate(ChunkCoord coord) {
        core.publish();
        core.lookup.forgetClass(coord);
        evictor.releaseIfSaved(coord);
        if (core.reload(coord)) {
            rings.reload(coord);
        }
        core.lookup.forget();
        core.publish();
    }

    /**
     * Finishes the edits, stops the work and stores every changed chunk. That last can be tried
     * again.
     */
    void close() {
        boolean first = core.beginClose();
        if (!first && !guard.isClosed()) {
            return;
        }
        try (Closer _ = first ? this::free : () -> {};
                Closer _ = () -> saver.close(unstoredChunks());
                Closer _ = first ? queue::close : () -> {};
                Closer _ = first ? core::finishClose : () -> {}) {
            if (first) {
                saver.announceEnd();
            }
        }
    }

    /** A step of closing that is taken whatever went before. */
    private interface Closer extends AutoCloseable {
        @Override
        void close();
    }

    private void free() {
        if (view != null) {
            view.sections().clear();
        }
        rings.clear();
        evictor.closed();
        if (world != null && !world.isClosed()) {
            entities.clear(world);
        }
    }
}
