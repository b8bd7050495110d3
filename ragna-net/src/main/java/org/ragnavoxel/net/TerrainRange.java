package org.ragnavoxel.net;

import org.ragnavoxel.streaming.StreamingConfig;

/**
 * How far from a player changed chunks are sent, at each level of detail (LOD). Immutable.
 *
 * @param playMetres within which they must have arrived in full detail before the player plays
 * @param voxelMetres within which they are sent in full detail, with each edit as it is made
 * @param brickMetres within which they are sent in cells of 1/8 m
 * @param halfBlockMetres within which they are sent in cells of 1/2 m
 * @param viewMetres within which they are sent in cells of 1 m
 */
public record TerrainRange(
        double playMetres,
        double voxelMetres,
        double brickMetres,
        double halfBlockMetres,
        double viewMetres) {
    /** A chunk should be there by the time that it enters a ring. */
    private static final double LEAD_METRES = 8;

    /** Checks that the distances do not fall, and lie between 0 and 1,000 km. */
    public TerrainRange {
        if (!(playMetres >= 0
                && playMetres <= voxelMetres
                && voxelMetres <= brickMetres
                && brickMetres <= halfBlockMetres
                && halfBlockMetres <= viewMetres
                && viewMetres <= 1e6)) {
            throw new IllegalArgumentException(
                    "A range's distances lie between 0 and 1,000 km and do not fall, unlike %s, %s, %s, %s and %s m"
                            .formatted(
                                    playMetres,
                                    voxelMetres,
                                    brickMetres,
                                    halfBlockMetres,
                                    viewMetres));
        }
    }

    /** Returns the range that fills a streamer's rings and its view. */
    public static TerrainRange of(StreamingConfig config) {
        double voxels = config.voxelRadiusMetres() + LEAD_METRES;
        double bricks = Math.max(voxels, config.brickRadiusMetres());
        double halfBlocks = Math.max(bricks, config.halfBlockRadiusMetres());
        return new TerrainRange(
                Math.min(config.playRadiusMetres(), voxels),
                voxels,
                bricks,
                halfBlocks,
                Math.max(
                        halfBlocks,
                        Math.max(config.blockRadiusMetres(), config.viewDistanceMetres())));
    }

    /** Returns the shorter of each distance of two ranges. */
    public TerrainRange within(TerrainRange other) {
        return new TerrainRange(
                Math.min(playMetres, other.playMetres),
                Math.min(voxelMetres, other.voxelMetres),
                Math.min(brickMetres, other.brickMetres),
                Math.min(halfBlockMetres, other.halfBlockMetres),
                Math.min(viewMetres, other.viewMetres));
    }
}
