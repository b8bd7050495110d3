package org.ragnavoxel.physics.internal.liquid;

import org.joml.Vector3dc;

/**
 * The air in a shape's hollows, in upright columns of cubes.
 *
 * @param corner the lowest, in the shape's space
 * @param words for each column, in rows along X, and from the low bits up: its lowest cube of air
 *     and the one over its highest in {@link #BITS} each, and then its hollow. With no air it is 0.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record HollowColumns(
        Vector3dc corner, double cellMetres, int sizeX, int sizeZ, int[] words) {
    public static final int BITS = 12;

    /** Adds a cube. A column belongs to the first hollow that comes. */
    void add(int x, int y, int z, int hollow) {
        int most = (1 << BITS) - 1;
        int word = words[z * sizeX + x];
        int low = word == 0 ? y : Math.min(word & most, y);
        int high = Math.max((word >> BITS) & most, y + 1);
        int owner = word == 0 ? hollow : word >> (2 * BITS);
        words[z * sizeX + x] =
                Math.min(low, most) | (Math.min(high, most) << BITS) | (owner << (2 * BITS));
    }
}
