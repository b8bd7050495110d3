package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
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
     */
    public record Result(List<VoxelVolume> blocks, List<Fragment> fragments, long dustCells) {}

    private final ConnectivitySearch connectivity;
    private final FoliageOwnership foliage;
    private final PhysicsMaterials materials;
    private final JobSystem jobs;
    private final Set<SearchNode> changed = new LinkedHashSet<>();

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
        Box reach = grown(blocks, Math.max(1, REACH_METRES >> world.level()));
        return new Fracture(
                new ConnectivitySearch(world, materials, grown(blocks, 1), reach), jobs);
    }

    /**
     * Blasts a piece. Its fragments are all that is left of it; null if the blast missed it.
     *
     * @param onLarge as for {@link #finish}
     */
    public static @Nullable Result ofPiece(
            VoxelShape piece,
            ShatterPattern pattern,
            double dust,
            JobSystem jobs,
            Consumer<VoxelVolume> onLarge) {
        VoxelVolume cells = piece.cells();
        Box all = cells.grid().bricks().touched(3);
        var blocks =
                new BlockSource() {
                    @Override
                    public int level() {
                        return cells.region().level();
                    }

                    @Override
                    public @Nullable VoxelVolume around(int x, int y, int z) {
                        return all.contains(x, y, z) ? cells : null;
                    }
                };
        var fracture =
                new Fracture(new ConnectivitySearch(blocks, piece.materials(), all, null), jobs);
        fracture.blast(pattern);
        Result result = fracture.finish(dust, onLarge);
        if (result.blocks.isEmpty()) {
            return null;
        }
        VolumeBuilder rest = cells.toBuilder();
        result.blocks.forEach(rest::paste);
        VoxelVolume left = rest.build();
        if (left.uniformId() != Palette.AIR) {
            onLarge.accept(left);
        }
        VoxelShape solid = VoxelShape.of(left, piece.materials(), null);
        List<Fragment> fragments = new ArrayList<>(result.fragments);
        long dustCells = result.dustCells;
        if (solid != null && solid.cubicMetres() >= dust) {
            fragments.add(new Fragment(solid, solid.pivot()));
        } else if (solid != null) {
            dustCells += solid.count();
        }
        return new Result(List.of(), fragments, dustCells);
    }

    /** Returns a box with a margin on every side. */
    public static Box grown(Box box, int margin) {
        return new Box(
                box.minX() - margin,
                box.minY() - margin,
                box.minZ() - margin,
                box.maxX() + margin,
                box.maxY() + margin,
                box.maxZ() + margin);
    }

    /** Sets a charge off. There is at most one, and it comes before any {@link #compare}. */
    public void blast(ShatterPattern pattern) {
        List<SearchNode> nodes = new ArrayList<>();
        pattern.blocks().forEach((x, y, z) -> nodes.add(connectivity.node(x, y, z)));
        nodes.removeIf(node -> node.anchor);
        nodes.forEach(SearchNode::block);
        long[][][] lost = new long[nodes.size()][][];
        jobs.parallelFor(nodes.size(), 1, i -> lost[i] = pattern.apply(nodes.get(i), materials));
        for (int i = 0; i < lost.length; i++) {
            for (int brick = 0; brick < lost[i].length; brick++) {
                if (lost[i][brick] != null && !CellMasks.isEmpty(lost[i][brick])) {
                    changed.add(nodes.get(i));
                    loosen(nodes.get(i), brick, lost[i][brick]);
                }
            }
        }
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
     * @param onLarge gets the cells of each large fragment before they are measured, on any worker
     */
    public Result finish(double dustCubicMetres, Consumer<VoxelVolume> onLarge) {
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
        var extractor = new FragmentExtractor(materials, connectivity.blocks.level(), onLarge);
        @Nullable Fragment[] fragments = new @Nullable Fragment[islands.size()];
        VoxelVolume[] blocks = new VoxelVolume[nodes.size()];
        jobs.parallelFor(
                fragments.length + blocks.length,
                1,
                i -> {
                    if (i < fragments.length) {
                        fragments[i] = extractor.copy(islands.get(i));
                    } else {
                        blocks[i - fragments.length] =
                                extractor.remainder(nodes.get(i - fragments.length));
                    }
                });
        List<Fragment> kept = new ArrayList<>();
        long dustCells = 0;
        for (Fragment fragment : fragments) {
            if (fragment != null && fragment.solid().cubicMetres() >= dustCubicMetres) {
                kept.add(fragment);
            } else if (fragment != null) {
                dustCells += fragment.solid().count();
            }
        }
        return new Result(List.of(blocks), kept, dustCells);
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
