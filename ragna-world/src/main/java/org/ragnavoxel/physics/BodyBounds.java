package org.ragnavoxel.physics;

import org.joml.Vector3dc;

/**
 * An axis-aligned bounding box (AABB) around a body, in world metres.
 *
 * @param min its lowest corner
 * @param max its highest corner
 */
public record BodyBounds(Vector3dc min, Vector3dc max) {}
