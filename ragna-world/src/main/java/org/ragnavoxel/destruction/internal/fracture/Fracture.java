package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Works out what some damage breaks off a world or a piece. Used once, on a worker. */
public final class Fracture {
    /** How far from the damage a search goes. What reaches further counts as attached. */
    public static final int REACH_METRES = 32;

    /**
     * What is left, and what is loose.
     *
     * @param blocks the new cells of each block that changes
     * @param dustCells how many cells were in fragments too small to keep
     * @param destroyedCells how many were in the shape of a strike
     * @param broken those and the shards, or if there are none, what has fallen
     */
    public record Result(
            List<VoxelVolume> blocks,
            List<Fragment> fragments,
            long dustCells,
            long destroyedCells,
            MaterialTally broken) {}

    /** Which of the unbroken parts of something that nothing holds stay where they are. */
    public enum Keep {
        NOTHING,
        LARGEST,
        /** All that reach as low as any. */
        LOWEST
    }

    /** Slivers are kept down to this share of the volume of dust. */
    private static final double SLIVER_SHARE = 0.2;

    private final ConnectivitySearch connectivity;
    private final FoliageOwnership foliage;
    private final PhysicsMaterials materials;
    private final JobSystem jobs;
    private final Set<SearchNode> changed = new LinkedHashSet<>();
    private final MaterialTally broken = new MaterialTally();
    private long destroyedCells;

    private Fracture(ConnectivitySearch connectivity, JobSystem jobs) {
        this.connectivity = connectivity;
        this.jobs = jobs;
        materials = connectivity.materials;
        foliage = new FoliageOwnership(connectivity);
    }

    /** Starts on a world that is damaged within a box of voxels. */
    public static Fracture ofWorld(
            BlockSource world, PhysicsMaterials materials, Box voxels, JobSystem jobs) {
        Box blocks = voxels.touched(Units.BLOCK_LEVEL + world.level());
        Box reach = blocks.grown(Math.max(1, REACH_METRES >> world.level()));
        return new Fracture(new ConnectivitySearch(world, materials, blocks.grown(1), reach), jobs);
    }

    /** Starts on cells that nothing holds. */
    static Fracture ofLoose(BlockSource cells, PhysicsMaterials materials, JobSystem jobs) {
        return new Fracture(
                new ConnectivitySearch(cells, materials, Box.cube(0, 0, 0, 0), null), jobs);
    }

    /**
     * Strikes it. There is at most one strike or crack, and it comes before any {@link #compare}.
     */
    public void strike(ShatterPattern pattern) {
        List<SearchNode> nodes = new ArrayList<>();
        connectivity
                .blocks
                .limit(pattern.blocks())
                .forEach(
                        (x, y, z) -> {
                            if (pattern.reaches(x, y, z)) {
                                nodes.add(connectivity.node(x, y, z));
                            }
                        });
        if (!connectivity.isLoosePiece()) {
            pattern.spareGround(nodes);
        }
        cut(nodes, i -> pattern.apply(nodes.get(i)));
    }

    /** Opens cracks, under the same terms. */
    public void crack(Cracks cracks) {
        List<SearchNode> nodes =
                cracks.blocks().stream()
                        .map(block -> connectivity.node(block.x(), block.y(), block.z()))
                        .toList();
        cut(nodes, i -> cracks.blocks().get(i).apply(nodes.get(i), materials));
    }

    boolean isUntouched() {
        return changed.isEmpty();
    }

    /** Lets some islands stay, before {@link #finish}. The cells must have no foliage. */
    void keep(Keep which) {
        if (which == Keep.NOTHING) {
            return;
        }
        List<Island> whole = new ArrayList<>(connectivity.falling);
        whole.removeIf(island -> island.parts.getFirst().shard != BrickPart.UNBROKEN);
        ToIntFunction<Island> rank =
                which == Keep.LOWEST ? Island::lowestBrick : island -> -island.parts.size();
        int best = whole.stream().mapToInt(rank).min().orElse(0);
        whole.stream()
                .filter(island -> rank.applyAsInt(island) == best)
                .limit(which == Keep.LOWEST ? whole.size() : 1)
                .forEach(island -> island.fate = Island.Fate.STAYS);
        connectivity.falling.removeIf(island -> !island.leaves());
    }

    /**
     * Looks for what edits have removed from some cells.
     *
     * @param withGains whether what they have added must be attached too
     */
    public void compare(VoxelVolume before, boolean withGains) {
        Grid old = before.grid();
        Box bricks = old.bricks();
        bricks.touched(3)
                .forEach(
                        (x, y, z) ->
                                compare(
                                        old.block(x, y, z),
                                        connectivity.node(x, y, z),
                                        bricks.inBlock(x, y, z),
                                        withGains));
    }

