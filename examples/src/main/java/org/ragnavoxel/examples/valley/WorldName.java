package org.ragnavoxel.examples.valley;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** The worlds that the game can be played in, and the values of {@code --world}. */
public enum WorldName {
    REFERENCE,
    VALLEY,
    VILLAGE;

    /** Returns the world of a generator's id, as a save or a server names it. */
    public static WorldName of(String generatorId) {
        return switch (generatorId) {
            case Valley.ID -> VALLEY;
            case Valley.VILLAGE_ID -> VILLAGE;
            default -> REFERENCE;
        };
    }

    /**
     * Makes the world of a name and a seed. For one that is null it takes the save's, or in a new
     * save the usual name and the seed 1.
     */
    public static Landscape choose(
            @Nullable WorldName name, @Nullable Long seed, ChunkStore store, WorldName usual) {
        Optional<Generator> saved = store.readMeta().flatMap(WorldMeta::generator);
        WorldName chosen = name != null ? name : saved.map(old -> of(old.id())).orElse(usual);
        return chosen.create(seed != null ? seed : saved.map(Generator::seed).orElse(1L));
    }

    public Landscape create(long seed) {
        return switch (this) {
            case REFERENCE -> new ReferenceWorld(seed);
            case VALLEY -> new Valley(seed);
            case VILLAGE -> Valley.withVillage(seed);
        };
    }
}
