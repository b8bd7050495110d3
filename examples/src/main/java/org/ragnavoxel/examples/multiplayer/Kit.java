package org.ragnavoxel.examples.multiplayer;

import java.util.List;
import org.ragnavoxel.net.OwnerOnly;

/**
 * What a player goes on with next time. They send it as a message, and it is saved on their avatar.
 *
 * @param choices the tool and the settings of each, as indices
 * @param pitch of their view, in radians
 */
public record Kit(List<Integer> choices, double pitch) implements OwnerOnly {
    public static final Kit FIRST = new Kit(List.of(), Math.toRadians(-10));

    public Kit {
        choices = List.copyOf(choices);
        if (choices.size() > 32) {
            throw new IllegalArgumentException("A kit has at most 32 choices");
        }
    }
}