    /**
     * Shares out the foliage and takes out what falls. Fragments under a volume turn to dust.
     *
     * @param onCells gets the cells of each fragment before they are measured, on any worker
     */
    public Result finish(double dustCubicMetres, Consumer<VoxelVolume> onCells) {
        foliage.shareOut();
        List<Island> islands = connectivity.falling;
        islands.sort(
                Comparator.comparingInt(island -> -island.parts.size() - island.clumps.size()));
        for (Island island : islands) {
            SearchNode last = null;
            for (BrickPart part : island.parts) {
                if (part.node != last) {
                    last = part.node;
                    changed.add(last);
                }
            }
            island.clumps.forEach(clump -> changed.add(clump.node));
        }
        List<SearchNode> nodes = List.copyOf(changed);
        var extractor =
                new FragmentExtractor(materials, connectivity.blocks.level(), onCells, jobs);
        @Nullable Fragment[] fragments = new @Nullable Fragment[islands.size()];
        long[] dust = new long[islands.size()];
        double dustCells =
                dustCubicMetres / Math.pow(Units.cellMetres(connectivity.blocks.level()), 3);
        VoxelVolume[] blocks = new VoxelVolume[nodes.size()];
        jobs.parallelFor(
                fragments.length + blocks.length,
                1,
                i -> {
                    if (i >= fragments.length) {
                        blocks[i - fragments.length] =
                                extractor.remainder(nodes.get(i - fragments.length));
                        return;
                    }
                    Island island = islands.get(i);
                    double least = leastCells(island, dustCells);
                    long cells = island.countUpTo(least);
                    if (cells < least) {
                        dust[i] = cells;
                    } else {
                        fragments[i] = extractor.copy(island);
                    }
                });
        List<Fragment> kept = Arrays.stream(fragments).filter(Objects::nonNull).toList();
        if (broken.shares().isEmpty()) {
            double cell = Units.cellMetres(connectivity.blocks.level());
            for (Fragment fragment : kept) {
                Vector3d at = fragment.position().div(cell, new Vector3d());
                broken.add(fragment.solid().mainId(), fragment.solid().count(), at.x, at.y, at.z);
            }
        }
        return new Result(List.of(blocks), kept, Arrays.stream(dust).sum(), destroyedCells, broken);
    }

    /** Returns how many cells an island needs to be more than dust. */
    private static double leastCells(Island island, double dustCells) {
        int label = island.parts.isEmpty() ? BrickPart.UNBROKEN : island.parts.getFirst().shard;
        if (dustCells > 0 && ShatterPattern.turnsToDust(label)) {
            return Double.POSITIVE_INFINITY;
        }
        return ShatterPattern.isSliver(label) ? SLIVER_SHARE * dustCells : dustCells;
    }

    /** Takes what gives, for the index of a node, the cells that each of its bricks loses. */
    private void cut(List<SearchNode> nodes, IntFunction<long[][]> cutter) {
        nodes.stream().filter(node -> !node.anchor).forEach(SearchNode::block);
        long[][][] lost = new long[nodes.size()][][];
        var tallies = new MaterialTally[nodes.size()];
        jobs.parallelFor(
                nodes.size(),
                1,
                i -> {
                    lost[i] = nodes.get(i).anchor ? new long[0][] : cutter.apply(i);
                    tallies[i] = new MaterialTally();
                    for (int brick = 0; brick < lost[i].length; brick++) {
                        if (lost[i][brick] != null && !CellMasks.isEmpty(lost[i][brick])) {
                            tallies[i].add(nodes.get(i), brick, lost[i][brick]);
                        }
                    }
                });
        for (int i = 0; i < lost.length; i++) {
            SearchNode node = nodes.get(i);
            broken.add(tallies[i]);
            for (int brick = 0; brick < lost[i].length; brick++) {
                if (lost[i][brick] != null && !CellMasks.isEmpty(lost[i][brick])) {
                    long[] gone = node.carved(brick);
                    destroyedCells += gone == null ? 0 : CellMasks.count(gone);
                    changed.add(node);
                    loosen(node, brick, lost[i][brick]);
                }
            }
        }
    }

    private void compare(Block before, SearchNode node, Box bricks, boolean withGains) {
        boolean wasOpen =
                before.uniformId() != MIXED
                        && !materials.is(before.uniformId(), PhysicsMaterials.SOLID);
        if ((wasOpen && !withGains) || node.anchor || before == node.block()) {
            return;
        }
        long[] lost = new long[EDGE];
        long[] now = new long[EDGE];
        long[] softened = new long[EDGE];
        bricks.forEach(
                (x, y, z) -> {
                    int brick = Block.brickIndex(x, y, z);
                    materials.select(before, brick, PhysicsMaterials.SOLID, lost);
                    materials.select(node.block(), brick, PhysicsMaterials.SOLID, now);
                    for (int layer = 0; layer < EDGE; layer++) {
                        lost[layer] =
                                withGains ? lost[layer] ^ now[layer] : lost[layer] & ~now[layer];
                    }
                    // What was painted over with foliage carries no more load either.
                    materials.select(before, brick, PhysicsMaterials.HARD, softened);
                    materials.select(node.block(), brick, PhysicsMaterials.SOFT, now);
                    for (int layer = 0; layer < EDGE; layer++) {
                        lost[layer] |= softened[layer] & now[layer];
                    }
                    if (!CellMasks.isEmpty(lost)) {
                        loosen(node, brick, lost);
                    }
                });
    }

    private void loosen(SearchNode node, int brick, long[] lost) {
        connectivity.loosenAround(node, brick, lost);
        foliage.damagedAt(node, brick);
    }
}
