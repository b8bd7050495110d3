package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.fracture.Cracks;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Works out the load in a terrain, and what fails under it. Its calls are for workers. */
public final class LoadSolver {
    /** Cracks that have freed nothing after this many solves count as holding. */
    private static final int MOST_ROUNDS = 32;

    /** Once something is loose, it waits for at most this many solves before it falls. */
    private static final int ROUNDS_WHILE_LOOSE = 2;

    private static final int MANY_NODES = 500;

    /** Much has come loose if less than this share of the weight is still held. */
    private static final double MUCH_LEFT = 0.9;

    /** A load that has risen this many times over its limit needs no exact one. */
    private static final double DECISIVE_EXCESS = 20;

    /** The load graph starts this many cells around damage, to reach past the terrain's surface. */
    private static final int SEED_MARGIN = 2;

    /**
     * What follows from damage.
     *
     * @param cracks null if all stands
     * @param limits what is to be stored
     * @param large the voxels of the structure, if that has so many parts that a solve takes long
     */
    public record Outcome(@Nullable Cracks cracks, List<LoadLimits> limits, @Nullable Box large) {
        private static final Outcome STANDS = new Outcome(null, List.of(), null);
    }

    final Grades grades;
    final ShapeCache shapes;
    final JobSystem jobs;

    final int level;
    private volatile @Nullable SolvedState last;

    /** The voxels of the damage that {@link #last} was solved for. */
    private volatile Box lastSite = Box.cube(0, 0, 0, 0);

    public LoadSolver(PhysicsMaterials materials, int level, JobSystem jobs) {
        this.level = level;
        this.jobs = jobs;
        grades = new Grades(materials, level);
        shapes = new ShapeCache(grades);
    }

    /** Returns the voxels that a solve around some may read. */
    public static Box reachOf(Box voxels) {
        return voxels.grown(Fracture.REACH_METRES * Units.VOXELS_PER_METRE);
    }

    /**
     * Lets go of what it knows of blocks that have left memory, while no solve runs.
     *
     * @param inMemory tells whether the world still has a chunk in full detail
     */
    public void trim(Predicate<ChunkCoord> inMemory) {
        if (last != null) {
            List<ChunkCoord> chunks = new ArrayList<>();
            lastSite.touched(Units.CHUNK_LEVEL)
                    .forEach((x, y, z) -> chunks.add(new ChunkCoord(x, y, z)));
            if (!chunks.stream().allMatch(inMemory)) {
                last = null;
            }
        }
        shapes.trim();
    }

    /** Returns whether any material has a strength. */
    public boolean canBreak() {
        return grades.canBreak;
    }

    /**
     * Finds what can no longer carry its weight. Calls that run at once are for places that are
     * apart.
     */
    public Outcome afterDamage(
            BlockSource world, DamageLog.Site site, List<LoadLimits> stored, double gravity) {
        var grid = new CellGrid(shapes, blocksOf(world), anchorsAround(world, site.voxels()));
        if (OpenGround.surrounds(site.voxels().touched(grades.cellShift + level), grid)) {
            return Outcome.STANDS;
        }
        var graph = new LoadGraph(grid, seedsOf(site, grid, world), _ -> true, jobs);
        if (!graph.canBreak()) {
            last = null;
            return Outcome.STANDS;
        }
        var down = new Vector3d(0, -gravity, 0);
        Structure structure = Structure.of(graph, List.of(), 0);
        structure.solve(_ -> down, jobs);
        SolvedState previous = last;
        SolvedState state = SolvedState.of(structure, gravity);
        last = state;
        lastSite = site.voxels();
        Map<GridPoint, Double> worst = state.worst();
        Set<GridPoint> remembered = worst.isEmpty() ? Set.of() : rememberedOf(state, site, grid);
        var limits = new BondLimits(LoadLimits.unpack(stored, remembered, state.complete()));
        if (!limits.needsBaseline(worst)) {
            return new Outcome(null, List.of(), voxelsIfLarge(graph));
        }
        Function<GridPoint, Block> before = blocksBefore(site, world);
        Predicate<GridPoint> damaged =
                cell -> site.before.containsKey(cell.coarser(grid.blockShift));
        if (previous != null && previous.precedes(state, before, damaged)) {
            limits.setBaseline(previous.worst());
        } else {
            Cracks sure =
                    previous != null && previous.isOf(before, gravity)
                            ? snap(structure, limits, previous)
                            : null;
            if (sure != null) {
                return new Outcome(sure, List.of(), voxelsIfLarge(graph));
            }
            // It is held where the damaged one is, so that only the damage makes a difference.
            var whole =
                    new LoadGraph(
                            grid.undamaged(before),
                            state.cells(),
                            damaged.or(state.cells()::contains),
                            jobs);
            Structure undamaged = Structure.of(whole, List.of(), structure.level);
            undamaged.solve(_ -> down, jobs);
            limits.setBaseline(BondLimits.worstByCell(undamaged));
        }
        Map<GridPoint, Double> toStore = limits.toStore(worst);
        toStore.keySet().retainAll(remembered);
        List<LoadLimits> added = LoadLimits.pack(toStore, state.complete());
        return new Outcome(fail(structure, limits, down), added, voxelsIfLarge(graph));
    }

    private @Nullable Box voxelsIfLarge(LoadGraph graph) {
        return graph.nodes.size() < MANY_NODES
                ? null
                : graph.nodes.stream()
                        .map(node -> Box.cube(node.cell.x(), node.cell.y(), node.cell.z(), 1))
                        .reduce(Box::union)
                        .orElseThrow()
                        .scaled(1 << (grades.cellShift + level));
    }

