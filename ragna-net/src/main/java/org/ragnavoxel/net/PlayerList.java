package org.ragnavoxel.net;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;

/** All players of the server, however far away, with this one. For the engine's thread. */
public interface PlayerList {
    /** Returns them in the order of joining. */
    List<PlayerInfo> all();

    /** Returns the player of an id, if they are there. */
    Optional<PlayerInfo> find(int id);

    /** Hears of each who is added, which on joining is all who are there. */
    Subscription onJoin(Consumer<PlayerInfo> listener);

    /** Hears of each who is removed, which on leaving is all. */
    Subscription onLeave(Consumer<PlayerInfo> listener);
}
