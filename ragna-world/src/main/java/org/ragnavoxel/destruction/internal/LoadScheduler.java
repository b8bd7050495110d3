package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.PieceWatcher.Loaded;
import org.ragnavoxel.destruction.internal.fracture.Cracks;
import org.ragnavoxel.destruction.internal.fracture.PieceCracks;
import org.ragnavoxel.destruction.internal.load.BondStress;
import org.ragnavoxel.destruction.internal.load.DamageLog;
import org.ragnavoxel.destruction.internal.load.LimitStore;
import org.ragnavoxel.destruction.internal.load.LoadLimits;
import org.ragnavoxel.destruction.internal.load.LoadSolver;
import org.ragnavoxel.destruction.internal.load.PieceFall;
import org.ragnavoxel.destruction.internal.load.PieceLoad;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.TileBuilds;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Has the load solved after damage and for pieces that land, one job at a time in each place, and
 * hands on the cracks. It stays out of the queue of damage, so that no blast waits for a solve.
 */
public final class LoadScheduler {
    /** A solve waits for the other damage to take effect, but no longer than this. */
    private static final int MOST_STEPS_WAITED = 30;

    /**
     * It waits this long for damage that is too far away to matter, which keeps a run repeatable.
     */
    private static final int FEWEST_STEPS_WAITED = 2;

    /** Cracks that change nothing are never heard of again, so old sites are forgotten. */
    private static final int MOST_COLLAPSING = 256;

    /**
     * What is left after a collapse waits this long for its solve, as the workers prepare the
     * landing.
     */
    private static final int STEPS_AFTER_COLLAPSE = 12;

    private static final int STEPS_BETWEEN_TRIMS = 60;

    /** One long solve never holds up all other places. */
    private static final int FEWEST_SOLVES = 2;

    /** Each so many places that wait allow one more solve at a time. */
    private static final int WAITING_A_SOLVE = 32;

    /** Each place that waits keeps the blocks that it has lost, and each save writes them. */
    private static final int MOST_WAITING = 1024;

    private final DamageDispatcher dispatcher;
    private final TileBuilds tiles;
    private final VoxelWorld terrain;
    private final PhysicsMaterials materials;
    private final PhysicsJobs jobs;
    private final DamageQueue queue;
    private final LoosePieces pieces;
    private final LoadSolver solver;
    private final DamageLog log;
    private final LimitStore limits;
    private final PieceWatcher watcher;
    private final SeparateJobs<DamageLog.Site> solves = new SeparateJobs<>();
    private final LargeStructures large = new LargeStructures();
    private boolean solvingPieces;
    private boolean piecesWentLast;
    private long steps;
    private int stepsToPause;
    private Box lastCollapse = Box.cube(0, 0, 0, 0);

    /** The last cracks in each place. A solve that did not wait for them would find them again. */
    private final List<CrackDamage> opening = new ArrayList<>();

    /** The sites whose cracks are on their way into the terrain. */
    private final List<DamageLog.Site> collapsing = new ArrayList<>();

    LoadScheduler(AttachedTerrain terrain, DamageDispatcher dispatcher, DamageQueue queue) {
        this.terrain = terrain.voxels;
        this.queue = queue;
        materials = terrain.materials;
        tiles = terrain.ground.builds;
        this.dispatcher = dispatcher;
        pieces = dispatcher.pieces;
        jobs = dispatcher.simulation.jobs;
        int level = terrain.voxels.finestLevel();
        solver = new LoadSolver(terrain.materials, level, jobs.system());
        log = new DamageLog(terrain.materials, level);
        limits = new LimitStore(pieces.world(), solver);
        watcher =
                new PieceWatcher(
                        dispatcher.simulation,
                        pieces,
                        (piece, fall) ->
                                new LandingForecast(piece, fall, this, dispatcher.splitter));
    }

    /** Solves the load around some voxels and converts it, on a worker. It breaks nothing. */
    public <T> void measure(
            Box voxels, Function<List<BondStress>, T> convert, Consumer<T> then, Runnable failed) {
        terrain.publish();
        TerrainSnapshot snapshot = snapshotAround(voxels);
        double pull = dispatcher.gravity;
        jobs.run(false, () -> convert.apply(solver.measure(snapshot, voxels, pull)), then, failed);
    }

    /** Returns the version of the terrain, which any change raises. */
    public long version() {
        return terrain.version();
    }

    /** Returns how many places in the terrain wait for a solve, or have one under way. */
    public int pending() {
        return log.size() + solves.size();
    }

    boolean isOverloadedFor(Author author) {
        return log.size() >= MOST_WAITING && log.hasSiteOf(author);
    }

    /** Forgets the limits of a level that closes, whose entities would outlast it. */
    public void closing() {
        if (terrain.limits().isPresent()) {
            limits.clear();
        }
    }

