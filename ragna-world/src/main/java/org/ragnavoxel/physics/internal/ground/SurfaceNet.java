package org.ragnavoxel.physics.internal.ground;

import java.util.Arrays;

/**
 * Spans a net of quads over a tile's solid cells, with one for each face between a solid cell and
 * an open one. That keeps it closed wherever {@link VertexFitter} then puts its vertices.
 */
final class SurfaceNet {
    private static final int CELLS = 2 * TileVoxels.BRICKS;

    /** A corner has a vertex for each of up to four sides, and then its solid cells. */
    private static final int SLOTS = 5;

    private static final int LAYER = (CELLS + 1) * (CELLS + 1) * SLOTS;

    /**
     * The open cells at a corner may lie on several sides of a sheet, and each side has a vertex.
     * At {@code 8 * solid + open}, for the corner's solid cells and one that is open, this has the
     * number of that side above the six bits of the ways that it faces. A cell's number has X in
     * bit 0, Y in bit 1 and Z in bit 2.
     */
    private static final int[] SIDES = sides();

    private final TileVoxels voxels;
    private final VertexFitter fitter;

    /** The slots of four layers of corners, or -1. */
    private final int[] made = new int[4 * LAYER];

    private final int[] corner = new int[3];
    private final int[] quad = new int[4];

    /** How many cells a quad spans along X and Z. */
    private int width;

    SurfaceNet(TileVoxels voxels) {
        this.voxels = voxels;
        fitter = new VertexFitter(voxels);
    }

    void span(float voxelMetres, MeshSimplifier out) {
        Arrays.fill(made, -1);
        // In a level tile one column of cells stands for all, and its quads are as wide as the
        // tile.
        width = voxels.isLevel() ? CELLS : 1;
        for (int y = 0; y < TileVoxels.BRICKS; y++) {
            for (int layer = 2 * y + 1; layer <= 2 * y + 2 && out.vertexCount() > 0; layer++) {
                Arrays.fill(made, (layer & 3) * LAYER, (layer & 3) * LAYER + LAYER, -1);
            }
            for (int z = 0; z < TileVoxels.BRICKS; z += width) {
                for (int x = 0; x < TileVoxels.BRICKS; x += width) {
                    for (int cell = voxels.mayHaveSurface(x, y, z) ? 0 : 8;
                            cell < 8;
                            cell += width == 1 ? 1 : 4) {
                        cover(
                                2 * x + (cell & 1),
                                2 * y + (cell >> 2),
                                2 * z + ((cell >> 1) & 1),
                                voxelMetres,
                                out);
                    }
                }
            }
        }
    }

    private void cover(int x, int y, int z, float voxelMetres, MeshSimplifier out) {
        if (!voxels.isSolid(x, y, z)) {
            return;
        }
        for (int face = 0; face < 6; face++) {
            int axis = face >> 1;
            int sign = 1 - 2 * (face & 1);
            if (voxels.isSolid(
                    x + (axis == 0 ? sign : 0),
                    y + (axis == 1 ? sign : 0),
                    z + (axis == 2 ? sign : 0))) {
                continue;
            }
            for (int i = 0; i < 4; i++) {
                int outer = sign > 0 ? 1 << axis : 0;
                int at = outer | (i & 1) << (axis + 1) % 3 | (i >> 1) << (axis + 2) % 3;
                corner[0] = x + width * (at & 1);
                corner[1] = y + ((at >> 1) & 1);
                corner[2] = z + width * (at >> 2);
                quad[i] = vertex((~at & 7) ^ (1 << axis), voxelMetres, out);
            }
            out.addQuad(quad[0], quad[sign > 0 ? 1 : 2], quad[3], quad[sign > 0 ? 2 : 1]);
        }
    }

    /** Returns the vertex at {@link #corner} that one of the open cells around it sees. */
    private int vertex(int open, float voxelMetres, MeshSimplifier out) {
        int x = corner[0];
        int y = corner[1];
        int z = corner[2];
        int first = (y & 3) * LAYER + (z * (CELLS + 1) + x) * SLOTS;
        if (made[first + SLOTS - 1] < 0) {
            made[first + SLOTS - 1] = voxels.solidAround(x, y, z);
        }
        int side = SIDES[8 * made[first + SLOTS - 1] + open];
        int place = first + (side >> 6);
        if (made[place] < 0) {
            int level = fitter.fit(x, y, z, side & 63, voxelMetres);
            boolean atBorder = x % CELLS == 0 || y % CELLS == 0 || z % CELLS == 0;
            made[place] = out.addVertex(fitter.point, level, atBorder);
        }
        return made[place];
    }

    private static int[] sides() {
        int[] sides = new int[8 * 256];
        for (int solid = 0; solid < 256; solid++) {
            for (int side = 0, seen = solid; seen != 255; side++) {
                int open = Integer.lowestOneBit(~seen);
                int faces = 0;
                // Seven rounds reach every cell that is joined to the first.
                for (int i = 0; i < 7 * 24; i++) {
                    int cell = i % 8;
                    int axis = i / 8 % 3;
                    int next = 1 << (cell ^ (1 << axis));
                    if ((open & (1 << cell)) != 0 && (solid & next) == 0) {
                        open |= next;
                    } else if ((open & (1 << cell)) != 0) {
                        faces |= 1 << (2 * axis + 1 - ((cell >> axis) & 1));
                    }
                }
                for (int cell = 0; cell < 8; cell++) {
                    sides[8 * solid + cell] |= ((open >> cell) & 1) * (side << 6 | faces);
                }
                seen |= open;
            }
        }
        return sides;
    }
}
