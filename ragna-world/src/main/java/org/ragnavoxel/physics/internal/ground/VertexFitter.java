package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.physics.internal.ground.TileVoxels.CELL;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.joml.Vector3f;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.voxel.internal.mesh.Quad;

/**
 * Moves a vertex of a {@link SurfaceNet} onto the voxels around it. Where their faces lie in one
 * plane, it snaps to that plane, which keeps floors, walls and stairs exact. Where they step by one
 * or two voxels, they stand for a slope, and it goes to their middle. It reads only voxels that the
 * next tile has too, so both tiles agree on it.
 */
final class VertexFitter {
    /** How far along a terrace it looks for the next step, in voxels. */
    private static final int REACH = 28;

    /** A window's layer of faces that passes through its middle. */
    private static final int MIDDLE = CELL - 1;

    private static final long LAST_X = CellMasks.FIRST_X << 7;

    /** The result, in metres from the tile's corner. */
    final Vector3f point = new Vector3f();

    private final TileVoxels voxels;
    private final long[] window = new long[EDGE];
    private final int[] centre = new int[3];

    /** For each way of facing, the mask of the voxels just below such a face along its axis. */
    private final long[][] faces = new long[6][EDGE];

    /** For each way of facing, a bit for each layer that has such faces. */
    private final int[] layers = new int[6];

    private final Vector3f normal = new Vector3f();
    private final Vector3f sum = new Vector3f();
    private float rise;
    private float weight;

    VertexFitter(TileVoxels voxels) {
        this.voxels = voxels;
    }

    /**
     * Sets {@link #point}, and returns a bit for each axis on which it has snapped to a plane.
     *
     * @param facing a bit for each of {@link Quad}'s faces that the net has there
     */
    int fit(int cellX, int cellY, int cellZ, int facing, float voxelMetres) {
        centre[0] = CELL * cellX;
        centre[1] = CELL * cellY;
        centre[2] = CELL * cellZ;
        int snapped = look(facing);
        // From afar a window sees one corner of a slope, and would take that for a stair.
        if (Math.abs(point.get(point.maxComponent())) > 1.5f) {
            for (int axis = 0; axis < 3; axis++) {
                centre[axis] += Math.clamp(Math.round(point.get(axis)), -MIDDLE, MIDDLE);
            }
            snapped = look(facing);
        }
        point.add(centre[0], centre[1], centre[2]);
        if ((facing & (1 << Quad.POS_Y)) != 0 && followTerrace(CELL * cellX, CELL * cellZ)) {
            snapped &= ~2;
        }
        point.mul(voxelMetres).fma(-StaticMesh.SKIN_METRES, normal);
        return snapped;
    }

    /** Sets the point from the centre and the way out of the voxels, by the window there. */
    private int look(int facing) {
        findFaces();
        boolean blocky = true;
        for (int face = 0; face < 6; face++) {
            blocky &= !isStepped(face);
        }
        int snapped = 0;
        int count = 0;
        sum.zero();
        normal.zero();
        for (int face = 0; face < 6; face++) {
            if ((facing & (1 << face)) == 0 || layers[face] == 0) {
                continue;
            }
            int axis = face >> 1;
            // One row of faces is only the riser of a slope's step.
            if ((facing & (1 << (face ^ 1))) == 0
                    && !isStepped(face)
                    && (blocky
                            || CellMasks.count(faces[face])
                                    > EDGE * Integer.bitCount(layers[face]))) {
                snapped |= 1 << axis;
            } else {
                int added = addMiddles(face);
                count += added;
                normal.setComponent(axis, normal.get(axis) + Quad.normal(face, axis) * added);
            }
        }
        point.set(sum).div(Math.max(1, count));
        normal.div(Math.max(1, normal.length()));
        for (int face = 0; face < 6; face++) {
            if ((facing & (1 << face)) != 0 && (snapped & (1 << (face >> 1))) != 0) {
                point.setComponent(face >> 1, nearestLayer(face) - MIDDLE);
                normal.setComponent(face >> 1, Quad.normal(face, face >> 1));
            }
        }
        return snapped;
    }

    private void findFaces() {
        voxels.around(centre[0], centre[1], centre[2], window);
        for (int face = 0; face < 6; face++) {
            int axis = face >> 1;
            long inside = axis == 0 ? ~LAST_X : axis == 2 ? -1L >>> EDGE : -1L;
            long any = 0;
            int filled = 0;
            for (int y = 0; y < EDGE; y++) {
                long own = window[y];
                long next =
                        axis == 1
                                ? window[Math.min(y + 1, EDGE - 1)]
                                : own >>> (axis == 0 ? 1 : EDGE);
                long found = (own ^ next) & ((face & 1) == 0 ? own : next) & inside;
                faces[face][y] = found;
                any |= found;
                filled |= found == 0 ? 0 : 1 << y;
            }
            layers[face] = axis == 1 || any == 0 ? filled : layersOf(any, axis);
        }
    }

