package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;

/**
 * Merges faces into quads. A <em>slice</em> is a plane of faces, made of rows. Each row falls into
 * runs of one id, and a run with the same ends and id as one in the row before makes that one's
 * quad higher. All the runs of a row are compared at once. This class is scalar, and {@link
 * VectorMerger} is its twin.
 */
class FaceMerger {
    static final long ONE_HIGHER = 1L << Quad.HEIGHT_SHIFT;

    final QuadList out;

    // The merge in hand: a row's faces are own[row] & (hiding[row + ahead] ^ flip).
    int face;
    long[] own = {};
    long[] hiding = {};
    int ahead;
    long flip;
    int minY;
    int maxY;

    /** Where the quad lies whose run in the row before ended at each bit. */
    private final int[] open = new int[CELLS];

    FaceMerger(QuadList out) {
        this.out = out;
    }

    /** Sets the layers that hold all the cells of the next merges: multiples of 8. */
    final void useLayers(int from, int to) {
        minY = from;
        maxY = to;
    }

    /** Merges the faces of {@code cells} that nothing hides; returns their lowest Y, or 64. */
    final int mergeVisible(int direction, Rows cells, Rows hides) {
        boolean level = Rows.isLevel(direction);
        return merge(direction, cells, hides, false, level ? minY : 0, level ? maxY : CELLS);
    }

    /** The same on one side of the section, for either the hidden faces or the others. */
    final int mergeSide(int direction, Rows hides, boolean hidden) {
        int side = Rows.side(direction);
        return merge(direction, hides, hides, hidden, side, side + 1);
    }

    private int merge(int direction, Rows cells, Rows hides, boolean hidden, int from, int to) {
        face = direction;
        own = cells.facing(face);
        hiding = hides.facing(face);
        ahead = Rows.ahead(face);
        flip = hidden ? 0 : -1;
        int first = out.count;
        int lowest = mergeSlices(from, to);
        out.completeIds(first);
        return lowest;
    }

    /** Merges the slices {@code [from, to)}, and returns the lowest Y of a face, or 64. */
    int mergeSlices(int from, int to) {
        boolean level = Rows.isLevel(face);
        int lowest = CELLS;
        for (int slice = from; slice < to; slice++) {
            long lines =
                    level
                            ? findLines(Rows.index(slice, 0), Rows.ACROSS, 0, CELLS)
                            : findLines(Rows.index(0, slice), 1, minY, maxY);
            if (lines != 0) {
                out.makeRoom();
                mergeLines(slice, lines);
                lowest = Math.min(lowest, level ? slice : Long.numberOfTrailingZeros(lines));
            }
        }
        return lowest;
    }

    /** Returns where in a quad the coordinate along a row goes. */
    final int alongShift() {
        return face <= Quad.NEG_X ? Quad.Z_SHIFT : Quad.X_SHIFT;
    }

    /** Returns where in a quad the coordinate across the rows goes. */
    final int acrossShift() {
        return face <= Quad.NEG_X ? Quad.X_SHIFT : Quad.Z_SHIFT;
    }

    /** Returns a bit for each row of a slice that has a face. */
    private long findLines(int first, int step, int from, int to) {
        long lines = 0;
        for (int line = from; line < to; line++) {
            int row = first + line * step;
            long faces = own[row] & (hiding[row + ahead] ^ flip);
            lines |= ((faces | -faces) >>> 63) << line;
        }
        return lines;
    }

    private void mergeLines(int slice, long lines) {
        boolean level = Rows.isLevel(face);
        int first = level ? Rows.index(slice, 0) : Rows.index(0, slice);
        int step = Rows.step(face);
        int lineShift = level ? acrossShift() : Quad.Y_SHIFT;
        long inSlice = (long) face << Quad.FACE_SHIFT;
        inSlice |= (long) slice << (level ? Quad.Y_SHIFT : acrossShift());
        long[] plane0 = out.plane(0, face, own);
        long[] plane1 = out.plane(1, face, own);
        long facesBefore = 0;
        long joinsBefore = 0;
        for (long left = lines; left != 0; left &= left - 1) {
            int line = Long.numberOfTrailingZeros(left);
            int row = first + line * step;
            long faces = own[row] & (hiding[row + ahead] ^ flip);
            long bit0 = plane0[row];
            long bit1 = plane1[row];
            long changesAlong = (bit0 ^ (bit0 << 1)) | (bit1 ^ (bit1 << 1));
            long changesAcross = (bit0 ^ plane0[row - step]) | (bit1 ^ plane1[row - step]);
            for (int p = 2; p < out.planeCount; p++) {
                long[] plane = out.planes[p].facing(face);
                changesAlong |= plane[row] ^ (plane[row] << 1);
                changesAcross |= plane[row] ^ plane[row - step];
            }
            // A face joins the one before it in the row if that is there and has the same id.
            long joins = faces & (faces << 1) & ~changesAlong;
            long ends = faces & ~(joins >>> 1);
            long moved = joins ^ joinsBefore;
            long adjacent = -(((lines << 1) >>> line) & 1);
            long alike = faces & facesBefore & adjacent & ~(changesAcross | moved | (moved >>> 1));
            // A carry from a run's start gets to its end only if all of the run is alike.
            long repeated = ((alike & ~ends) + (alike & ~joins)) & alike & ends;
            addQuads(ends & ~repeated, ~joins, bit0, bit1, inSlice | ((long) line << lineShift));
            for (; repeated != 0; repeated &= repeated - 1) {
                out.quads[open[Long.numberOfTrailingZeros(repeated)]] += ONE_HIGHER;
            }
            facesBefore = faces;
            joinsBefore = joins;
        }
    }

    private void addQuads(long ends, long starts, long bit0, long bit1, long inRow) {
        long[] quads = out.quads;
        int count = out.count;
        int shift = alongShift();
        for (long left = ends; left != 0; left &= left - 1) {
            int last = Long.numberOfTrailingZeros(left);
            long more = Long.numberOfLeadingZeros(starts << (CELLS - 1 - last));
            long id = out.firstIds[(int) (((bit0 >>> last) & 1) + 2 * ((bit1 >>> last) & 1))];
            open[last] = count;
            quads[count++] = inRow | id | ((last - more) << shift) | (more << Quad.WIDTH_SHIFT);
        }
        out.count = count;
    }
}
