package org.ragnavoxel.nav.internal.mesh;

import static org.recast4j.recast.RecastConstants.RC_NOT_CONNECTED;
import static org.recast4j.recast.RecastConstants.RC_NULL_AREA;

import java.util.Arrays;
import org.ragnavoxel.nav.internal.columns.Columns;
import org.recast4j.recast.CompactCell;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.CompactSpan;
import org.recast4j.recast.RecastArea;
import org.recast4j.recast.RecastCommon;
import org.recast4j.recast.Telemetry;

/**
 * The floors of a tile that a character can walk on, as Recast's compact heightfield. Recast tells
 * slopes from steps by the triangles that it is given; here that is done from the heights alone, by
 * the rules of the character controller.
 */
final class Floors {
    /** Recast's four directions. */
    static final int[] STEP_X = {-1, 0, 1, 0};

    static final int[] STEP_Z = {0, 1, 0, -1};
    static final int NONE = -1;

    /** Recast has six bits for the number of a floor in its column. */
    private static final int MOST_FLOORS = RC_NOT_CONNECTED - 1;

    /** A slope is also measured over so many columns each way, since a rough one has flat spots. */
    private static final int WINDOW = 3;

    /** So many steep columns in a row may be the rounded edge of a step. */
    private static final int WIDEST_RISER = 2;

    /**
     * The area of a floor is the place of its cover in {@link Ground#COVERS} plus one. Heights
     * count from {@link #base}.
     */
    final CompactHeightfield field = new CompactHeightfield();

    /** The columns by which the field reaches past the tile. */
    final int rim;

    final int base;
    final Gait gait;

    private final Ground ground;

    /** Four for each floor: the one that it leads to in each direction, or {@link #NONE}. */
    private int[] neighbours = {};

    Floors(Ground ground) {
        this.ground = ground;
        gait = ground.gait;
        rim = Math.min(Ground.RIM, gait.erosion() + WINDOW + WIDEST_RISER + 2);
        field.width = Tile.EDGE + 2 * rim;
        field.height = field.width;
        field.borderSize = rim;
        base = findFloors();
        connect();
        removeSteep();
        RecastArea.erodeWalkableArea(new Telemetry(), gait.erosion(), field);
        removeCramped();
    }

    int neighbour(int floor, int direction) {
        return neighbours[4 * floor + direction];
    }

    boolean isWalkable(int floor) {
        return floor != NONE && field.areas[floor] != RC_NULL_AREA;
    }

    /** Returns the height of the lowest. */
    private int findFloors() {
        Columns solid = ground.solid;
        field.cells = new CompactCell[field.width * field.width];
        CompactSpan[] spans = new CompactSpan[solid.count()];
        int[] areas = new int[solid.count()];
        int count = 0;
        int lowest = Columns.TOP;
        for (int at = 0; at < field.cells.length; at++) {
            int x = at % field.width - rim;
            int z = at / field.width - rim;
            int column = Ground.column(x, z);
            var cell = new CompactCell();
            field.cells[at] = cell;
            cell.index = count;
            for (int span = solid.first(column);
                    span < solid.end(column) && cell.count < MOST_FLOORS;
                    span++) {
                int floor = solid.top(span);
                long room = (long) solid.ceiling(column, span) - floor;
                Ground.Cover cover = ground.coverOf(x, z, floor);
                if (room >= gait.height() && (cover != Ground.Cover.DEEP_WATER || gait.swims())) {
                    spans[count] = new CompactSpan();
                    spans[count].y = floor;
                    spans[count].h = (int) Math.min(room, Short.MAX_VALUE);
                    areas[count++] = Ground.COVERS.indexOf(cover) + 1;
                    cell.count++;
                    lowest = Math.min(lowest, floor);
                }
            }
        }
        field.spanCount = count;
        field.spans = Arrays.copyOf(spans, count);
        field.areas = Arrays.copyOf(areas, count);
        for (CompactSpan span : field.spans) {
            span.y -= lowest;
        }
        return lowest;
    }

    private void connect() {
        neighbours = new int[4 * field.spanCount];
        Arrays.fill(neighbours, NONE);
        int climb = gait.climb();
        for (int at = 0; at < field.cells.length; at++) {
            CompactCell cell = field.cells[at];
            for (int direction = 0; direction < 4; direction++) {
                int x = at % field.width + STEP_X[direction];
                int z = at / field.width + STEP_Z[direction];
                boolean inside = Math.min(x, z) >= 0 && Math.max(x, z) < field.width;
                CompactCell next = inside ? field.cells[z * field.width + x] : new CompactCell();
                for (int floor = cell.index; floor < cell.index + cell.count; floor++) {
                    CompactSpan own = field.spans[floor];
                    int found = RC_NOT_CONNECTED;
                    for (int i = 0; i < next.count; i++) {
                        CompactSpan other = field.spans[next.index + i];
                        int room =
                                Math.min(own.y + own.h, other.y + other.h)
                                        - Math.max(own.y, other.y);
                        if (Math.abs(own.y - other.y) <= climb && room >= gait.height()) {
                            found = i;
                            neighbours[4 * floor + direction] = next.index + i;
                        }
                    }
                    RecastCommon.SetCon(own, direction, found);
                }
            }
        }
    }

