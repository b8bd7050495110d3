package org.ragnavoxel.objects;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * What a {@link VoxelObject} looks like: one or more frames of voxels, and the pivot that a {@link
 * Transform} places. It keeps its own palette, which need not be the world's. Meshes belong to the
 * instance, so make a model once and share it. Immutable, and safe to make and use on any thread.
 */
public final class ObjectModel {
    private static final int CHUNK_VOXELS = 1 << Units.CHUNK_LEVEL;
    private static final int MAX_CHUNKS = Region.MAX_CELLS / CHUNK_VOXELS / 2;

    private final List<VoxelVolume> frames;
    private final Vector3dc pivot;
    private final Vector3dc patternOrigin;

    private ObjectModel(List<VoxelVolume> frames, Vector3dc pivot, Vector3dc patternOrigin) {
        this.patternOrigin = patternOrigin;
        this.frames = frames;
        this.pivot = pivot;
    }

    /**
     * Returns a model of one frame. The cells may be of any level and lie anywhere.
     *
     * @param pivotMetres a point in the cells' own space, where voxel 64 lies at 1 m
     */
    public static ObjectModel of(VoxelVolume cells, Vector3dc pivotMetres) {
        return of(List.of(cells), pivotMetres);
    }

    /**
     * Returns a model of frames that have the same level and materials.
     *
     * @param pivotMetres a point in the cells' own space, where voxel 64 lies at 1 m
     */
    public static ObjectModel of(List<VoxelVolume> frames, Vector3dc pivotMetres) {
        List<VoxelVolume> all = List.copyOf(frames);
        if (all.isEmpty()) {
            throw new IllegalArgumentException("A model needs at least one frame");
        }
        Palette palette = all.getFirst().palette();
        int level = all.getFirst().region().level();
        for (int frame = 1; frame < all.size(); frame++) {
            Region region = all.get(frame).region();
            if (!all.get(frame).palette().equals(palette) || region.level() != level) {
                throw new IllegalArgumentException(
                        "Frame " + frame + " has another palette or level than frame 0");
            }
        }
        if (Math.max(
                        span(all, Region::minX, Region::maxX),
                        Math.max(
                                span(all, Region::minY, Region::maxY),
                                span(all, Region::minZ, Region::maxZ)))
                > Region.MAX_CELLS) {
            throw new IllegalArgumentException(
                    "The frames of a model must together span at most 16,384 cells");
        }
        if (!pivotMetres.isFinite()) {
            throw new IllegalArgumentException(
                    "A pivot must be finite, not (%s, %s, %s)"
                            .formatted(pivotMetres.x(), pivotMetres.y(), pivotMetres.z()));
        }
        return new ObjectModel(all, new Vector3d(pivotMetres), new Vector3d());
    }

    /**
     * Returns all the frames of a model, such as one from a {@code .vox} file, with its origin as
     * the pivot. It copies every voxel, on all cores, so give a large model to a worker.
     *
     * @see Model#standing
     */
    public static ObjectModel of(Model model) {
        return of(
                IntStream.range(0, model.frameCount()).mapToObj(model::flatten).toList(),
                new Vector3d());
    }

    /**
     * Returns a model with a frame for each set of primitives, and zero as the pivot.
     *
     * @throws IllegalArgumentException if a primitive reaches further than 128 m from zero
     */
    public static ObjectModel of(Palette palette, PrimitiveSet... frames) {
        return of(
                List.of(frames).stream().map(set -> stamp(palette, set)).toList(), new Vector3d());
    }

    /**
     * Returns a copy whose textures and colour variation are those that the terrain would show if
     * the zero of its cells lay at a place in the world, to the nearest voxel. A model that is cut
     * out of the terrain thereby keeps its look.
     */
    public ObjectModel withPatternOrigin(Vector3dc metres) {
        if (!metres.isFinite()) {
            throw new IllegalArgumentException(
                    "A pattern's origin must be finite, not (%s, %s, %s)"
                            .formatted(metres.x(), metres.y(), metres.z()));
        }
        return new ObjectModel(frames, pivot, new Vector3d(metres));
    }

    /** Returns what {@link #withPatternOrigin} has set, in metres; zero by default. */
    public Vector3dc patternOrigin() {
        return patternOrigin;
    }

    /** Returns the number of frames, at least 1. */
    public int frameCount() {
        return frames.size();
    }

    /** Returns the cells of a frame. */
    public VoxelVolume frame(int frame) {
        return frames.get(requireFrame(frame));
    }

    /**
     * Returns the point, in metres of the cells' own space, that lies at a transform's position.
     */
    public Vector3dc pivot() {
        return pivot;
    }

    /** Returns the palette that the cells' ids refer to. */
    public Palette palette() {
        return frames.getFirst().palette();
    }

    @Override
    public String toString() {
        return "ObjectModel[%s frames, the first in %s]"
                .formatted(frames.size(), frames.getFirst().region());
    }

    int requireFrame(int frame) {
        if (frame < 0 || frame >= frames.size()) {
            throw new IndexOutOfBoundsException(
                    "The model has frames 0 to %s, and none at %s"
                            .formatted(frames.size() - 1, frame));
        }
        return frame;
    }

    private static long span(
            List<VoxelVolume> frames, ToIntFunction<Region> min, ToIntFunction<Region> max) {
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        for (VoxelVolume frame : frames) {
            lowest = Math.min(lowest, min.applyAsInt(frame.region()));
            highest = Math.max(highest, max.applyAsInt(frame.region()));
        }
        return highest - lowest;
    }

    private static VoxelVolume stamp(Palette palette, PrimitiveSet set) {
        int[] min = {0, 0, 0};
        int[] max = {1, 1, 1};
        for (ChunkCoord chunk : set.chunks()) {
            int[] place = {chunk.x(), chunk.y(), chunk.z()};
            for (int axis = 0; axis < 3; axis++) {
                if (place[axis] < -MAX_CHUNKS || place[axis] >= MAX_CHUNKS) {
                    throw new IllegalArgumentException(
                            "A model's primitives must lie within 128 m of zero, but one reaches "
                                    + chunk);
                }
                min[axis] = Math.min(min[axis], place[axis] * CHUNK_VOXELS);
                max[axis] = Math.max(max[axis], (place[axis] + 1) * CHUNK_VOXELS);
            }
        }
        Region all = new Region(0, min[0], min[1], min[2], up(max[0]), up(max[1]), up(max[2]));
        var builder = new VolumeBuilder(palette, all);
        set.rasterise(builder);
        VoxelVolume cells = builder.build();
        Bounds solid = Model.of(cells).bounds(0);
        if (solid.isEmpty()) {
            return cells.slice(Region.cube(0, 0, 0, 0, 8));
        }
        return cells.slice(
                new Region(
                        0,
                        min[0] + (solid.minX() & -8),
                        min[1] + (solid.minY() & -8),
                        min[2] + (solid.minZ() & -8),
                        min[0] + up(solid.maxX()),
                        min[1] + up(solid.maxY()),
                        min[2] + up(solid.maxZ())));
    }

    /** Rounds up to whole bricks. */
    private static int up(int voxels) {
        return (voxels + 7) & -8;
    }
}
