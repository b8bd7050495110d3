package org.ragnavoxel.importer.internal.voxelise;

/**
 * The surface voxels of one height, row by row along Z, and along X within a row.
 *
 * @param rowStarts the first voxel of each row, and then their count
 * @param looks the {@linkplain Looks look} of each, until its id takes that place
 * @param crossings how often the row's centre line enters the mesh there, less how often it leaves
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Layer(int[] rowStarts, char[] xs, int[] looks, byte[] crossings) {
    static final int BYTES_A_VOXEL = 7;
}
