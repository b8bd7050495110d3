package org.ragnavoxel.voxel.models;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * One piece of a {@link Model}: its cells and their placement in each frame. Parts may share cells.
 * Immutable, and safe to share between threads.
 */
public final class Part {
    private final List<VoxelVolume> cells;
    private final List<Placement> placements;
    private final String name;
    private final String layer;
    private final boolean hidden;

    private Part(
            List<VoxelVolume> cells,
            List<Placement> placements,
            String name,
            String layer,
            boolean hidden) {
        this.cells = cells;
        this.placements = placements;
        this.name = Objects.requireNonNull(name, "name");
        this.layer = Objects.requireNonNull(layer, "layer");
        this.hidden = hidden;
    }

    /** Returns a part that stands still. The cells are of level 0. */
    public static Part of(VoxelVolume cells, Placement placement) {
        return animated(List.of(cells), List.of(placement));
    }

    /**
     * Returns a part with cells and a placement for each frame. Where a list ends, its last entry
     * holds for the frames that follow. The cells are of level 0.
     */
    public static Part animated(List<VoxelVolume> cells, List<Placement> placements) {
        if (cells.isEmpty() || placements.isEmpty()) {
            throw new IllegalArgumentException(
                    "A part needs cells and a placement for at least one frame");
        }
        for (VoxelVolume volume : cells) {
            if (volume.region().level() != 0) {
                throw new IllegalArgumentException(
                        "A part's cells must be voxels, of level 0, not of level "
                                + volume.region().level());
            }
        }
        return new Part(List.copyOf(cells), List.copyOf(placements), "", "0", false);
    }

    /** Returns the name, which need not be unique; empty by default. */
    public String name() {
        return name;
    }

    /** Returns the name of the layer; "0" by default. */
    public String layer() {
        return layer;
    }

    /** Returns whether the model leaves this part out wherever it is shown. */
    public boolean isHidden() {
        return hidden;
    }

    /** Returns the number of frames, after which the part stays as it is. */
    public int frameCount() {
        return Math.max(cells.size(), placements.size());
    }

    /** Returns the cells in a frame, counted from 0. */
    public VoxelVolume cells(int frame) {
        return inFrame(cells, frame);
    }

    /** Returns what takes the cells to the model's voxels in a frame, counted from 0. */
    public Placement placement(int frame) {
        return inFrame(placements, frame);
    }

    /** Returns a copy with another name. */
    public Part withName(String name) {
        return new Part(cells, placements, name, layer, hidden);
    }

    /** Returns a copy in another layer. */
    public Part withLayer(String layer) {
        return new Part(cells, placements, name, layer, hidden);
    }

    /** Returns a copy that is hidden or shown. */
    public Part withHidden(boolean hidden) {
        return new Part(cells, placements, name, layer, hidden);
    }

    /** Returns a copy that is moved further, in every frame. */
    public Part moved(Placement by) {
        List<Placement> moved = placements.stream().map(placement -> placement.then(by)).toList();
        return new Part(cells, moved, name, layer, hidden);
    }

    Part withCells(UnaryOperator<VoxelVolume> change) {
        return new Part(cells.stream().map(change).toList(), placements, name, layer, hidden);
    }

    @Override
    public String toString() {
        return "Part[" + name + "]";
    }

    private static <T> T inFrame(List<T> frames, int frame) {
        if (frame < 0) {
            throw new IndexOutOfBoundsException(
                    "Frames count from 0, so there is none at " + frame);
        }
        return frames.get(Math.min(frame, frames.size() - 1));
    }
}