    /** Hears of a change, after the queue of damage has. */
    void changed(ChangeSet changes) {
        if (!solver.canBreak()) {
            return;
        }
        limits.changed(changes);
        if (!queue.weakens(changes)) {
            return;
        }
        if (changes.cause().equals(DestructionCauses.COLLAPSE)) {
            stepsToPause = STEPS_AFTER_COLLAPSE;
            for (ChunkChange chunk : changes.chunks()) {
                lastCollapse = VoxelBoxes.changedBy(chunk);
                takeCollapsing(lastCollapse).forEach(log::putBack);
            }
        }
        log.add(changes);
    }

    /** Takes a block as it was before damage that a save has kept. */
    void addSaved(Author author, VoxelVolume before) {
        if (solver.canBreak()) {
            log.add(author, before);
        }
    }

    /** Lists the blocks as they were before all damage whose load has yet to take effect. */
    void forEachReplaced(BiConsumer<Author, VoxelVolume> block) {
        List<DamageLog.Site> taken = new ArrayList<>(solves.all());
        opening.forEach(cracks -> taken.add(cracks.site));
        log.forEachReplaced(taken, block);
    }

    void step(double seconds) {
        log.step();
        stepsToPause -= stepsToPause > 0 && !watcher.isForecasting() ? 1 : 0;
        solves.step();
        large.step();
        if (++steps % STEPS_BETWEEN_TRIMS == 0 && isSettled()) {
            solver.trim(this::isInMemory);
        }
        if (queue.fracturing) {
            watcher.step(
                    seconds,
                    dispatcher.gravity,
                    dispatcher.byImpact && !dispatcher.splitter.budget.isSpent());
        } else {
            watcher.forget();
        }
    }

    /** Lets no solve wait for later steps. */
    public void hurry() {
        stepsToPause = 0;
    }

    /** Lets go of what it has prepared for pieces that still fall. */
    void stop() {
        watcher.forget();
    }

    /** Has a worker find how a piece lands, and gives null if it does not soon. */
    void findLanding(PieceFall fall, Consumer<@Nullable PieceLoad> then) {
        TerrainSnapshot snapshot = snapshotAround(fall.pose(), fall.reachMetres());
        run(() -> fall.landing(snapshot, materials), then);
    }

    /**
     * Solves a landing that has yet to happen, beside all other solves. It gives null if the piece
     * holds.
     */
    void solveAhead(PieceLoad load, int coarseness, Consumer<@Nullable PieceCracks> then) {
        TerrainSnapshot snapshot = snapshotAround(load);

        run(() -> load.solve(solver, snapshot, coarseness), then);
    }

    private <T> void run(Supplier<@Nullable T> work, Consumer<@Nullable T> then) {
        jobs.run(
                true,
                () -> Optional.ofNullable(work.get()),
                result -> then.accept(result.orElse(null)),
                () -> then.accept(null));
    }

    /**
     * Starts the next solves. Waiting for the rest makes the order of things the same on any
     * machine, so several run at once only when the steps go on meanwhile.
     *
     * @param yielding whether the workers are first to mesh the hole of a blast
     */
    void update(TerrainBreaker breaker, boolean yielding) {
        limits.update();
        if (opening.isEmpty() && log.isEmpty() && watcher.isEmpty()) {
            return;
        }
        opening.removeIf(cracks -> !cracks.needsSearch() || breaker.isSettledIn(cracks.voxels));
        if (yielding && watcher.isEmpty()) {
            return;
        }
        if (solves.isEmpty() && !solvingPieces) {
            boolean terrainDue = !log.isEmpty() && breaker.isSettled() && stepsToPause == 0;
            if (!watcher.isEmpty() && !(terrainDue && piecesWentLast)) {
                piecesWentLast = true;
                solve(watcher.takeAll());
            } else if (terrainDue) {
                piecesWentLast = false;
                solve(Objects.requireNonNull(log.poll(_ -> true, _ -> null)));
            }
        } else if (!solvingPieces && !watcher.isEmpty() && solves.isOld()) {
            solve(watcher.takeAll());
        }
        while (!yielding && !log.isEmpty() && hasRoomForASolve()) {
            DamageLog.Site site = log.poll(each -> isOverdue(each, breaker), large::around);
            if (site == null) {
                return;
            }
            solve(site);
        }
    }

    boolean isSettled() {
        return solves.isEmpty()
                && !solvingPieces
                && log.isEmpty()
                && watcher.isEmpty()
                && !watcher.isForecasting()
                && limits.isSettled();
    }

