package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.LiquidOverlay;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * The side of a terrain's liquids that is on the world's thread. It hands steps to a worker, takes
 * their results in, and makes the edits that turn liquid back into voxels.
 */
public final class FlowDriver implements ChangeListener, FlowSource {
    public static final Cause CAUSE = LiquidOverlay.CAUSE;

    /** With more steps waiting than this, the liquid's time falls behind the world's. */
    private static final int MOST_WAITING = 16;

    /** A job never ends if the terrain's source has ended the program, and the exit must go on. */
    private static final int MOST_SAVE_SECONDS = 60;

    /** Where the state goes, to be saved in the same commit as the voxels. */
    public interface Keeper {
        /** Returns what was saved. It is asked once, before the first step. */
        Optional<FlowSave> load();

        /** Takes the newest state, or null if there is nothing to save. */
        void keep(@Nullable FlowSave state);
    }

    private final VoxelWorld terrain;

    private final Keeper keeper;
    private final JobSystem jobs;
    private final PendingWrites writes;
    private final int maxTiles;
    private final List<Integer> liquids;
    private final ChangeLog changes = new ChangeLog();
    private final List<ChunkCoord> reloads = new ArrayList<>();
    private final List<StepInput> waiting = new ArrayList<>();
    private List<StepInput> taken = List.of();
    private List<Tap> lastTaps = List.of();
    private @Nullable FlowWorker worker;
    private @Nullable CompletableFuture<FlowWorker.Result> running;
    private FlowFrame frame = FlowFrame.EMPTY;

    /** Whether the worker has a saved state that no frame shows yet. */
    private boolean restoring;

    /** The version of the last change that was not the liquids' own. */
    private long lastEdit = -1;

    public FlowDriver(VoxelWorld terrain, Keeper keeper, JobSystem jobs, int maxTiles) {
        this.terrain = terrain;
        this.keeper = keeper;
        this.jobs = jobs;
        writes = new PendingWrites(terrain);
        this.maxTiles = maxTiles;
        liquids = ColumnVoxels.densestFirst(terrain.palette());
    }

    @Override
    public VoxelWorld terrain() {
        return terrain;
    }

    @Override
    public FlowFrame frame() {
        return frame;
    }

    @Override
    public long unwritten() {
        List<ChangeSet> later = changes.list();
        taken.forEach(input -> later.addAll(input.changes()));
        waiting.forEach(input -> later.addAll(input.changes()));
        long voxels = frame.unwritten();
        for (ChangeSet change : later) {
            // A write may replace the old voxels of another liquid too.
            for (int id : Write.made(change) ? liquids : List.<Integer>of()) {
                for (ChunkChange chunk : change.chunks()) {
                    for (ChunkChange.BlockChange block : chunk.blocks()) {
                        long cells = (long) block.after().count(id) - block.before().count(id);
                        voxels -= cells << (3 * terrain.finestLevel());
                    }
                }
            }
        }
        return voxels;
    }

    @Override
    public boolean isStill() {
        return worker != null && !restoring && frame.isStill() && !hasFollowUps();
    }

    /** Starts a step, unless there is nothing to do or the worker is too far behind. */
    public void step(List<Tap> taps) {
        var _ = worker();
        boolean tapsIdle =
                taps.isEmpty()
                        || (taps.stream().allMatch(tap -> tap.id() == 0)
                                && samePlaces(taps, lastTaps));
        boolean idle = isStill() && running == null && changes.isEmpty() && tapsIdle;
        if (!idle && waiting.size() < MOST_WAITING) {
            lastTaps = taps;
            enqueue(taps, true);
        }
    }

    /** Has a saved state taken up, if that is still to do. */
    public void restore() {
        var _ = worker();
        if (restoring && running == null) {
            enqueue(List.of(), false);
        }
    }

    /** Has the changes so far taken in, with no time passing. */
    public void catchUp() {
        restore();
        if (!(changes.isEmpty() && reloads.isEmpty()) && waiting.size() < MOST_WAITING) {
            enqueue(List.of(), false);
        }
    }

    /** Takes in what the worker has finished, and submits some of the edits that are due. */
    public void update(int mostEdits) {
        if (running != null && running.isDone()) {
            takeIn();
        }
        writes.submit(mostEdits);
    }

    public boolean isSettled() {
        return running == null && writes.isEmpty();
    }

    public void awaitProgress() {
        if (running != null) {
            var _ =
                    running.handle((_, _) -> true)
                            .completeOnTimeout(false, 100, TimeUnit.MILLISECONDS)
                            .join();
        } else {
            terrain.awaitWork();
        }
    }

    @Override
    public void changed(ChangeSet change) {
        changes.add(change);
        if (!change.cause().equals(CAUSE) || change.author().equals(LiquidOverlay.AUTHOR)) {
            lastEdit = change.version();
        }
        writes.giveUpUnder(change);
    }

