package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.sections.internal.SectionView;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.work.internal.FrameClock;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.work.internal.Task.Need;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.work.internal.Workers;

/** The parts of a streamer, and the order in which an update runs them. */
final class Pipeline {
    /** After this far, the rings may try again the size that memory denied them. */
    private static final double NEW_PLACE_METRES = 64;

    final Phases phases = new Phases();
    final Viewpoints foci;
    final WorkQueue queue;
    final FrameClock clock;
    final ChunkEntities entities = new ChunkEntities(this::drawn, this::colliders);
    final ChangedChunks changed;
    final ChunkRings rings;
    final Lookup lookup;
    final EditQueue edits;
    final Saver saver;
    final MemoryBudget budget;
    final Rings radii;
    @Nullable SectionView view;

    private final StreamingConfig config;
    private final Evictor evictor;
    private final List<Focus> addedFoci = new ArrayList<>();
    private final Vector3d budgetPlace = new Vector3d();

    Pipeline(
            CheckedTerrain terrain,
            StreamingConfig config,
            ChunkStore store,
            Workers workers,
            LongSupplier nanos) {
        this.config = config;
        foci = new Viewpoints(config.outOfViewDelay());
        queue = new WorkQueue(workers, config.maxJobs());
        clock = new FrameClock(nanos, config.budgetMs(), config.workAheadMs());
        changed = new ChangedChunks(terrain, store, entities, phases);
        radii = new Rings(config, terrain.finestLevel());
        rings = new ChunkRings(changed::cells, radii, queue, foci, entities);
        lookup = new Lookup(changed, rings, entities);
        edits = new EditQueue(changed, lookup, queue, foci);
        saver = new Saver(store, new SaveQueue(store, phases, config.saveSeconds()), edits);
        changed.onEdit = saver::changed;
        evictor = new Evictor(changed, saver, rings, queue, foci, clock, this::isFar);
        budget = new MemoryBudget(config.memoryBudgetBytes());
    }

    private boolean isFar(ChunkCoord coord) {
        return !radii.isInFirstRing(foci, coord, true) && !edits.isWaitedFor(coord);
    }

    private SectionView.Drawn drawn(ChunkCoord coord) {
        return view == null ? new SectionView.Drawn(0, 0, Units.MAX_LEVEL) : view.drawn(coord);
    }

    private LiveCells.Colliders colliders(ChunkCoord coord) {
        LiveCells.Listener physics = changed.listener;
        return physics == null ? LiveCells.Colliders.NONE : physics.collidersIn(coord);
    }

    Focus addFocus(Vector3dc position) {
        var focus = new Focus(position, newViewpoint(), this::removeFocus);
        addedFoci.add(focus);
        foci.add(focus.viewpoint);
        return focus;
    }

    private void removeFocus(Focus focus) {
        addedFoci.remove(focus);
        foci.remove(focus.viewpoint);
    }

    private Viewpoint newViewpoint() {
        return new Viewpoint(config.lookAheadSeconds(), config.lookAheadMetres());
    }

    /** Starts drawing, with the camera as one more focus. */
    void draw(Renderer renderer) {
        var settings =
                new SectionView.Settings(
                        config.viewDistanceMetres(),
                        radii::reachOf,
                        config.cellPixels(),
                        config.hysteresis(),
                        config.outOfViewDelay(),
                        config.uploadBytesPerUpdate());
        Viewpoint eye = newViewpoint();
        view = new SectionView(renderer, settings, changed.cells(), eye, queue, phases);
        view.change(changed.cells(), List.of(), changed.version());
        foci.add(eye);
    }

    void update(World world, @Nullable Camera camera) {
        clock.beginUpdate();
        if (view != null && camera != null) {
            entities.setOrigin(world, view.renderer().origin());
            view.follow(camera, clock.frameSeconds());
        }
        for (int i = 0; i < addedFoci.size(); i++) {
            Focus focus = addedFoci.get(i);
            if (focus.viewpoint.moveTo(focus.position(), clock.frameSeconds())) {
                queue.reorder();
            }
        }
        rings.follow(config.chunksPerUpdate(), clock.followDeadline());
        try {
            queue.takeIn(clock.takeInDeadline());
        } finally {
            reviewMemory();
            changed.publish(view);
            evictor.review();
            queue.start(clock.workAheadMs());
            entities.flush(world, clock.lastDeadline());
            clock.endUpdate();
        }
        edits.announce();
        saver.endUpdate();
    }

    /** Returns a box around the last ring of every focus. */
    ChunkBounds bounds() {
        int[] min = {Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE};
        int[] max = {Integer.MIN_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE};
        int reach = (int) (radii.outerKeepRadius() / Units.CHUNK_METRES) + 2;
        for (int i = 0; i < foci.size(); i++) {
            for (int axis = 0; axis < 3; axis += 2) {
                int at = (int) Math.floor(foci.get(i).position().get(axis) / Units.CHUNK_METRES);
                min[axis] = Math.min(min[axis], at - reach);
                max[axis] = Math.max(max[axis], at + reach + 1);
            }
        }
        int height = (int) (HeightBand.LIMIT_METRES / Units.CHUNK_METRES) + 1;
        return foci.size() == 0
                ? new ChunkBounds(0, 0, 0, 0, 0, 0)
                : new ChunkBounds(min[0], -height, min[2], max[0], height, max[2]);
    }

    long memoryBytes() {
        return rings.bytes() + changed.bytes();
    }

    private void reviewMemory() {
        if (foci.size() > 0 && budgetPlace.distance(foci.get(0).position()) > NEW_PLACE_METRES) {
            budgetPlace.set(foci.get(0).position());
            budget.movedOn();
        }
        // A step that frees too little and starts no work is followed by the next at once.
        while (budget.review(
                memoryBytes(),
                queue.pendingCount(Need.THINNING) > 0 || evictor.isWriting(),
                queue.pendingCount(Need.DATA) > 0)) {
            radii.setScale(budget.scale());
            rings.resize();
            rings.follow(0, clock.followDeadline());
        }
    }

    /** Stops the work, finishes the edits and stores every changed chunk. It can be tried again. */
    void save() {
        try {
            edits.finishAll();
        } finally {
            queue.close();
            saver.close(changed.held(_ -> true, Integer.MAX_VALUE));
        }
    }

    /** Reads a chunk anew, unless it has edits that the store lacks. */
    void invalidate(ChunkCoord coord) {
        Chunk held = changed.held(coord);
        if (held != null && saver.isSaved(coord)) {
            changed.release(List.of(held)).forEach(rings::adopt);
        }
        if (changed.invalidate(coord)) {
            rings.reload(coord);
        }
    }

    void free(@Nullable World world) {
        if (view != null) {
            view.clear();
        }
        rings.clear();
        if (world != null && !world.isClosed()) {
            entities.clear(world);
        }
    }
}
