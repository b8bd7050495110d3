package org.ragnavoxel.net;

import java.util.Optional;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.world.Cause;

/**
 * Damage that a player's game has asked for, and what the {@link DamageRules} make of it.
 *
 * @param player who asks
 * @param damage as it was asked for, with the player's author
 * @param cause {@link DestructionCauses#BLAST} or {@link DestructionCauses#DAMAGE}
 * @param brokenRule the first rule for which it is refused, if any
 * @param allowed nothing if a rule is broken, and else the damage within the limits of strength and
 *     speed
 */
public record DamageRequest(
        NetPlayer player,
        Damage damage,
        Cause cause,
        Optional<DamageRefusal.Why> brokenRule,
        Optional<Damage> allowed) {}
