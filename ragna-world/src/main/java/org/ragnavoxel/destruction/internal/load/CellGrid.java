package org.ragnavoxel.destruction.internal.load;

import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Voxels by cell of the load graph, and which cells are ground: so broadly joined to an anchor that
 * they are taken not to move. For one thread.
 */
final class CellGrid {
    /** Ground is at least 6 cells wide, or 3 m. These rows and columns of a square are tested. */
    private static final int[] SAMPLES = {5, 2, 0};

    /** Over a hollow, it is also this many thick: 1.5 m. */
    private static final int THICK_LAYERS = 3;

    /** A mound is at least 3 cells wide, or 1.5 m, and is ground up to 2 cells over the rest. */
    private static final int[] MOUND_SAMPLES = {2, 1, 0};

    private static final int MOUND_LAYERS = 2;

    /** A thick body of more cells than this, about 1,000 m³, is ground whatever it stands on. */
    private static final int MOST_THICK_CELLS = 8000;

    /** The last is tried first, so a search makes for the ground. */
    private static final int[] FACES = {3, 4, 5, 0, 1, 2};

    /**
     * The blocks that were used last are found by the low bits of their places, this many for each
     * axis.
     */
    private static final int RECENT_BITS = 3;

    // The bits of what is known of a cell. The lowest two are its fill, or 0.
    private static final int EMPTY = 1;
    private static final int SOLID = 2;
    private static final int PARTIAL = 3;
    private static final int BROAD = 4;
    private static final int NARROW = 8;
    private static final int GROUND = 16;
    private static final int NO_GROUND = 32;
    private static final int TOUCHING = 64;
    private static final int APART = 128;

    private static final class BlockState {
        final GridPoint place;

        /** Null for an anchor. */
        final @Nullable Block block;

        final byte[] cells;
        @Nullable Boolean founded;

        BlockState(GridPoint place, @Nullable Block block, int cells) {
            this.place = place;
            this.block = block;
            this.cells = new byte[cells];
        }
    }

    final ShapeCache shapes;
    final Grades grades;

    /** A block is {@code 1 << blockShift} cells wide. */
    final int blockShift;

    private final Function<GridPoint, Block> source;
    private final @Nullable Predicate<GridPoint> anchors;
    private final Map<GridPoint, BlockState> blocks = new HashMap<>();

    /** If this is of the undamaged state, the grid with the damage. */
    private @Nullable CellGrid damaged;

    private final @Nullable BlockState[] recent = new BlockState[1 << (3 * RECENT_BITS)];

    /**
     * Takes the blocks by their places.
     *
     * @param anchors the blocks that are not read and hold whatever touches them; null for a loose
     *     piece, which has no ground either
     */
    CellGrid(
            ShapeCache shapes,
            Function<GridPoint, Block> source,
            @Nullable Predicate<GridPoint> anchors) {
        this.shapes = shapes;
        this.source = source;
        this.anchors = anchors;
        grades = shapes.grades;
        blockShift = 6 - grades.cellShift;
    }

    /**
     * Returns the grid of the same place before its damage. Ground that the damage has made too
     * thin is none there either, or its load would seem to have risen from nothing.
     */
    CellGrid undamaged(Function<GridPoint, Block> before) {
        var whole = new CellGrid(shapes, before, anchors);
        whole.damaged = this;
        return whole;
    }

    /** Returns the block around a cell, or null if that is an anchor. */
    @Nullable Block blockAround(GridPoint cell) {
        return stateAround(cell).block;
    }

    /** Returns the blocks that have been read so far. */
    Map<GridPoint, Block> blocksRead() {
        Map<GridPoint, Block> read = new HashMap<>();
        blocks.forEach(
                (place, state) -> {
                    if (state.block != null) {
                        read.put(place, state.block);
                    }
                });
        return read;
    }

    boolean isEmpty(GridPoint cell) {
        return fillOf(cell) == EMPTY;
    }

