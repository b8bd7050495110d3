package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.world.ColumnHeight;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.internal.MemoryAccount.Allowance;
import org.ragnavoxel.world.internal.Stroke.Manner;

/** Checks the operations that a game submits against a world, and turns them into strokes. */
final class Strokes {
    /** The most chunks that one edit of an endless world may touch. */
    private static final int MAX_CHUNKS = 4096;

    private static final long OWN_BYTES = 400;
    private static final double VOXELS_A_CUBIC_METRE = Math.pow(Units.VOXELS_PER_METRE, 3);
    private static final Box NOTHING = Box.cube(0, 0, 0, 0);

    private final ChangedChunks changed;
    private final MemoryAccount memory;
    private final Palette palette;
    private final int level;
    private final boolean bounded;

    /** The voxels of the world. What lies outside is clipped if it is bounded, and else refused. */
    private final Box world;

    Strokes(ChangedChunks changed, MemoryAccount memory, @Nullable ChunkBounds limits) {
        this.changed = changed;
        this.memory = memory;
        palette = changed.cells().palette();
        level = changed.cells().finestLevel();
        bounded = limits != null;
        ChunkBounds all = limits == null ? ChunkBounds.WORLD : limits;
        world =
                new Box(all.minX(), all.minY(), all.minZ(), all.maxX(), all.maxY(), all.maxZ())
                        .scaled(1 << Units.CHUNK_LEVEL);
    }

    Stroke of(Edit.Operation operation) {
        Stroke stroke =
                switch (operation) {
                    case Edit.SetVoxel(int x, int y, int z, int id) ->
                            fill(admits(x, y, z, id) ? Box.cube(x, y, z, 1) : NOTHING, id);
                    case Edit.FillBox fill -> fill(clip(fill.min(), fill.max()), fill.id());
                    case Edit.FillSphere sphere -> sphere(sphere);
                    case Edit.Stamp stamp -> stamp(stamp.shapes());
                    case Edit.Paste paste -> paste(paste);
                    case Edit.Replace replace -> replace(replace.volumes());
                    case Edit.Patch patch -> patch(patch.voxels());
                    case Edit.FillWhere where -> where(where);
                    case Edit.FillColumns columns -> columns(columns);
                    case Edit.MapVoxels map -> map(map);
                };
        if (!bounded) {
            requireFewChunks(stroke.chunkCount());
        }
        return stroke;
    }

    /** Checks a voxel's new id, and returns whether the voxel lies in the world. */
    boolean admits(int x, int y, int z, int id) {
        requireId(id);
        if (world.contains(x, y, z)) {
            return true;
        }
        if (!bounded) {
            throw outside("Voxel (%d, %d, %d)".formatted(x, y, z));
        }
        return false;
    }

    boolean contains(ChunkCoord chunk) {
        Box voxels = VoxelBoxes.voxelsOf(chunk);
        return !voxels.isEmpty() && world.contains(voxels);
    }

    /** Returns whether one edit of an endless world may span a box of voxels. */
    boolean maySpan(Box voxels) {
        return voxels.isEmpty()
                || (world.contains(voxels)
                        && voxels.touched(Units.CHUNK_LEVEL).volume() <= MAX_CHUNKS);
    }

    Box clipped(Box voxels) {
        return voxels.intersect(world);
    }

    /** Returns the chunks that such a box touches. */
    Set<ChunkCoord> chunksIn(Box voxels) {
        return inBox(voxels, 0, Manner.IN_TILES, _ -> {}).chunks();
    }

    private Stroke fill(Box voxels, int id) {
        requireId(id);
        Box in = voxels.touched(level);
        return solid(
                voxels,
                id,
                out ->
                        out.fillBox(
                                in.minX(), in.minY(), in.minZ(), in.maxX(), in.maxY(), in.maxZ(),
                                id));
    }

    private Stroke sphere(Edit.FillSphere sphere) {
        requireId(sphere.id());
        var centre = new Vector3d(sphere.centre()).add(0.5, 0.5, 0.5);
        double radius = sphere.radius();
        Box voxels =
                clip(
                        new Vector3i(
                                new Vector3d(centre).sub(radius, radius, radius),
                                RoundingMode.FLOOR),
                        new Vector3i(
                                new Vector3d(centre).add(radius, radius, radius),
                                RoundingMode.CEILING));
        double cell = 1 << level;
        return solid(
                voxels,
                sphere.id(),
                out ->
                        out.fillSphere(
                                centre.x / cell,
                                centre.y / cell,
                                centre.z / cell,
                                radius / cell,
                                sphere.id()));
    }

