package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

/**
 * Merges faces into quads. A <em>slice</em> is a plane of faces, made of rows. The slices of one
 * direction go in batches through a {@link RowList} and a {@link RunList}, less the rows whose
 * bricks show that they have no face.
 */
final class FaceMerger {
    private final SectionIds ids;
    private final Rows cells;
    private final QuadList out;
    private final RowList rows;
    private final RunList runs;
    private final Faces faces = new Faces();

    /** For each place across, a bit for each Y whose row may have a face. */
    private final long[] heights = new long[CELLS];

    /** For each slice in a layer of bricks, a bit for each Z whose row has a level face. */
    private final long[] places = new long[EDGE];

    FaceMerger(SectionIds ids, Rows cells, QuadList out, Kernels kernels) {
        this.ids = ids;
        this.cells = cells;
        this.out = out;
        rows = kernels.newRowList();
        runs = kernels.newRunList(out);
    }

    /** Sets whether the next merges are of the cells with either bit, or with the low one. */
    void useHighBit(boolean hasFaces) {
        faces.highHasFaces = hasFaces ? -1 : 0;
    }

    /** Merges the faces in a mixed block that nothing hides, and returns their lowest Y or 64. */
    int mergeVisible(int face) {
        int first = begin(face, false);
        if (Rows.isLevel(face)) {
            addLevel();
        } else {
            findHeights();
            // Between two lines of bricks, uniform ones have faces too.
            for (int across = Rows.side(face) % EDGE; across < CELLS; across += EDGE) {
                heights[across] = ids.heights();
            }
            addUpright(0, CELLS);
        }
        return end(first);
    }

    /** The same on one side of any block, for either the hidden faces or the others. */
    int mergeSide(int face, boolean hidden) {
        int first = begin(face, hidden);
        int side = Rows.side(face);
        if (Rows.isLevel(face)) {
            rows.addLevel(faces, side, rows.findLevel(faces, side, -1));
        } else {
            heights[side] = ids.heights();
            addUpright(side, side + 1);
        }
        return end(first);
    }

    private int begin(int face, boolean hidden) {
        faces.use(face, cells, hidden);
        rows.heightsSeen = 0;
        return out.count;
    }

    private int end(int firstQuad) {
        flush();
        out.completeIds(firstQuad, faces);
        return Long.numberOfTrailingZeros(rows.heightsSeen);
    }

    private void addUpright(int from, int to) {
        for (int across = from; across < to; ) {
            across = rows.addUpright(faces, heights, across, to);
            flush();
        }
    }

    private void addLevel() {
        int step = Quad.normal(faces.face, 1);
        for (int layer = ids.minY() / EDGE; layer < ids.maxY() / EDGE; layer++) {
            long exposed = fullBricks(layer) & ~fullBricks(layer + step);
            long candidates = linesWith(cells.mixedBricks[layer] | exposed);
            rows.findLevel(faces, layer * EDGE, candidates, places);
            for (int y = 0; y < EDGE; y++) {
                rows.addLevel(faces, layer * EDGE + y, places[y]);
                if (rows.count >= RowList.BATCH) {
                    flush();
                }
            }
        }
    }

    /** Fills each byte that has any bit. */
    private static long linesWith(long bricks) {
        long low = 0x7F7F7F7F7F7F7F7FL;
        return (((((bricks & low) + low) | bricks) & ~low) >>> 7) * 0xFF;
    }

    private long fullBricks(int y) {
        boolean unpacked = y >= ids.minY() / EDGE && y < ids.maxY() / EDGE;
        return unpacked ? cells.fullBricks[y] : 0;
    }

    /** Sets {@link #heights} to the rows that pass through a mixed brick. */
    private void findHeights() {
        boolean alongZ = Rows.isAlongZ(faces.face);
        for (int line = 0; line < EDGE; line++) {
            long inLine = Rows.bricksOfLine(alongZ, line);
            long found = 0;
            for (int y = 0; y < EDGE; y++) {
                found |= RowList.isAny(cells.mixedBricks[y] & inLine) << (y * EDGE);
            }
            found = (found * 0xFF) & ids.heights();
            for (int i = 0; i < EDGE; i++) {
                heights[line * EDGE + i] = found;
            }
        }
    }

    private void flush() {
        if (rows.count > 0) {
            rows.findRuns(faces, out.restOfCodes);
            runs.addQuads(rows, faces.alongShift);
            rows.count = 0;
        }
    }
}