    boolean isGround(GridPoint cell) {
        if (anchors == null || fillOf(cell) != SOLID) {
            return false;
        }
        if (damaged != null) {
            return damaged.isGround(cell) || (damaged.isEmpty(cell) && isFoundation(cell));
        }
        int known = knownOf(cell) & (GROUND | NO_GROUND);
        return (known != 0
                        ? known
                        : note(cell, isBroad(cell) || isMound(cell) ? GROUND : NO_GROUND))
                == GROUND;
    }

    /** Returns whether a cell is ground or within two cells of it, as the surface of terrain is. */
    boolean isNearGround(GridPoint cell) {
        if (isGround(cell) || touchesGround(cell)) {
            return true;
        }
        for (int face = 0; face < 6; face++) {
            GridPoint other = cell.across(face);
            if (!isEmpty(other) && touchesGround(other)) {
                return true;
            }
        }
        return false;
    }

    boolean touchesGround(GridPoint cell) {
        int known = knownOf(cell) & (TOUCHING | APART);
        for (int face = 0; known == 0 && face < 6; face++) {
            known = isGround(cell.across((face + 2) % 6)) ? TOUCHING : 0;
        }
        return note(cell, known == 0 ? APART : known) == TOUCHING;
    }

    /** Returns whether a solid cell is a foundation, or is joined to one by thick cells. */
    private boolean isBroad(GridPoint cell) {
        int known = knownOf(cell) & (BROAD | NARROW);
        return known != 0 ? known == BROAD : findFoundation(cell);
    }

    /** Without mounds, a load graph would spread from hilltop to hilltop. */
    private boolean isMound(GridPoint cell) {
        // The foot of a wall is none.
        if (!isEmpty(new GridPoint(cell.x(), cell.y() + MOUND_LAYERS + 1, cell.z()))) {
            return false;
        }
        GridPoint below = cell.across(2);
        for (int layers = 1; layers <= MOUND_LAYERS && isSolid(below); layers++) {
            if (isBroad(below)) {
                int height = layers + 1;
                return isInSquare(below, MOUND_SAMPLES, foot -> isSolidUpwards(foot, height));
            }
            below = below.across(2);
        }
        return false;
    }

    private boolean isFoundation(GridPoint cell) {
        return isFounded(cell) && isInSquare(cell, SAMPLES, this::isFounded);
    }

    /** Searches through thick cells for a wide foundation, and notes the answer for them all. */
    private boolean findFoundation(GridPoint start) {
        Set<GridPoint> reached = new HashSet<>();
        var open = new ArrayDeque<>(List.of(start));
        boolean found = false;
        while (!open.isEmpty() && !found) {
            GridPoint cell = open.removeLast();
            if (reached.contains(cell) || !isSolid(cell)) {
                continue;
            }
            int known = knownOf(cell) & (BROAD | NARROW);
            if (known != 0) {
                found = known == BROAD;
            } else if (blockAround(cell) == null || isFoundation(cell)) {
                found = true;
                reached.add(cell);
            } else if (isThick(cell)) {
                reached.add(cell);
                found = reached.size() > MOST_THICK_CELLS;
                for (int face : FACES) {
                    open.add(cell.across(face));
                }
            } else {
                note(cell, NARROW);
            }
        }
        for (GridPoint cell : reached) {
            note(cell, found ? BROAD : NARROW);
        }
        return found;
    }

    /** Tests samples of the four level squares that have a corner at a cell, until one passes. */
    private static boolean isInSquare(GridPoint corner, int[] samples, Predicate<GridPoint> test) {
        for (int way = 0; way < 4; way++) {
            boolean passes = true;
            for (int at = 0; passes && at < samples.length * samples.length; at++) {
                int x = samples[at / samples.length] * (1 - 2 * (way & 1));
                int z = samples[at % samples.length] * (1 - (way & 2));
                passes = test.test(new GridPoint(corner.x() + x, corner.y(), corner.z() + z));
            }
            if (passes) {
                return true;
            }
        }
        return false;
    }

