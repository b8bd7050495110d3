package org.ragnavoxel.physics;

import org.ragnavoxel.physics.internal.physx.Filter;

/**
 * The component that puts a body, a character or a trigger on one of 32 layers. {@link
 * PhysicsConfig#withCollision} says which layers meet, and a {@link QueryFilter} which ones a query
 * sees. It may be set or removed at any time.
 *
 * @param index from 0 to 31; a game's own layers start at 8
 */
public record CollisionLayer(int index) {
    /** That of bodies and triggers which have none. */
    public static final CollisionLayer DEFAULT = new CollisionLayer(Filter.DEFAULT_LAYER);

    /** That of the terrain. */
    public static final CollisionLayer TERRAIN = new CollisionLayer(Filter.TERRAIN_LAYER);

    /** That of characters which have none. */
    public static final CollisionLayer CHARACTER = new CollisionLayer(Filter.CHARACTER_LAYER);

    /** That of {@link Debris} which has none. */
    public static final CollisionLayer DEBRIS = new CollisionLayer(Filter.DEBRIS_LAYER);

    /** Checks the index. */
    public CollisionLayer {
        if (index < 0 || index >= Integer.SIZE) {
            throw new IllegalArgumentException("A collision layer is from 0 to 31, not " + index);
        }
    }

    static int bitsOf(CollisionLayer... layers) {
        int bits = 0;
        for (CollisionLayer layer : layers) {
            bits |= 1 << layer.index;
        }
        return bits;
    }
}
