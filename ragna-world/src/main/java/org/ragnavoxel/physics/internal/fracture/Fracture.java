package org.ragnavoxel.physics.internal.fracture;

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
import org.ragnavoxel.physics.internal.Blocks;
import org.ragnavoxel.physics.internal.Masks;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.physics.internal.shape.Solid;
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

    private final Quarry quarry;
    private final Foliage foliage;
    private final Matter matter;
    private final JobSystem jobs;
    private final Set<Site> changed = new LinkedHashSet<>();

    private Fracture(Quarry quarry, JobSystem jobs) {
        this.quarry = quarry;
        this.jobs = jobs;
        matter = quarry.matter;
        foliage = new Foliage(quarry);
    }

    /** Starts on a world that is damaged within a box of voxels. */
    public static Fracture ofWorld(Blocks world, Matter matter, Box voxels, JobSystem jobs) {
        Box blocks = voxels.touched(Units.BLOCK_LEVEL + world.level());
        Box reach = grown(blocks, Math.max(1, REACH_METRES >> world.level()));
        return new Fracture(new Quarry(world, matter, grown(blocks, 1), reach), jobs);
    }

    /** Blasts a piece. Its fragments are all that is left of it; null if the blast missed it. */
    public static @Nullable Result ofPiece(
            Solid piece, Charge charge, double dust, JobSystem jobs) {
        VoxelVolume cells = piece.cells();
        Box all = Grid.of(cells).bricks().touched(3);
        var blocks =
                new Blocks() {
                    @Override
                    public int level() {
                        return cells.region().level();
                    }

                    @Override
                    public @Nullable VoxelVolume around(int x, int y, int z) {
                        return all.contains(x, y, z) ? cells : null;
                    }
                };
        var fracture = new Fracture(new Quarry(blocks, piece.matter(), all, null), jobs);
        fracture.blast(charge);
        Result result = fracture.finish(dust, _ -> {});
        if (result.blocks.isEmpty()) {
            return null;
        }
        VolumeBuilder rest = cells.toBuilder();
        result.blocks.forEach(rest::paste);
        Solid solid = Solid.of(rest.build(), piece.matter(), null);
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
    public void blast(Charge charge) {
        List<Site> sites = new ArrayList<>();
        charge.blocks().forEach((x, y, z) -> sites.add(quarry.site(x, y, z)));
        sites.removeIf(site -> site.anchor);
        sites.forEach(Site::block);
        long[][][] lost = new long[sites.size()][][];
        jobs.parallelFor(sites.size(), 1, i -> lost[i] = charge.apply(sites.get(i), matter));
        for (int i = 0; i < lost.length; i++) {
            for (int brick = 0; brick < lost[i].length; brick++) {
                if (lost[i][brick] != null && !Masks.isEmpty(lost[i][brick])) {
                    changed.add(sites.get(i));
                    loosen(sites.get(i), brick, lost[i][brick]);
                }
            }
        }
    }

    /** Looks for what an edit has removed from a chunk, within a box of voxels. */
    public void compare(VoxelVolume before, Box voxels) {
        Grid old = Grid.of(before);
        Box bricks =
                voxels.touched(Units.BRICK_LEVEL + before.region().level()).intersect(old.bricks());
        bricks.touched(3)
                .forEach(
                        (x, y, z) ->
                                compare(
                                        old.block(x, y, z),
                                        quarry.site(x, y, z),
                                        bricks.inBlock(x, y, z)));
    }

    /**
     * Shares out the foliage and takes out what falls. Fragments under a volume turn to dust.
     *
     * @param onLarge gets the cells of each large fragment before they are measured, on any worker
     */
    public Result finish(double dustCubicMetres, Consumer<VoxelVolume> onLarge) {
        foliage.shareOut();
        List<Group> groups = quarry.falling;
        groups.sort(Comparator.comparingInt(group -> -group.parts.size() - group.clumps.size()));
        for (Group group : groups) {
            Site last = null;
            for (Part part : group.parts) {
                if (part.site != last) {
                    last = part.site;
                    changed.add(last);
                }
            }
            group.clumps.forEach(clump -> changed.add(clump.site));
        }
        List<Site> sites = List.copyOf(changed);
        var extraction = new Extraction(matter, quarry.blocks.level(), onLarge);
        @Nullable Fragment[] fragments = new @Nullable Fragment[groups.size()];
        VoxelVolume[] blocks = new VoxelVolume[sites.size()];
        jobs.parallelFor(
                fragments.length + blocks.length,
                1,
                i -> {
                    if (i < fragments.length) {
                        fragments[i] = extraction.copy(groups.get(i));
                    } else {
                        blocks[i - fragments.length] =
                                extraction.remainder(sites.get(i - fragments.length));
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

    private void compare(Block before, Site site, Box bricks) {
        boolean wasOpen =
                before.uniformId() != MIXED && !matter.is(before.uniformId(), Matter.SOLID);
        if (wasOpen || site.anchor || before == site.block()) {
            return;
        }
        long[] lost = new long[EDGE];
        long[] now = new long[EDGE];
        long[] softened = new long[EDGE];
        bricks.forEach(
                (x, y, z) -> {
                    int brick = Block.brickIndex(x, y, z);
                    matter.select(before, brick, Matter.SOLID, lost);
                    matter.select(site.block(), brick, Matter.SOLID, now);
                    for (int layer = 0; layer < EDGE; layer++) {
                        lost[layer] &= ~now[layer];
                    }
                    // What was painted over with foliage carries no more load either.
                    matter.select(before, brick, Matter.HARD, softened);
                    matter.select(site.block(), brick, Matter.SOFT, now);
                    for (int layer = 0; layer < EDGE; layer++) {
                        lost[layer] |= softened[layer] & now[layer];
                    }
                    if (!Masks.isEmpty(lost)) {
                        loosen(site, brick, lost);
                    }
                });
    }

    private void loosen(Site site, int brick, long[] lost) {
        quarry.loosenAround(site, brick, lost);
        foliage.damagedAt(site, brick);
    }
}