    private static int layersOf(long word, int axis) {
        int filled = 0;
        for (int i = 0; i < EDGE; i++) {
            filled |=
                    (word & (axis == 0 ? CellMasks.FIRST_X << i : 0xFFL << (EDGE * i))) == 0
                            ? 0
                            : 1 << i;
        }
        return filled;
    }

    private boolean isStepped(int face) {
        return (layers[face] & (layers[face] >> 1 | layers[face] >> 2)) != 0;
    }

    /** Returns the outermost layer behind the middle, or else the first before it. */
    private int nearestLayer(int face) {
        int all = layers[face];
        int behind = all & ((face & 1) == 0 ? (2 << MIDDLE) - 1 : -1 << MIDDLE);
        int among = behind != 0 ? behind : all;
        return ((face & 1) == 0) == (behind != 0)
                ? 31 - Integer.numberOfLeadingZeros(among)
                : Integer.numberOfTrailingZeros(among);
    }

    /** Adds the middles of the faces of one way to the sum, and returns how many there are. */
    private int addMiddles(int face) {
        int count = 0;
        for (int y = 0; y < EDGE; y++) {
            long word = faces[face][y];
            if (word != 0) {
                count += Long.bitCount(word);
                sum.add(CellMasks.sumOfX(word), y * Long.bitCount(word), CellMasks.sumOfZ(word));
            }
        }
        float shift = count * (0.5f - CELL);
        sum.add(shift, shift, shift).setComponent(face >> 1, sum.get(face >> 1) + 0.5f * count);
        return count;
    }

    /**
     * A gentle slope's terraces are wider than a window. On one of them, this puts the point on the
     * line between the middles of the steps on either side, and returns whether there are any.
     */
    private boolean followTerrace(int netX, int netZ) {
        int tops = layers[Quad.POS_Y];
        int lowest = Integer.numberOfTrailingZeros(tops);
        if (tops == 0 || tops >> lowest > 3) {
            return false;
        }
        // Of the four columns at the point, one at the edge of a ramp may be a wall or a drop.
        for (int i = 0; i < 4 * Integer.bitCount(tops); i++) {
            int x = Math.clamp(Math.round(point.x) - (i & 1), netX - CELL, netX + MIDDLE);
            int z = Math.clamp(Math.round(point.z) - ((i >> 1) & 1), netZ - CELL, netZ + MIDDLE);
            int y = centre[1] - MIDDLE + lowest + (i >> 2);
            if (voxels.isHard(x, y - 1, z) && !voxels.isHard(x, y, z)) {
                rise = 0;
                weight = 0;
                addLine(x, y, z, 0, point.x - x);
                addLine(x, y, z, 2, point.z - z);
                if (weight > 0) {
                    point.y = y + rise / weight;
                }
                return weight > 0;
            }
        }
        return false;
    }

    /** Adds the height that the steps along one axis give, which counts more if they are near. */
    private void addLine(int x, int y, int z, int axis, float within) {
        int ahead = stepFrom(x, y, z, axis, 1);
        int back = stepFrom(x, y, z, axis, -1);
        if (ahead == 0 && back == 0) {
            return;
        }
        float toAhead = ahead == 0 ? REACH : Math.abs(ahead) - within;
        float toBack = back == 0 ? REACH : Math.abs(back) - 1 + within;
        float width = toAhead + toBack;
        int up = Integer.signum(ahead);
        int upBack = Integer.signum(back);
        // A crest or a hollow is at its own height in the middle.
        float height =
                up == upBack
                        ? 0.5f * up * Math.abs(toAhead - toBack) / width
                        : 0.5f * (up * toBack + upBack * toAhead) / width;
        if (up == 0 || upBack == 0) {
            height = 0.5f * (up + upBack) * Math.max(0, 1 - Math.min(toAhead, toBack) / REACH);
        }
        float share = (up == -upBack ? 4 : 1) / (width * width);
        rise += share * height;
        weight += share;
    }

    /**
     * Returns how many columns on the terrace steps by one voxel, negative if down, and 0 if it
     * goes on or ends otherwise.
     */
    private int stepFrom(int x, int y, int z, int axis, int way) {
        int start = axis == 0 ? x : z;
        long line = axis == 0 ? 0xFFL << (EDGE * (z & 7)) : CellMasks.FIRST_X << (x & 7);
        for (int gone = 1; gone <= REACH; gone++) {
            int at = start + way * gone;
            int atX = axis == 0 ? at : x;
            int atZ = axis == 0 ? z : at;
            long uneven =
                    ~voxels.layer(atX >> 3, y - 1, atZ >> 3) | voxels.layer(atX >> 3, y, atZ >> 3);
            if ((uneven & line) == 0) {
                gone += way > 0 ? 7 - (at & 7) : at & 7;
            } else if (voxels.isHard(atX, y, atZ)) {
                return voxels.isHard(atX, y + 1, atZ) ? 0 : gone;
            } else if (!voxels.isHard(atX, y - 1, atZ)) {
                return voxels.isHard(atX, y - 2, atZ) ? -gone : 0;
            }
        }
        return 0;
    }
}
