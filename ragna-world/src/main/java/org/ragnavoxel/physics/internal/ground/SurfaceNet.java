package org.ragnavoxel.physics.internal.ground;

import java.util.Arrays;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Spans a net of quads over a tile's solid cells, with one for each face between a solid cell and
 * an open one. That keeps it closed wherever {@link VertexFitter} then puts its vertices. It leaves
 * the cells of a height field to a {@link HeightMesher}.
 */
final class SurfaceNet {
    private static final int CELLS = 2 * TileVoxels.BRICKS;

    /** A corner has a vertex for each of up to four sides, and then its Y and solid cells. */
    private static final int SLOTS = 5;

    private static final int LAYER = (CELLS + 1) * (CELLS + 1) * SLOTS;

    /**
     * The open cells at a corner may lie on several sides of a sheet, and each side has a vertex.
     * At {@code 8 * solid + open}, for the corner's solid cells and one that is open, this has the
     * number of that side above the six bits of the ways that it faces. A cell's number has X in
     * bit 0, Y in bit 1 and Z in bit 2.
     */
    private static final int[] SIDES = sides();

    /** For each of a cell's six faces, its four corners, which are numbered as cells are. */
    private static final int[] CORNERS = {
        1, 3, 5, 7, 0, 2, 4, 6, 2, 6, 3, 7, 0, 4, 1, 5, 4, 5, 6, 7, 0, 1, 2, 3
    };

    /** Repeats the bits of a brick's four columns of cells, for both layers and each face. */
    private static final long EACH_LAYER = 0x111111111111L;

    private final TileVoxels voxels;
    private final VertexFitter fitter;
    private final HeightMesher field;

    /** The slots of four layers of corners. Those that name another Y are out of date. */
    private final int[] made = new int[4 * LAYER];

    private final int[] quad = new int[4];

    /** How many cells a quad spans along X and Z. */
    private int width;

    SurfaceNet(TileVoxels voxels) {
        this.voxels = voxels;
        fitter = new VertexFitter(voxels);
        field = new HeightMesher(new TileHeights(voxels, fitter));
    }

    void span(float voxelMetres, MeshSimplifier out) {
        Arrays.fill(made, -1);
        // In a level tile one column of cells stands for all, and its quads are as wide as the
        // tile.
        width = voxels.isLevel() ? CELLS : 1;
        if (width == 1) {
            field.span(voxelMetres, out);
        } else {
            field.clear();
        }
        for (int y = 0; y < TileVoxels.BRICKS; y++) {
            for (int z = 0; z < TileVoxels.BRICKS; z += width) {
                long near = ~field.coveredIn(2 * z);
                long far = ~field.coveredIn(2 * z + 1);
                for (int x = 0; x < TileVoxels.BRICKS && (near | far) != 0; x += width) {
                    long left = ((near >>> (2 * x)) & 3) | ((far >>> (2 * x)) & 3) << 2;
                    long faces = left == 0 ? 0 : voxels.openFaces(x, y, z) & left * EACH_LAYER;
                    if (faces != 0) {
                        coverBrick(x, y, z, faces, voxelMetres, out);
                    }
                }
            }
        }
    }

    private void coverBrick(
            int x, int y, int z, long faces, float voxelMetres, MeshSimplifier out) {
        for (int cells = Bricks.columns(faces) & (width == 1 ? 0xFF : 0x11);
                cells != 0;
                cells &= cells - 1) {
            int cell = Integer.numberOfTrailingZeros(cells);
            for (long left = faces >>> cell & CellMasks.FIRST_X; left != 0; left &= left - 1) {
                cover(
                        2 * x + (cell & 1),
                        2 * y + (cell >> 2),
                        2 * z + ((cell >> 1) & 1),
                        Long.numberOfTrailingZeros(left) >> 3,
                        voxelMetres,
                        out);
            }
        }
    }

    private void cover(int x, int y, int z, int face, float voxelMetres, MeshSimplifier out) {
        for (int i = 0; i < 4; i++) {
            int at = CORNERS[4 * face + i];
            quad[i] =
                    vertex(
                            x + width * (at & 1),
                            y + ((at >> 1) & 1),
                            z + width * (at >> 2),
                            (~at & 7) ^ (1 << (face >> 1)),
                            voxelMetres,
                            out);
        }
        out.addQuad(quad[0], quad[1 + (face & 1)], quad[3], quad[2 - (face & 1)]);
    }

    /** Returns the vertex at a corner that one of the open cells around it sees. */
    private int vertex(int x, int y, int z, int open, float voxelMetres, MeshSimplifier out) {
        int shared = field.vertexAt(x, z, out);
        if (shared >= 0) {
            return shared;
        }
        int first = (y & 3) * LAYER + (z * (CELLS + 1) + x) * SLOTS;
        int last = first + SLOTS - 1;
        if (made[last] >> 8 != y) {
            for (int i = 0; i < SLOTS - 1; i++) {
                made[first + i] = -1;
            }
            made[last] = y << 8 | voxels.solidAround(x, y, z);
        }
        int side = SIDES[8 * (made[last] & 0xFF) + open];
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
