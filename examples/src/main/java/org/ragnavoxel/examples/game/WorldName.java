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
    VALLEY,
    VILLAGE;

    /**
     * Makes the world that the options name, or else the save's, or else the village for a player
     * or a picture and the reference world for a tour.
     */
    static Landscape create(Options options, ChunkStore store) {
        Optional<Generator> saved = store.readMeta().flatMap(WorldMeta::generator);
        long seed = options.seed != null ? options.seed : saved.map(Generator::seed).orElse(1L);
        WorldName name =
                options.world != null
                        ? options.world
                        : saved.map(WorldName::of)
                                .orElse(
                                        options.isPlayed() || options.isPicture()
                                                ? VILLAGE
                                                : REFERENCE);
        return switch (name) {
            case REFERENCE -> new ReferenceWorld(seed);
            case VALLEY -> new Valley(seed);
            case VILLAGE -> Valley.withVillage(seed);
        };
    }

    private static WorldName of(Generator generator) {
        return switch (generator.id()) {
            case Valley.ID -> VALLEY;
            case Valley.VILLAGE_ID -> VILLAGE;
            default -> REFERENCE;
        };
    }
}
