package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The utilisation at which cells fail, in one cube of 32 cells a side. It is set when damage first
 * loads a cell heavily, and is saved, so that many small cuts count as one large one.
 *
 * @param cells for each, its limit's power of 1.05 in bits 0 to 7, its place in the cube in 8 to
 *     22, and in bit 23 whether it was found for a structure that was solved only in part
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record LoadLimits(int x, int y, int z, int[] cells) {
    static final int SHIFT = 5;

    private static final double STEP = 1.05;
    private static final int PARTIAL = 1 << 23;
    private static final int MASK = (1 << SHIFT) - 1;

    /** Returns the limits of one kind that some cells have. Of two for a cell, the lower counts. */
    static Map<GridPoint, Double> unpack(
            List<LoadLimits> cubes, Set<GridPoint> cells, boolean complete) {
        Set<GridPoint> wanted = new HashSet<>();
        cells.forEach(cell -> wanted.add(cell.coarser(SHIFT)));
        Map<GridPoint, Double> limits = new HashMap<>();
        for (LoadLimits cube : cubes) {
            if (wanted.contains(cube.cube())) {
                for (int entry : cube.cells) {
                    GridPoint cell = cube.cellOf(entry);
                    if (complete == ((entry & PARTIAL) == 0) && cells.contains(cell)) {
                        limits.merge(cell, StrictMath.pow(STEP, entry & 0xFF), Math::min);
                    }
                }
            }
        }
        return limits;
    }

    /** Packs limits of at least 1, and rounds them up. */
    static List<LoadLimits> pack(Map<GridPoint, Double> limits, boolean complete) {
        Map<GridPoint, IntStream.Builder> byCube = new TreeMap<>();
        limits.forEach(
                (cell, limit) -> {
                    int place =
                            (cell.x() & MASK)
                                    | (cell.y() & MASK) << SHIFT
                                    | (cell.z() & MASK) << (2 * SHIFT);
                    double power = Math.ceil(StrictMath.log(limit) / StrictMath.log(STEP));
                    byCube.computeIfAbsent(cell.coarser(SHIFT), _ -> IntStream.builder())
                            .add(
                                    (complete ? 0 : PARTIAL)
                                            | place << 8
                                            | (int) Math.min(power, 0xFF));
                });
        List<LoadLimits> cubes = new ArrayList<>();
        byCube.forEach(
                (cube, cells) ->
                        cubes.add(
                                new LoadLimits(
                                        cube.x(),
                                        cube.y(),
                                        cube.z(),
                                        cells.build().sorted().toArray())));
        return cubes;
    }

    GridPoint cube() {
        return new GridPoint(x, y, z);
    }

    /** Returns it without some cells. */
    LoadLimits without(Predicate<GridPoint> gone) {
        return new LoadLimits(
                x, y, z, IntStream.of(cells).filter(entry -> !gone.test(cellOf(entry))).toArray());
    }

    private GridPoint cellOf(int entry) {
        return new GridPoint(
                x << SHIFT | (entry >> 8 & MASK),
                y << SHIFT | (entry >> (8 + SHIFT) & MASK),
                z << SHIFT | (entry >> (8 + 2 * SHIFT) & MASK));
    }

    /** Returns this with the cells of another in the same cube. */
    LoadLimits and(LoadLimits more) {
        return new LoadLimits(
                x, y, z, IntStream.concat(IntStream.of(cells), IntStream.of(more.cells)).toArray());
    }
}
