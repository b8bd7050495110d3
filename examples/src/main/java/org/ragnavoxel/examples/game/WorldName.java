package org.ragnavoxel.examples.game;

import java.util.Optional;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** The values of {@code --world}. */
enum WorldName {
    REFERENCE,
    VALLEY;

    /**
     * Makes the world that the options name, or else the save's, or else the valley for a player
     * and the reference world for a tour.
     */
    static Landscape create(Options options, ChunkStore store) {
        Optional<Generator> saved = store.readMeta().flatMap(WorldMeta::generator);
        long seed = options.seed != null ? options.seed : saved.map(Generator::seed).orElse(1L);
        boolean valley =
                options.world != null
                        ? options.world == VALLEY
                        : saved.map(generator -> generator.id().equals(Valley.ID))
                                .orElse(options.isPlayed());
        return valley ? new Valley(seed) : new ReferenceWorld(seed);
    }
}
