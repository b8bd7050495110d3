package org.ragnavoxel.net;

import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;

/**
 * Tells what becomes of the damage that a client's game asks for, and is a resource of {@code
 * ClientPlugin}. For the engine's thread.
 */
public interface ClientDamage {
    /** Hears of each damage that the server refuses. */
    Subscription onRefusal(Consumer<? super DamageRefusal> listener);
}
