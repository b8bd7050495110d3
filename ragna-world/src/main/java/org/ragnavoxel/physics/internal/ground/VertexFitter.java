package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.physics.internal.ground.TileVoxels.CELL;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.storage.Bricks;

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

    private static final Vector3fc[] AXES = {
        new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), new Vector3f(0, 0, 1)
    };

    /** The result, in metres from the tile's corner. */
    final Vector3f point = new Vector3f();

    private final TileVoxels voxels;

    /** The window's 8³ voxels begin at {@code CELL}, so that it can slide up and down. */
    private final long[] window = new long[2 * EDGE];

    private final int[] centre = new int[3];

    /** For each way of facing, the mask of the voxels just below such a face along its axis. */
    private final long[] faces = new long[6 * EDGE];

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
        readWindow(0, EDGE);
        int snapped = 0;
        if (!liesOnGround(facing)) {
            findFaces();
            snapped = look(facing);
            // From afar a window sees one corner of a slope, and would take that for a stair.
            if (Math.max(Math.abs(point.x), Math.max(Math.abs(point.y), Math.abs(point.z)))
                    > 1.5f) {
                for (int axis = 0; axis < 3; axis++) {
                    centre[axis] += Math.clamp(Math.round(point.get(axis)), -MIDDLE, MIDDLE);
                }
                readWindow(0, EDGE);
                findFaces();
                snapped = look(facing);
            }
        }
        point.add(centre[0], centre[1], centre[2]);
        int lowest = Integer.numberOfTrailingZeros(layers[Quad.POS_Y]);
        if ((facing & (1 << Quad.POS_Y)) != 0
                && followTerrace(
                        CELL * cellX,
                        CELL * cellZ,
                        centre[1] - MIDDLE + lowest,
                        layers[Quad.POS_Y] >> lowest)) {
            snapped &= ~2;
        }
        point.mul(voxelMetres).fma(-StaticMesh.SKIN_METRES, normal);
        return snapped;
    }

    /**
     * On a slope whose tops fill a window, this sets the point straight up or down from the centre.
     * Then the two ends of a riser of the net meet exactly, and cannot pass each other.
     */
    private boolean liesOnGround(int facing) {
        if ((facing & (1 << Quad.POS_Y | 1 << Quad.NEG_Y)) != 1 << Quad.POS_Y) {
            return false;
        }
        int count = findTops(0);
        int shift = count == Long.SIZE || count == 0 ? 0 : Math.round(sum.y / count);
        if (shift != 0) {
            readWindow(shift < 0 ? shift : EDGE, Math.abs(shift));
            count = findTops(shift);
        }
        int tops = layers[Quad.POS_Y] >> Integer.numberOfTrailingZeros(layers[Quad.POS_Y]);
        // A layer with no tops between two others is a kerb.
        if (count != Long.SIZE || tops <= 1 || (tops & (tops + 1)) != 0) {
            return false;
        }
        // Risers that face opposite ways cancel, which leaves the difference between two sides.
        int risersX = 0;
        int risersZ = 0;
        for (int y = 0; y < EDGE; y++) {
            long own = window[CELL + shift + y];
            risersX += Long.bitCount(own & CellMasks.FIRST_X) - Long.bitCount(own & LAST_X);
            risersZ += Long.bitCount(own & 0xFF) - Long.bitCount(own >>> 56);
        }
        centre[1] += shift;
        point.set(0, sum.y / count, 0);
        // Seven rows of risers lie between eight of tops.
        normal.set(risersX, count - EDGE, risersZ).normalize();
        return true;
    }

    /** Finds the layers and the summed height of the tops alone, and returns how many there are. */
    private int findTops(int shift) {
        int count = 0;
        int height = 0;
        int tops = 0;
        for (int y = 0; y < EDGE - 1; y++) {
            long word = window[CELL + shift + y] & ~window[CELL + shift + y + 1];
            count += Long.bitCount(word);
            height += (y - MIDDLE) * Long.bitCount(word);
            tops |= isAny(word) << y;
        }
        layers[Quad.POS_Y] = tops;
        sum.y = height;
        return count;
    }

    /** Sets the point from the centre and the way out of the voxels, by the window there. */
    private int look(int facing) {
        boolean blocky = true;
        for (int face = 0; face < 6; face++) {
            blocky &= !isStepped(face);
        }
        int snapped = 0;
        int count = 0;
        sum.zero();
        normal.zero();
        for (int left = facing; left != 0; left &= left - 1) {
            int face = Integer.numberOfTrailingZeros(left);
            if (layers[face] == 0) {
                continue;
            }
            int axis = face >> 1;
            // One row of faces is only the riser of a slope's step.
            if ((facing & (1 << (face ^ 1))) == 0
                    && !isStepped(face)
                    && (blocky || countOf(face) > EDGE * Integer.bitCount(layers[face]))) {
                snapped |= 1 << axis;
            } else {
                int added = addMiddles(face);
                count += added;
                normal.fma((1 - 2 * (face & 1)) * added, AXES[axis]);
            }
        }
        point.set(sum).div(Math.max(1, count));
        normal.div(Math.max(1, normal.length()));
        for (int face = 0; snapped != 0 && face < 6; face++) {
            if ((facing & (1 << face)) != 0 && (snapped & (1 << (face >> 1))) != 0) {
                point.setComponent(face >> 1, nearestLayer(face) - MIDDLE);
                normal.setComponent(face >> 1, Quad.normal(face, face >> 1));
            }
        }
        return snapped;
    }

    private void readWindow(int firstLayer, int count) {
        voxels.around(
                centre[0],
                centre[1] - CELL + firstLayer,
                centre[2],
                count,
                window,
                CELL + firstLayer);
    }

    private void findFaces() {
        long anyPosX = 0;
        long anyNegX = 0;
        long anyPosZ = 0;
        long anyNegZ = 0;
        int tops = 0;
        int bottoms = 0;
        for (int y = 0; y < EDGE; y++) {
            long own = window[CELL + y];
            long acrossX = (own ^ own >>> 1) & ~LAST_X;
            long acrossY = own ^ window[CELL + Math.min(y + 1, EDGE - 1)];
            long acrossZ = (own ^ own >>> EDGE) & -1L >>> EDGE;
            faces[EDGE * Quad.POS_X + y] = acrossX & own;
            faces[EDGE * Quad.NEG_X + y] = acrossX & ~own;
            faces[EDGE * Quad.POS_Y + y] = acrossY & own;
            faces[EDGE * Quad.NEG_Y + y] = acrossY & ~own;
            faces[EDGE * Quad.POS_Z + y] = acrossZ & own;
            faces[EDGE * Quad.NEG_Z + y] = acrossZ & ~own;
            anyPosX |= acrossX & own;
            anyNegX |= acrossX & ~own;
            anyPosZ |= acrossZ & own;
            anyNegZ |= acrossZ & ~own;
            tops |= isAny(acrossY & own) << y;
            bottoms |= isAny(acrossY & ~own) << y;
        }
        layers[Quad.POS_X] = Bricks.columns(anyPosX);
        layers[Quad.NEG_X] = Bricks.columns(anyNegX);
        layers[Quad.POS_Y] = tops;
        layers[Quad.NEG_Y] = bottoms;
        layers[Quad.POS_Z] = Bricks.rows(anyPosZ);
        layers[Quad.NEG_Z] = Bricks.rows(anyNegZ);
    }

    private static int isAny(long word) {
        return (int) ((word | -word) >>> 63);
    }

    private int countOf(int face) {
        int count = 0;
        for (int y = 0; y < EDGE; y++) {
            count += Long.bitCount(faces[EDGE * face + y]);
        }
        return count;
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
        int x = 0;
        int y = 0;
        int z = 0;
        for (int layer = 0; layer < EDGE; layer++) {
            long word = faces[EDGE * face + layer];
            count += Long.bitCount(word);
            x += CellMasks.sumOfX(word);
            y += layer * Long.bitCount(word);
            z += CellMasks.sumOfZ(word);
        }
        float shift = count * (0.5f - CELL);
        sum.add(x + shift, y + shift, z + shift).fma(0.5f * count, AXES[face >> 1]);
        return count;
    }

    /**
     * A gentle slope's terraces are wider than a window. On one of them, this puts the point on the
     * line between the middles of the steps on either side, and returns whether there are any. The
     * point is in voxels meanwhile.
     *
     * @param lowest the height of the lowest top in the window
     * @param tops a bit for each layer from there that has any
     */
    boolean followTerrace(int netX, int netZ, int lowest, int tops) {
        if (tops == 0 || tops > 3) {
            return false;
        }
        // Of the four columns at the point, one at the edge of a ramp may be a wall or a drop.
        for (int i = 0; i < 4 * Integer.bitCount(tops); i++) {
            int x = Math.clamp(Math.round(point.x) - (i & 1), netX - CELL, netX + MIDDLE);
            int z = Math.clamp(Math.round(point.z) - ((i >> 1) & 1), netZ - CELL, netZ + MIDDLE);
            int y = lowest + (i >> 2);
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
        for (int from = start + way; way * (from - start) <= REACH; ) {
            int brickX = (axis == 0 ? from : x) >> 3;
            int brickZ = (axis == 0 ? z : from) >> 3;
            long uneven =
                    line & (~voxels.layer(brickX, y - 1, brickZ) | voxels.layer(brickX, y, brickZ));
            int places = axis == 0 ? Bricks.columns(uneven) : Bricks.rows(uneven);
            places &= way > 0 ? -1 << (from & 7) : (2 << (from & 7)) - 1;
            if (places == 0) {
                from = way > 0 ? (from | 7) + 1 : (from & ~7) - 1;
                continue;
            }
            int at =
                    (from & ~7)
                            + (way > 0
                                    ? Integer.numberOfTrailingZeros(places)
                                    : 31 - Integer.numberOfLeadingZeros(places));
            int gone = way * (at - start);
            return gone > REACH ? 0 : gone * stepAt(axis == 0 ? at : x, y, axis == 0 ? z : at);
        }
        return 0;
    }

    /**
     * Returns 1 if a column that ends a terrace is one voxel higher, -1 if one lower, or else 0.
     */
    private int stepAt(int x, int y, int z) {
        if (voxels.isHard(x, y, z)) {
            return voxels.isHard(x, y + 1, z) ? 0 : 1;
        }
        return voxels.isHard(x, y - 2, z) ? -1 : 0;
    }
}
