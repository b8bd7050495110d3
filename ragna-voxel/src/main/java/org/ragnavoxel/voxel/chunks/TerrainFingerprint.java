package org.ragnavoxel.voxel.chunks;

import java.util.List;

/**
 * Samples of what a generator makes, by which a save recognises its terrain. Immutable.
 *
 * @param samples a hash of the ground at each of some fixed places
 * @param named whether the generator chose its id, which is otherwise the name of a class and says
 *     nothing of the terrain
 */
public record TerrainFingerprint(List<Integer> samples, boolean named) {
    /** Copies the samples. */
    public TerrainFingerprint {
        samples = List.copyOf(samples);
    }

    /**
     * Returns whether both are of the same terrain. One in eight of the distinct samples may
     * differ, since a game's own arithmetic may round a cell the other way on another processor.
     * Samples that repeat, as of the void around an island, say too little to excuse a difference.
     */
    public boolean matches(TerrainFingerprint other) {
        int shared = Math.min(samples.size(), other.samples.size());
        int differing = 0;
        for (int i = 0; i < shared; i++) {
            differing += samples.get(i).equals(other.samples.get(i)) ? 0 : 1;
        }
        return differing <= samples.stream().limit(shared).distinct().count() / 8;
    }
}
