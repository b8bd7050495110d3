package org.ragnavoxel.net;

import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;

/** The chat among all players of a server. For the engine's thread. */
public interface Chat {
    /**
     * Says something to all. It comes back to the one who said it. With no server, it is dropped.
     */
    void say(String text);

    /** Hears each line. */
    Subscription onMessage(Consumer<ChatMessage> listener);
}