    /** Air changes a bounded world only where it has chunks, however large the box. */
    private Stroke solid(Box voxels, int id, Consumer<VolumeBuilder> brush) {
        Stroke whole = inBox(voxels, 0, Manner.IN_TILES, brush);
        if (!bounded || id != Palette.AIR || whole.chunkCount() <= changed.heldCount()) {
            return whole;
        }
        List<Box> boxes =
                changed.held(_ -> true, Integer.MAX_VALUE).stream()
                        .map(chunk -> VoxelBoxes.voxelsOf(chunk.coord()).intersect(voxels))
                        .filter(box -> !box.isEmpty())
                        .toList();
        return new Stroke(boxes, whole.cubicMetres(), OWN_BYTES, Manner.IN_TILES, brush);
    }

    private Stroke stamp(PrimitiveSet shapes) {
        // Painting nothing finds an id that the palette lacks here, and not on a worker.
        shapes.rasterise(nowhere());
        return new Stroke(
                boxesOf(shapes.chunks()),
                shapes.boundingCubicMetres(),
                OWN_BYTES * (1 + shapes.primitives().size()),
                Manner.IN_TILES,
                shapes::rasterise);
    }

    private Stroke paste(Edit.Paste paste) {
        VoxelVolume cells = paste.cells();
        nowhere().paste(cells);
        Box from =
                Box.between(paste.min(), paste.max()).intersect(VoxelBoxes.cellsOf(cells.region()));
        if (from.isEmpty()) {
            return fill(NOTHING, Palette.AIR);
        }
        var min = new Vector3i();
        var max = new Vector3i();
        var shift = new Vector3i();
        int[] low = {from.minX(), from.minY(), from.minZ()};
        int[] high = {from.maxX(), from.maxY(), from.maxZ()};
        for (int axis = 0; axis < 3; axis++) {
            long cellsMoved = (long) (paste.at().get(axis) >> level) - paste.min().get(axis);
            min.setComponent(axis, clamp((low[axis] + cellsMoved) << level));
            max.setComponent(axis, clamp((high[axis] + cellsMoved) << level));
            shift.setComponent(axis, (int) cellsMoved);
        }
        return inBox(
                clip(min, max),
                cells.bytes(),
                Manner.IN_TILES,
                out ->
                        out.pasteAt(
                                cells, low[0], low[1], low[2], high[0], high[1], high[2], shift.x,
                                shift.y, shift.z));
    }

    private Stroke replace(List<VoxelVolume> volumes) {
        Map<ChunkCoord, List<VoxelVolume>> byChunk = new LinkedHashMap<>();
        VolumeBuilder nowhere = nowhere();
        long bytes = OWN_BYTES;
        for (VoxelVolume volume : volumes) {
            nowhere.paste(volume);
            bytes += volume.bytes();
            Box chunks = VoxelBoxes.cellsOf(volume.region()).touched(Units.CHUNK_LEVEL - level);
            if (!bounded) {
                requireFewChunks(chunks.volume());
            }
            chunks.forEach(
                    (x, y, z) ->
                            byChunk.computeIfAbsent(new ChunkCoord(x, y, z), _ -> new ArrayList<>())
                                    .add(volume));
        }
        return new Stroke(
                boxesOf(byChunk.keySet()),
                0,
                bytes,
                Manner.BY_CHUNK,
                out ->
                        VoxelBoxes.voxelsOf(out.region())
                                .touched(Units.CHUNK_LEVEL)
                                .forEach(
                                        (x, y, z) ->
                                                byChunk.getOrDefault(
                                                                new ChunkCoord(x, y, z), List.of())
                                                        .forEach(volume -> lay(volume, out))));
    }

    /** A whole chunk is taken as it is, so that voxels which nothing has read stay ungenerated. */
    private static void lay(VoxelVolume volume, VolumeBuilder out) {
        if (volume.region().equals(out.region())) {
            out.grid().reset(volume.grid());
        } else {
            out.paste(volume);
        }
    }

    private Stroke patch(VoxelPatch patch) {
        patch.applyTo(nowhere());
        return new Stroke(
                boxesOf(patch.chunks()),
                // A block takes about as long as a quarter of a cubic metre of a stamp.
                patch.blockCount() / 4.0,
                OWN_BYTES + patch.bytes(),
                Manner.BY_CHUNK,
                patch::applyTo);
    }

