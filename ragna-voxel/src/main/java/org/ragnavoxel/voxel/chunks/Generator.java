package org.ragnavoxel.voxel.chunks;

import java.util.Objects;

/**
 * What makes the parts of a world that nobody has changed. Saved chunks fit their surroundings only
 * while all three stay the same. Immutable.
 *
 * @param id the generator's lasting name
 * @param version rises whenever the same seed gives other voxels
 * @param seed chooses the world
 */
public record Generator(String id, int version, long seed) {
    /** Checks that there is an id. */
    public Generator {
        if (Objects.requireNonNull(id, "id").isBlank()) {
            throw new IllegalArgumentException("A generator needs an id that is not blank");
        }
    }
}