    /**
     * Returns the cells whose limits are stored. The load in a part of a structure depends on where
     * that part ends, so it compares with an earlier one only beside the damage.
     */
    private static Set<GridPoint> rememberedOf(
            SolvedState state, DamageLog.Site site, CellGrid grid) {
        if (state.complete()) {
            return state.cells();
        }
        Set<GridPoint> blocks = new HashSet<>();
        for (GridPoint block : site.changed.keySet()) {
            Box.cube(block.x() - 1, block.y() - 1, block.z() - 1, 3)
                    .forEach((x, y, z) -> blocks.add(new GridPoint(x, y, z)));
        }
        Set<GridPoint> near = new HashSet<>(state.cells());
        near.removeIf(cell -> !blocks.contains(cell.coarser(grid.blockShift)));
        return near;
    }

    /**
     * Breaks what is far over the limit that it had in the last solve, which spares a solve of the
     * undamaged state. The site is solved again once that has fallen. Returns null, and breaks
     * nothing, unless much of the structure comes loose.
     */
    private @Nullable Cracks snap(Structure structure, BondLimits limits, SolvedState previous) {
        limits.setBaseline(previous.worst());
        int[] groups = structure.groups();
        double held = heldKilograms(structure);
        var failure =
                new ProgressiveFailure(
                        structure,
                        bond ->
                                previous.covers(bond)
                                        ? DECISIVE_EXCESS * limits.of(bond)
                                        : Double.POSITIVE_INFINITY);
        if (failure.breakWeakest() && heldKilograms(structure) < MUCH_LEFT * held) {
            return cracksOf(structure, failure, groups);
        }
        failure.mend();
        return null;
    }

    /** Breaks a solved structure until it holds or something is loose. Returns null if it holds. */
    private @Nullable Cracks fail(Structure structure, BondLimits limits, Vector3dc down) {
        int[] groups = structure.groups();
        var failure = new ProgressiveFailure(structure, limits::of);
        double held = heldKilograms(structure);
        int roundsLoose = 0;
        while (failure.breakWeakest() && failure.rounds < MOST_ROUNDS) {
            double left = heldKilograms(structure);
            if (left < MUCH_LEFT * held || (left < held && ++roundsLoose > ROUNDS_WHILE_LOOSE)) {
                break;
            }
            structure.solve(_ -> down, jobs);
        }
        return heldKilograms(structure) == held ? null : cracksOf(structure, failure, groups);
    }

    /** Takes the groups from before anything broke. */
    private @Nullable Cracks cracksOf(
            Structure structure, ProgressiveFailure failure, int[] groups) {
        // What nothing held before, such as a twig in foliage, stays.
        int[] now = structure.groups();
        Arrays.setAll(now, element -> groups[element] == 0 ? now[element] : 0);
        return failure.cracks(structure.tiled(now), jobs);
    }

    /** Returns the load of each bond in all that hangs together with some voxels. */
    public List<BondStress> measure(BlockSource world, Box voxels, double gravity) {
        var grid = new CellGrid(shapes, blocksOf(world), anchorsAround(world, voxels));
        Set<GridPoint> seeds = new LinkedHashSet<>();
        addSeeds(voxels, 0, grid, seeds);
        var graph = new LoadGraph(grid, seeds, _ -> true, jobs);
        Structure structure = Structure.of(graph, List.of(), 0);
        var down = new Vector3d(0, -gravity, 0);
        structure.solve(_ -> down, jobs);
        return structure.springs.stream()
                .filter(spring -> spring.bond.section().canBreak())
                .map(spring -> BondStress.of(spring, grades))
                .toList();
    }

    static Function<GridPoint, Block> blocksOf(BlockSource source) {
        return at -> {
            VoxelVolume around = source.around(at.x(), at.y(), at.z());
            return around == null ? Block.AIR : around.grid().block(at.x(), at.y(), at.z());
        };
    }

    /** Gives the blocks with all the voxels that they have lost. */
    private Function<GridPoint, Block> blocksBefore(DamageLog.Site site, BlockSource world) {
        Function<GridPoint, Block> now = blocksOf(world);
        return place -> {
            BlockHistory history = site.before.get(place);
            return history == null
                    ? now.apply(place)
                    : history.and(BlockHistory.of(now.apply(place)), grades.materials)
                            .union(grades.materials);
        };
    }

    private Set<GridPoint> seedsOf(DamageLog.Site site, CellGrid grid, BlockSource world) {
        Set<GridPoint> seeds = new LinkedHashSet<>();
        Function<GridPoint, Block> now = blocksOf(world);
        site.changed.forEach(
                (place, voxels) -> {
                    BlockHistory history = site.before.get(place);
                    if (history != null && history.exceeds(now.apply(place), grades.materials)) {
                        addSeeds(voxels, SEED_MARGIN, grid, seeds);
                    }
                });
        return seeds;
    }

    private void addSeeds(Box voxels, int margin, CellGrid grid, Set<GridPoint> seeds) {
        voxels.touched(grades.cellShift + level)
                .grown(margin)
                .forEach(
                        (x, y, z) -> {
                            var cell = new GridPoint(x, y, z);
                            if (!grid.isEmpty(cell) && !grid.isNearGround(cell)) {
                                seeds.add(cell);
                            }
                        });
    }

    private Predicate<GridPoint> anchorsAround(BlockSource world, Box voxels) {
        int shift = Units.BLOCK_LEVEL + level;
        Box damaged = voxels.touched(shift).grown(1);
        Box reach = reachOf(voxels).touched(shift);
        return at -> world.holdsUp(at.x(), at.y(), at.z(), damaged, reach);
    }

    private static double heldKilograms(Structure structure) {
        int[] groups = structure.groups();
        double kilograms = 0;
        for (int element = 0; element < groups.length; element++) {
            kilograms += groups[element] == 0 ? structure.kilograms[element] : 0;
        }
        return kilograms;
    }
}
