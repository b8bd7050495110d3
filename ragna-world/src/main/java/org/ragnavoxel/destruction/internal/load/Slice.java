package org.ragnavoxel.destruction.internal.load;

/**
 * One layer of a part's voxels.
 *
 * @param rows for each grade, a row of bits for each place along {@link CellVoxels#rowAxis}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Slice(int[] grades, int[][] rows) {}
