package org.ragnavoxel.net;

import java.util.Optional;
import java.util.function.Function;
import org.ragnavoxel.destruction.Damage;

/**
 * Decides what players may break, and is a resource of {@code ServerPlugin}. Damage that the
 * server's own game does is never checked. For the engine's thread.
 */
public interface ServerDamage {
    /** Returns the rules in force. */
    DamageRules rules();

    /** Changes the rules. Each player's rates start anew. */
    void setRules(DamageRules rules);

    /**
     * Gives the game the last word on each request, also on those that break a rule. What the hook
     * returns is done in the player's name, unless an {@link EditHook} refuses it. The default is
     * {@link DamageRequest#allowed}. If it throws, that is logged and the player is dropped.
     */
    void setHook(Function<DamageRequest, Optional<Damage>> hook);
}
