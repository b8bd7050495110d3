package org.ragnavoxel.net;

import org.ragnavoxel.destruction.Damage;

/**
 * The server has not done some damage that this client asked for.
 *
 * @param damage what was asked for
 * @param why what spoke against it
 */
public record DamageRefusal(Damage damage, Why why) {
    /** What speaks against some damage. */
    public enum Why {
        /** It is too far from the player. */
        OUT_OF_REACH,
        /** It is too large. */
        TOO_LARGE,
        /** The player has asked for too much of late. */
        TOO_FAST,
        /**
         * The rules allow it, but one of the game's hooks does not, or the server has no physics.
         */
        DENIED,
        /** The server is far behind with what damage brings down, some of it this player's. */
        OVERLOADED
    }
}
