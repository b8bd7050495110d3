package org.ragnavoxel.net;

/** Why a client's edit, undo or redo was not made. Later releases may add some at the end. */
public enum EditRefusal {
    /** A part of it lies further from the player than the rules allow. */
    OUT_OF_REACH,
    /** It is larger than the rules allow, or than can be sent. */
    TOO_LARGE,
    /** The player has edited too often or too much in the last seconds. */
    TOO_FAST,
    /** It sets a material that the rules forbid. */
    FORBIDDEN_MATERIAL,
    /** The game's hook has refused it, or the rules allow no undo. */
    DENIED,
    /** The server could not make it, as when its memory is full. */
    FAILED,
    /** There is no connection, or the server's terrain was replaced before it answered. */
    NOT_CONNECTED,
    /** The server is far behind with what damage brings down, some of it this player's. */
    OVERLOADED
}