    private Stroke where(Edit.FillWhere where) {
        requireId(where.id());
        Box voxels = clip(where.min(), where.max());
        Box in = voxels.touched(level);
        CellPredicate test = where.test();
        CellPredicate inCells =
                level == 0 ? test : (x, y, z) -> test.test(x << level, y << level, z << level);
        return inBox(
                voxels,
                0,
                Manner.IN_TILES,
                out ->
                        out.fillWhere(
                                in.minX(),
                                in.minY(),
                                in.minZ(),
                                in.maxX(),
                                in.maxY(),
                                in.maxZ(),
                                where.id(),
                                inCells));
    }

    private Stroke columns(Edit.FillColumns columns) {
        new ColumnBrush(NOTHING, columns.layers(), columns.height()).accept(nowhere());
        Box voxels = clip(columns.min(), columns.max());
        ColumnHeight height = columns.height();
        ColumnHeight inCells =
                level == 0
                        ? height
                        : (x, z) -> Math.ceilDiv(height.topAt(x << level, z << level), 1 << level);
        return inBox(
                voxels,
                0,
                Manner.IN_TILES,
                new ColumnBrush(voxels.touched(level), columns.layers(), inCells));
    }

    private Stroke map(Edit.MapVoxels map) {
        Box voxels = clip(map.min(), map.max());
        CellMapper function = map.function();
        CellMapper inCells =
                level == 0
                        ? function
                        : (x, y, z, id) -> function.map(x << level, y << level, z << level, id);
        var allowance = new Allowance(memory.workingRoom());
        return inBox(
                voxels,
                0,
                Manner.ON_THE_SPOT,
                out -> map(voxels.touched(level), inCells, out, allowance));
    }

    /** Goes by rows of blocks, since a function may make even one chunk larger than the heap. */
    private static void map(
            Box cells, CellMapper function, VolumeBuilder out, Allowance allowance) {
        Box in = cells.intersect(VoxelBoxes.cellsOf(out.region()));
        Box blocks = in.touched(Units.BLOCK_LEVEL);
        for (int y = blocks.minY(); y < blocks.maxY(); y++) {
            for (int z = blocks.minZ(); z < blocks.maxZ(); z++) {
                var row = new Box(blocks.minX(), y, z, blocks.maxX(), y + 1, z + 1);
                Box part = row.scaled(Block.CELLS).intersect(in);
                out.map(
                        part.minX(),
                        part.minY(),
                        part.minZ(),
                        part.maxX(),
                        part.maxY(),
                        part.maxZ(),
                        function);
                row.forEach((i, j, k) -> allowance.take(out.grid().pack(i, j, k).bytes()));
            }
        }
    }

    private Stroke inBox(Box voxels, long bytes, Manner manner, Consumer<VolumeBuilder> brush) {
        return voxels.isEmpty()
                ? new Stroke(List.of(), 0, 0, manner, brush)
                : new Stroke(
                        List.of(voxels.touched(level).scaled(1 << level)),
                        voxels.volume() / VOXELS_A_CUBIC_METRE,
                        OWN_BYTES + bytes,
                        manner,
                        brush);
    }

    private List<Box> boxesOf(Set<ChunkCoord> chunks) {
        List<Box> boxes = new ArrayList<>();
        for (ChunkCoord chunk : chunks) {
            if (contains(chunk)) {
                boxes.add(VoxelBoxes.voxelsOf(chunk));
            } else if (!bounded) {
                throw outside(chunk.toString());
            }
        }
        return boxes;
    }

    private Box clip(Vector3ic min, Vector3ic max) {
        Box box = Box.between(min, max);
        if (!bounded && !box.isEmpty() && !world.contains(box)) {
            throw outside("A part of " + box);
        }
        return box.intersect(world);
    }

    private VolumeBuilder nowhere() {
        return new VolumeBuilder(
                palette, Region.cube(level, 0, Integer.MIN_VALUE >> level, 0, Bricks.EDGE));
    }

    private void requireId(int id) {
        if (id != Palette.AIR) {
            palette.material(id);
        }
    }

    private static int clamp(long voxel) {
        return Math.clamp(voxel, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private static IllegalArgumentException outside(String what) {
        return new IllegalArgumentException(
                what + " is outside the world, which ends 33,000 km from zero");
    }

    private static void requireFewChunks(double count) {
        if (count > MAX_CHUNKS) {
            throw new IllegalArgumentException(
                    "One edit may touch at most %d chunks, not %.0f".formatted(MAX_CHUNKS, count));
        }
    }
}