    @Override
    public void painted(Vector3ic minVoxel, Vector3ic maxVoxel, Consumer<VolumeBuilder> brush) {
        changes.add(Box.between(minVoxel, maxVoxel), brush);
    }

    @Override
    public void reloaded(ChunkCoord chunk) {
        reloads.add(chunk);
        lastEdit = terrain.version();
        writes.giveUpAll();
    }

    /** An edit may displace or wake liquid, and a save should have that with it. */
    @Override
    public boolean hasFollowUps() {
        return lastEdit > frame.version
                || !changes.brushes().isEmpty()
                || Stream.concat(taken.stream(), waiting.stream())
                        .anyMatch(input -> !input.brushes().isEmpty());
    }

    @Override
    public void flushFollowUps() {
        if (hasFollowUps()) {
            enqueue(List.of(), false);
            while (running != null) {
                takeIn();
            }
        }
    }

    /**
     * Gives the keeper the state that follows from all edits so far. The thread that writes the
     * save waits for it, and this one does not.
     */
    public void prepareSave() {
        if (!hasFollowUps()) {
            return;
        }
        enqueue(List.of(), false);
        if (restoring) {
            flushFollowUps();
            return;
        }
        if (!waiting.isEmpty()) {
            FlowWorker own = worker();
            List<StepInput> inputs = List.copyOf(waiting);
            running =
                    Objects.requireNonNull(running)
                            .thenCompose(
                                    first -> jobs.submitUrgent(() -> first.then(own.run(inputs))));
            taken = Stream.concat(taken.stream(), inputs.stream()).toList();
            waiting.clear();
        }
        FlowFrame last = frame;
        keeper.keep(
                FlowSave.of(
                        Objects.requireNonNull(running)
                                .thenApply(FlowWorker.Result::frame)
                                .exceptionally(_ -> last)
                                .completeOnTimeout(last, MOST_SAVE_SECONDS, TimeUnit.SECONDS)));
    }

    @Override
    public void closing() {
        flushFollowUps();
        // The job may read the terrain's store, which closes next.
        while (running != null) {
            takeIn();
        }
    }

    @Override
    public Optional<String> exclusiveRole() {
        return Optional.of("liquids");
    }

    private FlowWorker worker() {
        return worker != null ? worker : restart(keeper.load().orElse(null));
    }

    private FlowWorker restart(@Nullable FlowSave saved) {
        ChunkBounds all = terrain.limits().orElse(ChunkBounds.WORLD);
        Box world =
                new Box(all.minX(), all.minY(), all.minZ(), all.maxX(), all.maxY(), all.maxZ())
                        .scaled(1 << Units.CHUNK_LEVEL);
        restoring = saved != null;
        worker = new FlowWorker(terrain.palette(), world, maxTiles, jobs, saved);
        return worker;
    }

    private void enqueue(List<Tap> taps, boolean moves) {
        WorldSnapshot snapshot = terrain.snapshot();
        waiting.add(
                new StepInput(
                        snapshot,
                        changes.list(),
                        List.copyOf(changes.brushes()),
                        List.copyOf(reloads),
                        writes.takeEnded(),
                        taps,
                        moves));
        changes.clear();
        reloads.clear();

        start();
    }

    private void start() {
        if (running == null && !waiting.isEmpty()) {
            FlowWorker own = worker();
            List<StepInput> inputs = List.copyOf(waiting);
            running = jobs.submitUrgent(() -> own.run(inputs));
            taken = inputs;
            waiting.clear();
        }
    }

    /** Waits for the running job. After one that fails, the liquids go on from the last frame. */
    private void takeIn() {
        CompletableFuture<FlowWorker.Result> job = running;
        running = null;
        FlowWorker.Result result;
        try {
            result = Objects.requireNonNull(job).join();
        } catch (CompletionException failure) {
            writes.giveUpAll();
            waiting.clear();
            taken = List.of();
            lastEdit = -1;
            var _ = restart(restoring ? keeper.load().orElse(null) : FlowSave.of(frame));
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
        frame = result.frame();
        frame.showIn(terrain);
        restoring = false;
        keeper.keep(frame.isWorthSaving() ? FlowSave.of(frame) : null);
        writes.addAll(result.writes());
        if (!result.writes().isEmpty()) {
            // A write may be from the job's first step, and so older than the job's later changes.
            for (List<StepInput> inputs : List.of(taken.subList(1, taken.size()), waiting)) {
                inputs.forEach(writes::giveUpUnder);
            }
            writes.giveUpUnder(changes.list(), reloads);
        }
        taken = List.of();
        start();
    }

    private static boolean samePlaces(List<Tap> some, List<Tap> others) {
        return placesOf(some).equals(placesOf(others));
    }

    private static List<Tap> placesOf(List<Tap> taps) {
        return taps.stream().map(tap -> new Tap(tap.x(), tap.y(), tap.z(), tap.id(), 0)).toList();
    }
}
