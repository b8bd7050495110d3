package org.ragnavoxel.nav.internal.mesh;

import static org.recast4j.recast.RecastConstants.RC_BORDER_REG;
import static org.recast4j.recast.RecastConstants.RC_NOT_CONNECTED;
import static org.recast4j.recast.RecastConstants.RC_NULL_AREA;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.recast4j.recast.CompactCell;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.ContourSet;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastCommon;
import org.recast4j.recast.RecastContour;
import org.recast4j.recast.RecastMesh;
import org.recast4j.recast.Telemetry;

/** Divides the floors of a tile into sheets, and has Recast cover those with convex polygons. */
final class Outlines {
    static final int MOST_CORNERS = 8;

    /**
     * In columns. A diagonal wall is straight from 0.71, and a passage of one stays open up to 1.
     */
    private static final float MOST_ERROR = 0.9f;

    /** Recast's time grows with the cube of an outline's corners, so one with more is divided. */
    private static final int MOST_OUTLINE_CORNERS = 160;

    /** Recast reports here what it could not do, and goes on without it. */
    private static final class Failures extends Telemetry {
        @Override
        public void startTimer(String name) {}

        @Override
        public void stopTimer(String name) {}

        @Override
        public void warn(String message) {
            throw new IllegalStateException(message);
        }
    }

    /** The sheet of region N is at N - 1. */
    final List<Sheet> sheets = new ArrayList<>();

    final PolyMesh polygons;

    private final Failures failures = new Failures();
    private final Floors floors;
    private final CompactHeightfield field;
    private final int[] covers;

    // For each column, the last region that has taken a floor there, and that floor's height.
    private final int[] takenBy;
    private final int[] takenAt;

    Outlines(Floors floors) {
        this.floors = floors;
        field = floors.field;
        covers = field.areas.clone();
        takenBy = new int[field.cells.length];
        takenAt = new int[field.cells.length];
        PolyMesh made;
        try {
            ContourSet contours = trace(Tile.EDGE, Tile.EDGE);
            if (contours.conts.stream()
                    .anyMatch(contour -> contour.nverts > MOST_OUTLINE_CORNERS)) {
                contours = trace(Tile.EDGE / 4, Tile.EDGE / 4);
            }
            made = RecastMesh.buildPolyMesh(failures, contours, MOST_CORNERS);
        } catch (RuntimeException _) {
            // Simplified outlines can cross in a cluttered place. Rectangles cannot.
            made = RecastMesh.buildPolyMesh(failures, trace(Tile.EDGE, 1), MOST_CORNERS);
        }
        polygons = made;
    }

    /** Makes sheets that keep to a grid of so many columns and rows, and returns their outlines. */
    private ContourSet trace(int columns, int rows) {
        sheets.clear();
        field.areas = covers.clone();
        markRim();
        Arrays.fill(takenBy, 0);
        int[] queue = new int[2 * field.spanCount];
        for (int at = 0; at < field.cells.length; at++) {
            CompactCell cell = field.cells[at];
            for (int floor = cell.index; floor < cell.index + cell.count; floor++) {
                if (covers[floor] != RC_NULL_AREA && field.spans[floor].reg == 0) {
                    queue[0] = floor;
                    queue[1] = at;
                    flood(queue, columns, rows);
                }
            }
        }
        field.maxRegions = sheets.size();
        return RecastContour.buildContours(failures, field, rows == 1 ? 0.1f : MOST_ERROR, 0, 0);
    }

