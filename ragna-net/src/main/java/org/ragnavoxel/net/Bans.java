package org.ragnavoxel.net;

import java.util.List;
import java.util.Optional;

/**
 * Whom a server keeps out. Each change is written to the server's folder at once, or else throws an
 * {@link java.io.UncheckedIOException} and holds until the server stops. For the engine's thread.
 */
public interface Bans {
    /**
     * Bans an identity, and puts its player out. Since anybody can make a new identity, the address
     * that they last came from is also closed to identities that the server has not seen before.
     *
     * @throws IllegalArgumentException if it is no fingerprint, or the host's
     */
    void add(String identity, String reason);

    /** Lifts a ban, and returns whether there was one. */
    boolean remove(String identity);

    /** Returns all bans. */
    List<Ban> list();

    /** Returns the identity that has a name here, or one that looks like it, present or not. */
    Optional<String> identityOf(String name);
}