    private void removeSteep() {
        boolean[] firm = new boolean[field.spanCount];
        for (int floor = 0; floor < firm.length; floor++) {
            firm[floor] = isFirm(floor);
        }
        for (int floor = 0; floor < firm.length; floor++) {
            if (!firm[floor]
                    && !isRiser(floor, 0, firm)
                    && !isRiser(floor, 1, firm)
                    && !isRough(floor)) {
                field.areas[floor] = RC_NULL_AREA;
            }
        }
    }

    /** Returns whether a floor is the tread of a step, or on a slope that is gentle enough. */
    private boolean isFirm(int floor) {
        int alongX = gentlerRise(floor, 0);
        int alongZ = gentlerRise(floor, 1);
        if (alongX == 0 && alongZ == 0) {
            return true;
        }
        double most = gait.gradient();
        return alongX * alongX + alongZ * alongZ <= (most + 1) * (most + 1)
                && isGentleAround(floor);
    }

    private boolean isGentleAround(int floor) {
        double wideX = meanRise(floor, 0);
        double wideZ = meanRise(floor, 1);
        double most = Math.max(gait.gradient(), gait.step() / (2.0 * WINDOW));
        return wideX * wideX + wideZ * wideZ <= most * most;
    }

    /** Returns whether it is on a bump of gentle ground, with no flank higher than a step. */
    private boolean isRough(int floor) {
        return isGentleAround(floor)
                && Math.max(
                                flank(floor, 0, 1) + flank(floor, 2, -1),
                                flank(floor, 0, -1) + flank(floor, 2, 1))
                        <= gait.step()
                && Math.max(
                                flank(floor, 1, 1) + flank(floor, 3, -1),
                                flank(floor, 1, -1) + flank(floor, 3, 1))
                        <= gait.step();
    }

    /**
     * Returns how far the floor goes on rising or falling in a direction, while it may be steep.
     */
    private int flank(int floor, int direction, int sign) {
        int at = floor;
        for (int i = 0; i < WINDOW + WIDEST_RISER; i++) {
            int next = neighbour(at, direction);
            if (next == NONE
                    || sign * (height(next) - height(at)) <= Math.sqrt(0.5) * gait.gradient()) {
                break;
            }
            at = next;
        }
        return Math.abs(height(at) - height(floor));
    }

    /** Returns the lesser difference to the two neighbours along an axis. */
    private int gentlerRise(int floor, int direction) {
        int least = Integer.MAX_VALUE;
        for (int way = direction; way < 4; way += 2) {
            int next = neighbour(floor, way);
            if (next != NONE) {
                least = Math.min(least, Math.abs(height(next) - height(floor)));
            }
        }
        return least == Integer.MAX_VALUE ? gait.height() : least;
    }

    private double meanRise(int floor, int direction) {
        int columns = 0;
        int rise = 0;
        for (int way = direction; way < 4; way += 2) {
            int end = floor;
            for (int i = 0; i < WINDOW && neighbour(end, way) != NONE; i++) {
                end = neighbour(end, way);
                columns++;
            }
            rise = height(end) - rise;
        }
        return columns == 0 ? 0 : rise / (double) columns;
    }

    /** Returns whether firm floors lie close by on both sides, all within a step of each other. */
    private boolean isRiser(int floor, int direction, boolean[] firm) {
        int low = height(floor);
        int high = low;
        int steep = 1;
        for (int way = direction; way < 4; way += 2) {
            int at = floor;
            do {
                at = neighbour(at, way);
                if (at == NONE || (!firm[at] && ++steep > WIDEST_RISER)) {
                    return false;
                }
                low = Math.min(low, height(at));
                high = Math.max(high, height(at));
            } while (!firm[at]);
        }
        return high - low <= gait.step();
    }

    /** Erosion knows nothing of corners that face each other, nor of a lintel beside a step. */
    private void removeCramped() {
        for (int at = 0; at < field.cells.length; at++) {
            int x = at % field.width - rim;
            int z = at / field.width - rim;
            boolean near = Math.min(x, z) >= -1 && Math.max(x, z) <= Tile.EDGE;
            CompactCell cell = field.cells[at];
            for (int floor = cell.index; floor < cell.index + cell.count; floor++) {
                if (isWalkable(floor) && !(near && ground.fits(x, z, base + height(floor)))) {
                    field.areas[floor] = RC_NULL_AREA;
                }
            }
        }
    }

    private int height(int floor) {
        return field.spans[floor].y;
    }
}
