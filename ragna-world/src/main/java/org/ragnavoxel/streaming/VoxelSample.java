package org.ragnavoxel.streaming;

/**
 * What a streamer knows of a voxel. Immutable.
 *
 * @param id the voxel's id, that of the cell around it, or air if it is unknown
 * @param accuracy which of those it is
 */
public record VoxelSample(int id, Accuracy accuracy) {
    /** How far an answer can be trusted. */
    public enum Accuracy {
        /** From data in full detail, or from a region that is uniform. */
        EXACT,
        /** From a coarser cell around the voxel. */
        COARSE,
        /** The chunk is not in memory, and may be mixed. */
        UNKNOWN
    }
}