    private boolean isThick(GridPoint cell) {
        for (int lowest = cell.y() + 1 - THICK_LAYERS; lowest <= cell.y(); lowest++) {
            var corner = new GridPoint(cell.x(), lowest, cell.z());
            if (isSolidUpwards(corner, THICK_LAYERS)
                    && isInSquare(corner, SAMPLES, foot -> isSolidUpwards(foot, THICK_LAYERS))) {
                return true;
            }
        }
        return false;
    }

    private boolean isSolidUpwards(GridPoint cell, int layers) {
        for (int layer = 0; layer < layers; layer++) {
            if (!isSolid(new GridPoint(cell.x(), cell.y() + layer, cell.z()))) {
                return false;
            }
        }
        return true;
    }

    boolean isSolid(GridPoint cell) {
        return fillOf(cell) == SOLID;
    }

    /** Returns whether all is solid from a cell down to an anchor. */
    private boolean isFounded(GridPoint cell) {
        for (GridPoint at = cell; isSolid(at); at = at.across(2)) {
            if (isBlockFounded(at.coarser(blockShift))) {
                return true;
            }
        }
        return false;
    }

    private boolean isBlockFounded(GridPoint place) {
        BlockState state = state(place.x(), place.y(), place.z());
        if (state.founded == null) {
            state.founded =
                    state.block == null
                            || (fillOf(state.block, Box.cube(0, 0, 0, Block.CELLS)) == SOLID
                                    && isBlockFounded(place.across(2)));
        }
        return state.founded;
    }

    private BlockState stateAround(GridPoint cell) {
        return state(cell.x() >> blockShift, cell.y() >> blockShift, cell.z() >> blockShift);
    }

    private BlockState state(int x, int y, int z) {
        int mask = (1 << RECENT_BITS) - 1;
        int slot = ((y & mask) << RECENT_BITS | (z & mask)) << RECENT_BITS | (x & mask);
        BlockState state = recent[slot];
        if (state == null || state.place.x() != x || state.place.y() != y || state.place.z() != z) {
            state = blocks.computeIfAbsent(new GridPoint(x, y, z), this::read);
            recent[slot] = state;
        }
        return state;
    }

    private BlockState read(GridPoint place) {
        boolean anchor = anchors != null && anchors.test(place);
        return new BlockState(place, anchor ? null : source.apply(place), 1 << (3 * blockShift));
    }

    private int knownOf(GridPoint cell) {
        return stateAround(cell).cells[indexOf(cell)];
    }

    /** Returns the bits. */
    private int note(GridPoint cell, int bits) {
        stateAround(cell).cells[indexOf(cell)] |= (byte) bits;
        return bits;
    }

    /** Returns a cell's place within its block. */
    private int indexOf(GridPoint cell) {
        int mask = (1 << blockShift) - 1;
        return ((cell.y() & mask) << blockShift | (cell.z() & mask)) << blockShift
                | (cell.x() & mask);
    }

    private int fillOf(GridPoint cell) {
        int known = knownOf(cell) & PARTIAL;
        if (known != 0) {
            return known;
        }
        Block block = blockAround(cell);
        return note(cell, block == null ? SOLID : fillOf(block, shapes.voxelsOf(cell)));
    }

    private int fillOf(Block block, Box voxels) {
        if (block.uniformId() != MIXED) {
            return grades.of(block.uniformId()) == Grades.NONE ? EMPTY : SOLID;
        }
        boolean byVoxel = voxels.maxX() - voxels.minX() < 8;
        Box units = byVoxel ? voxels : voxels.touched(3);

        int seen = 0;
        for (int y = units.minY(); y < units.maxY(); y++) {
            for (int z = units.minZ(); z < units.maxZ() && seen != PARTIAL; z++) {
                for (int x = units.minX(); x < units.maxX(); x++) {
                    int brick = Block.brickIndex(x, y, z);
                    int id = byVoxel ? block.get(x, y, z) : block.brickId(brick);
                    for (int i = id == MIXED ? block.idCount(brick) - 1 : 0; i >= 0; i--) {
                        seen |=
                                grades.of(id == MIXED ? block.id(brick, i) : id) == Grades.NONE
                                        ? EMPTY
                                        : SOLID;
                    }
                }
            }
        }
        return seen;
    }
}
