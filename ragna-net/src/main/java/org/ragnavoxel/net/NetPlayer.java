package org.ragnavoxel.net;

import org.joml.Vector3dc;
import org.ragnavoxel.world.Author;

/**
 * A player as the server sees them, from joining until leaving. For the engine's thread. One who
 * comes back is a new object with the same identity, id and author.
 */
public interface NetPlayer {
    /** Returns a small number above 0 that stands for the identity while the server runs. */
    int id();

    /** Returns the name. It is plain text, and looks like that of no other identity. */
    String name();

    /** Returns the fingerprint of the player's key, which nobody else can show. */
    String identity();

    /** Returns the author of the player's edits. The host's is {@link Author#GAME}. */
    Author author();

    /** Returns whether this is the player who plays in the server's own engine. */
    boolean isHost();

    /** Returns whether the player is still on the server. */
    boolean isConnected();

    /** Returns whether the player has loaded what is needed to play. */
    boolean isReady();

    /** Returns the point of interest, in metres. The player is sent what lies around it. */
    Vector3dc position();

    /** Moves the point of interest. That of a player with an avatar follows the avatar. */
    void setPosition(Vector3dc metres);

    /** Returns the traffic as the server sees it. */
    NetStats stats();

    /** Puts the player out, with a sentence that they are shown. They may come back. */
    void kick(String message);
}
