package org.ragnavoxel.liquid;

/**
 * Where a terrain's flowing liquids have come from and gone, over all its saves. Volumes are in
 * voxels, of which a cubic metre has 262,144. Immutable.
 *
 * @param fromSea what the sea has given to stay level
 * @param toSea what it has taken
 * @param fromSources what sources have given
 * @param toDrains what drains have taken, and what has fallen out of the world
 * @param carved what edits have replaced with air
 * @param crushed what solids have displaced where it had nowhere to go
 * @param unwritten how much more there is now than the terrain's voxels show; 0 when all is still
 */
public record LiquidLedger(
        long fromSea,
        long toSea,
        long fromSources,
        long toDrains,
        long carved,
        long crushed,
        long unwritten) {
    /** Returns all that has come, less all that has gone. What edits have placed is not in it. */
    public long balance() {
        return fromSea - toSea + fromSources - toDrains - carved - crushed;
    }
}
