package org.ragnavoxel.streaming;

/**
 * The component that holds a resident chunk's lowest corner in render space: metres from the
 * floating origin. Immutable; games only read it.
 *
 * @param x metres along X
 * @param y metres along Y
 * @param z metres along Z
 */
public record ChunkRender(float x, float y, float z) {}
