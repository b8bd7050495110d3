package org.ragnavoxel.examples.multiplayer;

import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.terrain.ReferenceWorld;

/** The protocol and the worlds that the game, its dedicated server and the bots agree on. */
public final class SharedWorld {
    public static final NetProtocol PROTOCOL = NetProtocol.builder("ragnavoxel", "0.1.0").build();

    private SharedWorld() {}

    /** Makes the world of a generator's id, as a save or a server names it. */
    public static Landscape create(String generatorId, long seed) {
        return switch (generatorId) {
            case Valley.ID -> new Valley(seed);
            case Valley.VILLAGE_ID -> Valley.withVillage(seed);
            default -> new ReferenceWorld(seed);
        };
    }
}
