package org.ragnavoxel.examples.multiplayer;

import org.joml.Vector3d;
import org.ragnavoxel.examples.village.Crystals;
import org.ragnavoxel.examples.village.Daytime;
import org.ragnavoxel.examples.village.Jobs;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.terrain.Landscape;

/** The protocol and the worlds that the game, its dedicated server and the bots agree on. */
public final class SharedWorld {
    public static final NetProtocol PROTOCOL =
            NetProtocol.builder("ragnavoxel", "0.2.0")
                    .component("game:ride", Ride.class)
                    .component("game:torch", Torch.class)
                    .component("game:jobs", Jobs.Done.class)
                    .component("game:crystals", Crystals.Found.class)
                    .component("game:clock", Daytime.Clock.class)
                    .component("game:hurry", Daytime.Hurry.class)
                    .component("game:flight", Flight.class)
                    .component("game:kit", Kit.class)
                    .message("game:kit", Kit.class)
                    .message("game:deed", Deed.class)
                    .message("game:board", Boarding.Request.class)
                    .unreliableMessage("game:impact", Impact.class)
                    .build();

    /** The height of a player's eyes. */
    public static final double EYE_METRES = 1.7;

    /** How far a guest's tools reach, which is within the terrain that they have in full detail. */
    public static final double GUEST_REACH_METRES = 40;

    private SharedWorld() {}

    /** Returns where a new player's feet are, which is beside those who have come before. */
    public static Vector3d startIn(Landscape land, NetPlayer player) {
        return land.spawn().sub(1.2 * ((player.id() - 1) % 4), EYE_METRES, 0);
    }
}
