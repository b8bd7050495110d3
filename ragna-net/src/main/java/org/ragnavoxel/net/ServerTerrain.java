package org.ragnavoxel.net;

/**
 * How a server shares its engine's terrain, and a resource of {@code ServerPlugin}. For the
 * engine's thread.
 */
public interface ServerTerrain {
    /** Returns what clients may do to the terrain. The host is under no rules. */
    EditRules rules();

    /** Sets what clients may do from now on. */
    void setRules(EditRules rules);

    /**
     * Sets what has the last word on each client's edits, damage and undos. By default the rules
     * have.
     */
    void setHook(EditHook hook);

    /**
     * Sets the most that a client who joins later may ask for. By default that is 32, 96, 320, 640
     * and 32,000 m.
     */
    void setMaxRange(TerrainRange range);

    /**
     * Returns whether all the terrain in a player's range has been sent at its level, and nothing
     * waits for the player's acknowledgement.
     */
    boolean isUpToDate(NetPlayer player);

    /** Returns how many times a client's chunk has been found to differ from the server's. */
    long repairs();
}
