package org.ragnavoxel.render.internal;

/**
 * The surfaces of moving liquids, and the tiles in which they take the place of the terrain's own
 * faces of those liquids. liquid_tiles.glsl and liquid.glsl read the same layout. Immutable.
 *
 * @param table a hash table of tiles, at least half empty, with linear probing from {@link
 *     #slotOf}. An entry is the tile's X and Z, its lowest voxel, and its height above the 16 bits
 *     of the liquid's id. A free one is zeros.
 * @param quads for each, a voxel's X, Y and Z, its id with {@link #FALLING}, and four corners,
 *     which run anticlockwise as seen from outside. A corner is three words, from their low bits
 *     up: X, Y and Z from that voxel as 16 bits each of {@link #STEPS_A_VOXEL}; the current along X
 *     and Z in signed bytes of {@link #MOST_SPEED}; the normal in three signed bytes; and a byte of
 *     foam.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record LiquidMesh(int[] table, int[] quads) {
    public static final LiquidMesh EMPTY = new LiquidMesh(new int[0], new int[0]);

    public static final int ENTRY_WORDS = 4;
    public static final int QUAD_WORDS = 16;
    public static final int TILE_LEVEL = 8;
    public static final int ROW_SLOTS = 37;
    public static final int STEPS_A_VOXEL = 32;

    /** In voxels a second. */
    public static final int MOST_SPEED = 512;

    /** Marks a thin sheet in the air, as against the top of a body of liquid. */
    public static final int FALLING = 1 << 16;

    /** Returns where the search for a tile starts, before that is wrapped to the table. */
    public static int slotOf(int tileX, int tileZ) {
        return tileX + ROW_SLOTS * tileZ;
    }
}