    /** Gives each side of the rim a region, and takes away the ways to what is not walkable. */
    private void markRim() {
        for (int at = 0; at < field.cells.length; at++) {
            int x = at % field.width - floors.rim;
            int z = at / field.width - floors.rim;
            int side = z < 0 ? 1 : z >= Tile.EDGE ? 2 : x < 0 ? 3 : x >= Tile.EDGE ? 4 : 0;
            CompactCell cell = field.cells[at];
            for (int floor = cell.index; floor < cell.index + cell.count; floor++) {
                boolean walkable = covers[floor] != RC_NULL_AREA;
                field.spans[floor].reg = side == 0 || !walkable ? 0 : RC_BORDER_REG | side;
                for (int direction = 0; direction < 4; direction++) {
                    int next = floors.neighbour(floor, direction);
                    if (next == Floors.NONE || covers[next] == RC_NULL_AREA) {
                        RecastCommon.SetCon(field.spans[floor], direction, RC_NOT_CONNECTED);
                    }
                }
            }
        }
    }

    /** Makes a sheet of what can be reached from the floor and the column that begin a queue. */
    private void flood(int[] queue, int columns, int rows) {
        int fromX = floors.rim + (queue[1] % field.width - floors.rim) / columns * columns;
        int fromZ = floors.rim + (queue[1] / field.width - floors.rim) / rows * rows;
        int region = sheets.size() + 1;
        int cover = covers[queue[0]];
        field.spans[queue[0]].reg = region;
        takenBy[queue[1]] = region;
        takenAt[queue[1]] = field.spans[queue[0]].y;
        int end = 2;
        for (int head = 0; head < end; head += 2) {
            // Recast keeps the shape of a border between regions only if their areas differ.
            field.areas[queue[head]] = Ground.COVERS.size() + region;
            for (int direction = 0; direction < 4; direction++) {
                int next = floors.neighbour(queue[head], direction);
                int at =
                        queue[head + 1]
                                + Floors.STEP_X[direction]
                                + field.width * Floors.STEP_Z[direction];
                if (next != Floors.NONE
                        && covers[next] == cover
                        && field.spans[next].reg == 0
                        && Integer.compareUnsigned(at % field.width - fromX, columns) < 0
                        && Integer.compareUnsigned(at / field.width - fromZ, rows) < 0
                        && isFree(at, field.spans[next].y, region)) {
                    field.spans[next].reg = region;
                    takenBy[at] = region;
                    takenAt[at] = field.spans[next].y;
                    queue[end++] = next;
                    queue[end++] = at;
                }
            }
        }
        sheets.add(sheetOf(Ground.COVERS.get(cover - 1), Arrays.copyOf(queue, end)));
    }

    /**
     * Returns whether a region may take a floor. Polygons read heights from up to two columns past
     * their own, so a ramp and the ground that it overhangs must not come that near in one sheet.
     */
    private boolean isFree(int at, int height, int region) {
        int most = Math.min(floors.gait.height(), 2 * floors.gait.climb());
        for (int row = at - 2 * field.width; row <= at + 2 * field.width; row += field.width) {
            for (int near = row - 2; near <= row + 2; near++) {
                if (takenBy[near] == region && Math.abs(takenAt[near] - height) > most) {
                    return false;
                }
            }
        }
        return takenBy[at] != region;
    }

    private Sheet sheetOf(Ground.Cover cover, int[] members) {
        int minX = Integer.MAX_VALUE;
        int minZ = Integer.MAX_VALUE;
        int maxX = 0;
        int maxZ = 0;
        for (int i = 1; i < members.length; i += 2) {
            minX = Math.min(minX, members[i] % field.width);
            maxX = Math.max(maxX, members[i] % field.width);
            minZ = Math.min(minZ, members[i] / field.width);
            maxZ = Math.max(maxZ, members[i] / field.width);
        }
        int rim = floors.rim;
        var sheet =
                new Sheet(
                        cover,
                        minX - rim,
                        minZ - rim,
                        maxX - minX + 1,
                        maxZ - minZ + 1,
                        floors.base + field.spans[members[0]].y);
        for (int i = 0; i < members.length; i += 2) {
            int at = members[i + 1];
            sheet.set(
                    at % field.width - rim,
                    at / field.width - rim,
                    floors.base + field.spans[members[i]].y);
        }
        return sheet;
    }
}
