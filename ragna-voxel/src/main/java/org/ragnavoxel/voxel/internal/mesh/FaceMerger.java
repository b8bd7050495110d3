package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;

/**
 * Merges faces into quads. A <em>slice</em> is a plane of faces, made of rows. The slices of one
 * direction go in batches through a {@link RowList} and a {@link RunList}, less the rows in which
 * the {@link FaceFinder} found no face.
 */
final class FaceMerger {
    private final SectionIds ids;
    private final Rows cells;
    private final QuadList out;
    private final RowList rows;
    private final RunList runs;
    private final Faces faces = new Faces();

    /** For the slices on the sides, a bit for each row that may have a face. */
    private final long[] sideRows = new long[CELLS];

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

    /**
     * Merges the faces in a mixed block that nothing hides, and returns their lowest Y or 64.
     *
     * @param candidates for each slice a bit for each row that may have any
     */
    int mergeVisible(int face, long[] candidates) {
        return merge(face, false, candidates, 0, CELLS);
    }

    /** The same on one side of any block, for either the hidden faces or the others. */
    int mergeSide(int face, boolean hidden) {
        int side = Rows.side(face);
        sideRows[side] = Rows.isLevel(face) ? -1 : ids.heights();
        return merge(face, hidden, sideRows, side, side + 1);
    }

    private int merge(int face, boolean hidden, long[] candidates, int from, int to) {
        faces.use(face, cells, hidden);
        rows.heightsSeen = 0;
        int firstQuad = out.count;
        for (int slice = from; slice < to; ) {
            slice = rows.addSlices(faces, candidates, slice, to);
            if (rows.count > 0) {
                rows.findRuns(faces, out.restOfCodes);
                runs.addQuads(rows, faces.alongShift);
                rows.count = 0;
            }
        }
        out.completeIds(firstQuad, faces);
        return Long.numberOfTrailingZeros(rows.heightsSeen);
    }
}
