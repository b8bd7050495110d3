package org.ragnavoxel.net;

import java.net.InetSocketAddress;
import java.util.Optional;

/** A game's last word on a player whom the server would let in. */
public interface JoinRule {
    /** Returns the sentence with which the player is refused, or nothing to let them in. */
    Optional<String> refusal(String name, String identity, InetSocketAddress address);
}