    /**
     * Solves are long, and a late collapse matters less than a player who waits for ground. So they
     * leave workers to the tiles, the fewer the more of them wait, since each save holds those too.
     * They are urgent, so with all the workers they would keep every normal job from starting.
     */
    private boolean hasRoomForASolve() {
        int workers = jobs.system().workers();
        int quarter = Math.ceilDiv(workers, 4);
        int wanted = tiles.isBehind() ? quarter + log.size() / WAITING_A_SOLVE : workers;
        int share = Math.min(wanted, workers - quarter);
        return !solves.isFull() && solves.size() < Math.max(FEWEST_SOLVES, share);
    }

    private boolean isInMemory(ChunkCoord chunk) {
        Box voxels = VoxelBoxes.voxelsOf(chunk);
        return terrain.hasPendingEdits(chunk) || terrain.canEdit(voxels.min(), voxels.max());
    }

    private boolean isOverdue(DamageLog.Site site, TerrainBreaker breaker) {
        long waited = log.stepsWaited(site);
        Box reach = LoadSolver.reachOf(site.voxels());
        return waited >= FEWEST_STEPS_WAITED
                && !solves.reaches(reach)
                && !(stepsToPause > 0
                        && reach.overlaps(lastCollapse)
                        && waited <= 2 * MOST_STEPS_WAITED)
                && !large.holdsBack(site)
                && opening.stream().noneMatch(cracks -> cracks.reach().overlaps(reach))
                && (waited > MOST_STEPS_WAITED || breaker.isSettledIn(reach));
    }

    private List<DamageLog.Site> takeCollapsing(Box voxels) {
        List<DamageLog.Site> near =
                collapsing.stream()
                        .filter(site -> LoadSolver.reachOf(site.voxels()).overlaps(voxels))
                        .toList();
        collapsing.removeAll(near);
        return near;
    }

    private void solve(DamageLog.Site site) {
        TerrainSnapshot snapshot = snapshotAround(site.voxels());
        List<LoadLimits> stored = limits.read();
        long undos = queue.undos();
        double pull = dispatcher.gravity;
        large.started(site);
        solves.add(site, LoadSolver.reachOf(site.voxels()));
        jobs.run(
                true,
                () -> solver.afterDamage(snapshot, site, stored, pull),
                outcome -> {
                    solves.remove(site);
                    Cracks cracks = outcome.cracks();
                    large.ended(site, outcome.large(), cracks != null);
                    if (cracks != null && undos != queue.undos()) {
                        log.putBack(site);
                    } else if (cracks != null) {
                        var _ = takeCollapsing(site.voxels());
                        collapsing.add(site);
                        if (collapsing.size() > MOST_COLLAPSING) {
                            collapsing.removeFirst();
                        }
                        var opened =
                                new CrackDamage(
                                        cracks, voxelsOf(cracks), site, () -> log.putBack(site));
                        opening.add(opened);
                        queue.add(opened);
                    }
                    limits.add(outcome.limits());
                },
                () -> {
                    solves.remove(site);
                    large.ended(site, null, false);
                });
    }

    private void solve(List<Loaded> batch) {
        List<TerrainSnapshot> snapshots =
                batch.stream().map(each -> snapshotAround(each.load())).toList();
        int coarseness =
                dispatcher.splitter.budget.allow(batch.stream().map(Loaded::piece).toList());
        Runnable release =
                () -> {
                    solvingPieces = false;
                    batch.forEach(each -> each.piece().busy = false);
                };
        @Nullable PieceCracks[] found = new @Nullable PieceCracks[batch.size()];
        solvingPieces = true;
        jobs.run(
                true,
                () -> {
                    jobs.system()
                            .parallelFor(
                                    found.length,
                                    1,
                                    i ->
                                            found[i] =
                                                    batch.get(i)
                                                            .load()
                                                            .solve(
                                                                    solver,
                                                                    snapshots.get(i),
                                                                    coarseness));
                    return found;
                },
                _ -> {
                    release.run();
                    for (int i = 0; i < found.length; i++) {
                        Piece piece = batch.get(i).piece();
                        PieceCracks cracks = found[i];
                        if (cracks != null && pieces.refresh(piece)) {
                            dispatcher.splitter.crack(piece, cracks, batch.get(i).load().speed());
                        }
                    }
                },
                release);
    }

    private TerrainSnapshot snapshotAround(PieceLoad load) {
        return snapshotAround(load.pose(), 2 * load.shape().half().length() + 1);
    }

    private TerrainSnapshot snapshotAround(BodyPose pose, double metres) {
        return new TerrainSnapshot(terrain)
                .including(terrain, VoxelBoxes.around(pose.position, metres));
    }

    private TerrainSnapshot snapshotAround(Box voxels) {
        return new TerrainSnapshot(terrain).including(terrain, LoadSolver.reachOf(voxels));
    }

    private Box voxelsOf(Cracks cracks) {
        return cracks.blocks().stream()
                .map(block -> Box.cube(block.x(), block.y(), block.z(), 1))
                .reduce(Box::union)
                .orElseThrow()
                .scaled(64 << terrain.finestLevel());
    }
}
