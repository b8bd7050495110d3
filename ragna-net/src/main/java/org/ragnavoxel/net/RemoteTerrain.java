package org.ragnavoxel.net;

import java.util.Optional;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.chunks.Generator;

/**
 * What a server says of its terrain, so that a client can make the same. Immutable.
 *
 * @param generator that of an endless world. Its id is {@link #UNNAMED} unless the source has
 *     chosen one.
 * @param sizeChunks the size of a scene
 */
public record RemoteTerrain(Optional<Generator> generator, Optional<Vector3ic> sizeChunks) {
    /** The id of a generator whose source does not override {@code generatorId}. */
    public static final String UNNAMED = "unnamed";

    /** Returns the generator's seed, or 0 for a scene. */
    public long seed() {
        return generator.map(Generator::seed).orElse(0L);
    }
}
