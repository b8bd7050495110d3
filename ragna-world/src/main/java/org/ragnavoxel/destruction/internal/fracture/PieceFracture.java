package org.ragnavoxel.destruction.internal.fracture;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * What has become of a piece or an object.
 *
 * @param loose whose fragments, with {@code kept}, are all that is left of it
 * @param kept what an object's entity keeps, with the cells and the pivot where they were
 * @param massShare how much of its mass that is
 */
public record PieceFracture(Fracture.Result loose, @Nullable VoxelShape kept, double massShare) {
    /** A small object breaks into shards, though they would be dust of anything larger. */
    private static final double MOST_DUST_SHARE = 0.02;

    /** Returns a volume's blocks, with air where they reach past its region. */
    public static BlockSource blocksOf(VoxelVolume cells) {
        Box blocks = cells.grid().bricks().touched(3);
        Region whole = VoxelBoxes.regionOf(cells.region().level(), blocks.scaled(Block.CELLS));
        return BlockSource.of(new VolumeBuilder(cells.palette(), whole).paste(cells).build());
    }

    /**
     * Breaks one, on a worker. Returns null if nothing came of it.
     *
     * @param onCells as for {@link Fracture#finish}
     */
    public static @Nullable PieceFracture of(
            VoxelShape piece,
            Consumer<Fracture> damage,
            Fracture.Keep keep,
            double dustCubicMetres,
            JobSystem jobs,
            Consumer<VoxelVolume> onCells) {
        VoxelVolume cells = piece.cells();
        Fracture fracture = Fracture.ofLoose(blocksOf(cells), piece.materials(), jobs);
        damage.accept(fracture);
        if (fracture.isUntouched()) {
            return null;
        }
        boolean isObject = keep != Fracture.Keep.NOTHING;
        VoxelShape whole = piece.measured();
        double dust =
                isObject
                        ? Math.min(dustCubicMetres, MOST_DUST_SHARE * whole.cubicMetres())
                        : dustCubicMetres;
        fracture.keep(keep);
        Fracture.Result result = fracture.finish(dust, onCells);
        VolumeBuilder rest = cells.toBuilder();
        result.blocks().forEach(rest::paste);
        VoxelVolume left = rest.build();
        if (left.uniformId() != Palette.AIR) {
            onCells.accept(left);
        }
        VoxelShape solid =
                VoxelShape.of(left, piece.materials(), isObject ? piece.pivot() : null, jobs);
        List<Fragment> fragments = new ArrayList<>(result.fragments());
        long dustCells = result.dustCells();
        if (solid != null && solid.cubicMetres() < dust) {
            dustCells += solid.count();
            solid = null;
        } else if (solid != null && !isObject) {
            fragments.add(new Fragment(solid, solid.pivot()));
            solid = null;
        }
        return new PieceFracture(
                new Fracture.Result(
                        List.of(), fragments, dustCells, result.destroyedCells(), result.broken()),
                solid,
                solid == null ? 0 : solid.mass() / whole.mass());
    }
}
