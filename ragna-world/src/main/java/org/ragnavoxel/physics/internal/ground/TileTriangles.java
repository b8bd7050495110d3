package org.ragnavoxel.physics.internal.ground;

import java.util.Arrays;
import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Turns a tile's quads into triangles. A sliding body would catch on the open edge where a floor
 * leaves the tile, so there the floor goes on as a short ramp down into the next tile's ground.
 */
final class TileTriangles {
    private static final float RAMP_METRES = 0.5f;
    private static final float RAMP_DEPTH_METRES = 0.026f;
    private static final int LEAST_FLOOR_CELLS = 4;

    private final SectionKey key;
    private final VoxelVolume cells;
    private final float size;
    private float[] points;
    private int[] corners;
    private int count;

    private TileTriangles(SectionKey key, VoxelVolume cells, int quads) {
        this.key = key;
        this.cells = cells;
        size = (float) cells.region().cellMetres();
        points = new float[12 * quads];
        corners = new int[6 * quads];
    }

    static TileTriangles of(SectionKey key, VoxelVolume cells, SectionMesh mesh) {
        int quads = mesh.groupStart(SectionMesh.CAPS);
        var out = new TileTriangles(key, cells, quads);
        for (int i = 0; i < quads; i++) {
            out.add(mesh.quads()[i]);
        }
        return out;
    }

    /** Returns X, Y and Z of four points for each two triangles. */
    float[] points() {
        return Arrays.copyOf(points, 12 * count);
    }

    StaticMesh cook() {
        return new StaticMesh(
                new Vector3d(key.x(), key.y(), key.z()).mul(key.metres()),
                points(),
                Arrays.copyOf(corners, 6 * count));
    }

    private void add(long quad) {
        int face = Quad.face(quad);
        int axis = face >> 1;
        boolean positive = (face & 1) == 0;
        // Width then height turns anticlockwise around +Z, but clockwise around +X and +Y.
        int first = open(positive == (axis == 2));
        for (int corner = 0; corner < 4; corner++) {
            int at = first + 3 * corner;
            points[at] = size * Quad.x(quad);
            points[at + 1] = size * Quad.y(quad);
            points[at + 2] = size * Quad.z(quad);
            points[at + axis] += positive ? size : 0;
            points[at + (axis == 0 ? 2 : 0)] += size * (corner & 1) * Quad.width(quad);
            points[at + (axis == 1 ? 2 : 1)] += size * (corner >> 1) * Quad.height(quad);
        }
        if (face == Quad.POS_Y
                && Math.min(Quad.width(quad), Quad.height(quad)) >= LEAST_FLOOR_CELLS) {
            int x = Quad.x(quad);
            int z = Quad.z(quad);
            int endX = x + Quad.width(quad);
            int endZ = z + Quad.height(quad);
            int y = Quad.y(quad);
            if (x == 0) {
                addRamp(first, 0, 2, -1, 0, new Box(-1, y, z, 0, y + 1, endZ));
            }
            if (endX == SectionKey.CELLS) {
                addRamp(first, 3, 1, 1, 0, new Box(endX, y, z, endX + 1, y + 1, endZ));
            }
            if (z == 0) {
                addRamp(first, 1, 0, 0, -1, new Box(x, y, -1, endX, y + 1, 0));
            }
            if (endZ == SectionKey.CELLS) {
                addRamp(first, 2, 3, 0, 1, new Box(x, y, endZ, endX, y + 1, endZ + 1));
            }
        }
    }

    /** Adds a ramp from the edge between two corners of a floor, if the rows past it are hard. */
    private void addRamp(int floor, int from, int to, int dx, int dz, Box firstRow) {
        for (int row = 0; row * size < RAMP_METRES; row++) {
            if (!isHard(firstRow, row * dx, row * dz)) {
                return;
            }
        }
        int first = open(false);
        for (int corner = 0; corner < 4; corner++) {
            int source = floor + 3 * ((corner & 1) == 0 ? from : to);
            int out = corner >> 1;
            points[first + 3 * corner] = points[source] + out * dx * RAMP_METRES;
            points[first + 3 * corner + 1] = points[source + 1] - out * RAMP_DEPTH_METRES;
            points[first + 3 * corner + 2] = points[source + 2] + out * dz * RAMP_METRES;
        }
    }

    private boolean isHard(Box row, int dx, int dz) {
        int edge = SectionKey.CELLS;
        for (int z = row.minZ() + dz; z < row.maxZ() + dz; z++) {
            for (int x = row.minX() + dx; x < row.maxX() + dx; x++) {
                if (cells.get(key.x() * edge + x, key.y() * edge + row.minY(), key.z() * edge + z)
                        == 0) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Adds two triangles over four new points, and returns where those begin. */
    private int open(boolean anticlockwise) {
        if (12 * count == points.length) {
            points = Arrays.copyOf(points, 24 * count);
            corners = Arrays.copyOf(corners, 12 * count);
        }
        int point = 4 * count;
        int second = anticlockwise ? 1 : 2;
        int[] six = {point, point + second, point + 3, point, point + 3, point + 3 - second};
        System.arraycopy(six, 0, corners, 6 * count, 6);
        return 12 * count++;
    }
}
