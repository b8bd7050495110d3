package org.ragnavoxel.net;

import java.util.function.BiPredicate;

/** The chat as the server has it. What it says comes from no player. */
public interface ServerChat extends Chat {
    /** Says something to one player alone. */
    void tell(NetPlayer player, String text);

    /** Has a filter decide whether a player's line is passed on, as for commands or muting. */
    void setFilter(BiPredicate<NetPlayer, String> passes);
}
