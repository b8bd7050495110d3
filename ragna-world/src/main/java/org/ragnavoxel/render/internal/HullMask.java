package org.ragnavoxel.render.internal;

import org.joml.Matrix4x3fc;
import org.joml.Vector4fc;

/**
 * The hollows of a body, in which the terrain's liquids are not drawn. Lengths are in voxels.
 *
 * @param toCells from a place relative to the camera to one among the cubes of the columns
 * @param sphere its middle relative to the camera, and its radius
 * @param columns in rows along X, and from the low bits up: the lowest cube of air and the one over
 *     the highest in {@link #HEIGHT_BITS} each, and then the hollow. It never changes.
 * @param levels for each hollow, the height relative to the camera of the liquid in it. That is
 *     {@link #FULL} if it keeps none out, and the negative of that if it is dry.
 * @param liquid the id of what is in them, or 0
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record HullMask(
        Matrix4x3fc toCells,
        Vector4fc sphere,
        int sizeX,
        int[] columns,
        float[] levels,
        int liquid) {
    public static final int MOST_HULLS = 24;
    public static final int MOST_HOLLOWS = 32;
    public static final int HEIGHT_BITS = 12;
    public static final int FULL = 1 << 30;
}
