package org.ragnavoxel.physics.internal.character;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Covers a model's hard voxels with boxes, block by block as they are asked for. A character meets
 * these and not the hulls, which would fill the rooms and doorways of a house.
 */
public final class BoxCover {
    /** What is rough is covered by boxes of this size, and by twice that on a small model. */
    private static final double GRAIN_METRES = 0.07;

    private static final double SMALL_METRES = 1.5;

    private final VoxelShape shape;
    private final double grainCells;
    private final Map<Box, List<Box>> byBlock = new HashMap<>();
    private final long[] hard = new long[EDGE];
    private final long[] part = new long[EDGE];

    public BoxCover(VoxelShape shape) {
        this.shape = shape;
        boolean small = shape.longestEdge() < SMALL_METRES;
        grainCells = (small ? 2 : 1) * GRAIN_METRES / shape.cells().region().cellMetres();
    }

    /** Visits the boxes that overlap one, all in the model's cells. */
    public void forEachIn(Box cells, Consumer<Box> visitor) {
        Box bricks = shape.cells().grid().bricks();
        Box wanted = cells.touched(3).intersect(bricks);
        if (!wanted.isEmpty()) {
            wanted.touched(3)
                    .forEach(
                            (x, y, z) -> {
                                for (Box box :
                                        byBlock.computeIfAbsent(
                                                bricks.inBlock(x, y, z), this::cover)) {
                                    if (box.overlaps(cells)) {
                                        visitor.accept(box);
                                    }
                                }
                            });
        }
    }

    private List<Box> cover(Box bricks) {
        Block block =
                shape.cells()
                        .grid()
                        .block(bricks.minX() >> 3, bricks.minY() >> 3, bricks.minZ() >> 3);
        if (block.uniformId() != MIXED) {
            return shape.materials().is(block.uniformId(), PhysicsMaterials.HARD)
                    ? List.of(bricks.scaled(EDGE))
                    : List.of();
        }
        List<Box> boxes = new ArrayList<>();
        bricks.forEach(
                (x, y, z) -> {
                    shape.materials()
                            .select(block, Block.brickIndex(x, y, z), PhysicsMaterials.HARD, hard);
                    split(Box.cube(EDGE * x, EDGE * y, EDGE * z, EDGE), boxes);
                });
        return joined(joined(joined(boxes, 1, 0, 0), 0, 0, 1), 0, 1, 0);
    }

    /** Adds the tight box around the hard cells in a cube, or around those of each eighth. */
    private void split(Box cube, List<Box> out) {
        int edge = cube.maxX() - cube.minX();
        cube.maskInBrick(cube.minX() >> 3, cube.minY() >> 3, cube.minZ() >> 3, part);
        for (int y = 0; y < EDGE; y++) {
            part[y] &= hard[y];
        }
        if (CellMasks.isEmpty(part)) {
            return;
        }
        Box tight =
                Bricks.bounds(part)
                        .moved(cube.minX() & -EDGE, cube.minY() & -EDGE, cube.minZ() & -EDGE);
        if (edge <= grainCells || tight.count() == CellMasks.count(part)) {
            out.add(tight);
            return;
        }
        int half = edge / 2;
        Box.cube(0, 0, 0, 2)
                .forEach(
                        (x, y, z) ->
                                split(
                                        Box.cube(
                                                cube.minX() + half * x,
                                                cube.minY() + half * y,
                                                cube.minZ() + half * z,
                                                half),
                                        out));
    }

    /** Joins boxes that share a whole face across one axis. They come in rising order along it. */
    private static List<Box> joined(List<Box> boxes, int x, int y, int z) {
        List<Box> out = new ArrayList<>();
        Map<Box, Integer> byEnd = new HashMap<>();
        for (Box box : boxes) {
            Integer before = byEnd.remove(box.intersect(boxBefore(box, x, y, z)));
            if (before == null) {
                before = out.size();
                out.add(box);
            }
            out.set(before, out.get(before).union(box));
            byEnd.put(box.intersect(boxBefore(box, -x, -y, -z)), before);
        }
        return out;
    }

    /** Returns the box moved back by its own length, so that the two have a face in common. */
    private static Box boxBefore(Box box, int x, int y, int z) {
        return box.moved(
                x * (box.minX() - box.maxX()),
                y * (box.minY() - box.maxY()),
                z * (box.minZ() - box.maxZ()));
    }
}
