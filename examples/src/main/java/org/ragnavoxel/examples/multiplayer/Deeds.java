package org.ragnavoxel.examples.multiplayer;

import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.examples.village.Felling;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.physics.Contact;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;

/**
 * Does the server's part of each {@link Deed}, and tells the players nearby of it and of impacts.
 */
final class Deeds {
    /** How far from a player their charge may go off. */
    static final double REACH_METRES = 250;

    private static final double HEARD_METRES = 600;
    private static final int MOST_A_SECOND = 60;
    private static final float SECONDS_BETWEEN_IMPACTS = 0.06f;

    private final World world;
    private final NetServer server;
    private final Felling felling;
    private final Map<NetPlayer, Integer> countsOfSecond = new HashMap<>();
    private float sinceCounting;
    private float sinceImpact;

    Deeds(Engine engine, NetServer server) {
        this.server = server;
        world = engine.world();
        felling = engine.resource(Felling.class);
        var _ = engine.resource(Physics.class).onContact(this::tell);
    }

    void hear(NetPlayer player, Deed deed) {
        if (!player.isHost()
                && (deed.point().distance(player.position()) > REACH_METRES
                        || countsOfSecond.merge(player, 1, Integer::sum) > MOST_A_SECOND)) {
            return;
        }
        switch (deed.kind()) {
            case LIT -> Torch.place(world, deed.point(), deed.way());
            case PUT_OUT -> Torch.remove(world, deed.point());
            case CHOPPED -> {
                if (deed.way().length() > 0) {
                    felling.fell(deed.point(), deed.way().normalize(new Vector3d()));
                }
            }
            default -> {}
        }
        for (NetPlayer other : server.players()) {
            if (!other.equals(player) && other.position().distance(deed.point()) < HEARD_METRES) {
                server.messages().send(other, deed);
            }
        }
    }

    void step(float seconds) {
        sinceImpact += seconds;
        sinceCounting += seconds;
        if (sinceCounting > 1) {
            sinceCounting = 0;
            countsOfSecond.clear();
        }
    }

    private void tell(Contact contact) {
        if (contact.speed() > 2
                && sinceImpact > SECONDS_BETWEEN_IMPACTS
                && server.isListening()
                && world.has(contact.entity(), RigidBody.class)) {
            sinceImpact = 0;
            double kg = world.get(contact.entity(), RigidBody.class).massKg();
            server.messages()
                    .sendNear(
                            contact.point(),
                            100,
                            new Impact(contact.point(), (float) contact.speed(), (float) kg));
        }
    }
}
