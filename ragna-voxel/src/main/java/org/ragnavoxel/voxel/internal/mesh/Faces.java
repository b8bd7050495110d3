package org.ragnavoxel.voxel.internal.mesh;

/**
 * The faces that are being merged: those of one direction. A cell with either bit of its {@link
 * Rows} hides the faces that look at it.
 */
final class Faces {
    int face;
    long[] rows = {};

    /** All ones if a cell with the high bit alone has faces, and zero if it only hides them. */
    long highHasFaces;

    /** The step from a row to the one that its faces look at. */
    int ahead;

    /** All ones for the faces that nothing hides, and zero for the hidden ones. */
    long flip;

    /** Where in a quad the coordinate along a row goes. */
    int alongShift;

    /** Where in a quad the coordinate across the rows goes. */
    int acrossShift;

    /** Where in a quad the coordinate goes that the rows of a slice share. */
    int sliceShift;

    /** Where in a quad the coordinate goes that counts the rows of a slice. */
    int rowShift;

    void use(int direction, Rows cells, boolean hidden) {
        face = direction;
        rows = cells.facing(face);
        ahead = Rows.ahead(face);
        flip = hidden ? 0 : -1;
        alongShift = Rows.isAlongZ(face) ? Quad.Z_SHIFT : Quad.X_SHIFT;
        acrossShift = Rows.isAlongZ(face) ? Quad.X_SHIFT : Quad.Z_SHIFT;
        sliceShift = Rows.isLevel(face) ? Quad.Y_SHIFT : acrossShift;
        rowShift = Rows.isLevel(face) ? acrossShift : Quad.Y_SHIFT;
    }

    /** Returns the places in a row where a cell would have a face. */
    long open(int row) {
        return (rows[row + ahead] | rows[row + ahead + Rows.HIGH]) ^ flip;
    }

    /** Returns the row that a quad begins in. */
    int rowOf(long quad) {
        return Rows.index(Quad.y(quad), ((int) quad >> acrossShift) & Quad.FIELD_MASK);
    }

    /** Returns the bits that the quads which begin in a row have in common. */
    long common(int y, int across) {
        return ((long) face << Quad.FACE_SHIFT) | (y << Quad.Y_SHIFT) | (across << acrossShift);
    }
}
