package org.ragnavoxel.net;

import java.util.Optional;
import org.ragnavoxel.ecs.Entity;

/**
 * The player at this engine, as a client or as the host of its server. It is a resource of {@code
 * ClientPlugin} and of {@code ServerPlugin}, so the code that steers is the same for both. For the
 * engine's thread.
 */
public interface LocalPlayer {
    /** Returns the own avatar, once it is there. Ask in each step, since it can be replaced. */
    Optional<Entity> avatar();

    /** Returns the vehicle that it drives. */
    Optional<Entity> vehicle();

    /** Returns the server's time at which others are shown now, for {@link Avatars#asSeenBy}. */
    double viewSeconds();

    /** Returns how wrong its predictions have been on this connection. */
    PredictionStats predictionStats();
}
