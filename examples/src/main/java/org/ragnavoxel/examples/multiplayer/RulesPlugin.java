package org.ragnavoxel.examples.multiplayer;

import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.examples.village.OldNotes;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.DamageRules;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerDamage;
import org.ragnavoxel.net.ServerMessages;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Remote;

/**
 * The server's side of the game, which is the same for a single player, a host and the dedicated
 * server. It needs {@code ServerPlugin} and {@link VillagePlugin}.
 */
public final class RulesPlugin implements Plugin {
    /** The largest brush is a cube of 8 m, which a held button stamps five times a second. */
    private static final EditRules EDITS =
            EditRules.builder()
                    .reachMetres(SharedWorld.GUEST_REACH_METRES + 40)
                    .maxCubicMetres(600)
                    .cubicMetresPerSecond(3000)
                    .build();

    /** A charge may be thrown down a mountain, and a loose piece dug with a ball of 8 m. */
    private static final DamageRules DAMAGE =
            DamageRules.builder()
                    .reachMetres(Deeds.REACH_METRES)
                    .maxCubicMetres(600)
                    .cubicMetresPerSecond(1500)
                    .shardsPerSecond(12_000)
                    .build();

    @Override
    public void install(PluginContext context) {
        World world = context.world();
        SharedWorld.PROTOCOL.register(ComponentRegistry.of(world));
        context.require(ServerTerrain.class).setRules(EDITS);
        context.require(ServerDamage.class).setRules(DAMAGE);
        Avatars avatars = context.require(Avatars.class);
        avatars.spawnWith(player -> newAvatar(world, player));

        NetServer server = context.require(NetServer.class);
        var deeds = new Deeds(context.engine(), server);
        var boarding = new Boarding(world, avatars);
        ServerMessages messages = server.messages();
        var _ = messages.on(Deed.class, deeds::hear);
        var _ = messages.on(Boarding.Request.class, boarding::grant);
        var _ =
                messages.on(
                        Kit.class,
                        (player, kit) ->
                                avatars.of(player).ifPresent(avatar -> world.add(avatar, kit)));
        context.addSystem(Phase.FIXED_STEP, "count deeds", (_, seconds) -> deeds.step(seconds));
        context.addSystem(
                Phase.FIXED_STEP, "remove spare cars", (_, _) -> boarding.removeEmptySpareCars());
        context.addSystem(Phase.FIXED_STEP, "fly", RulesPlugin::fly);
    }

    /** An avatar may catch up with its player after a gap in their inputs. */
    private static void fly(World world, float seconds) {
        for (Entity avatar : world.query(Flight.class).without(Remote.class).entities()) {
            world.get(avatar, Flight.class)
                    .applyTo(world, avatar, 1.5 * Flight.TOP_SPEED * seconds);
        }
    }

    /** The host of a save of release 0.1.0 goes on from their place. */
    private static Entity newAvatar(World world, NetPlayer player) {
        List<double[]> noted = player.isHost() ? OldNotes.rows(world, "player", 6) : List.of();
        if (noted.isEmpty()) {
            Vector3d feet = SharedWorld.startIn(VillagePlugin.landOf(world), player);
            return world.create(Transform.at(feet), CharacterController.person());
        }
        double[] was = noted.getFirst();
        Transform at =
                Transform.at(was[0], was[1] - SharedWorld.EYE_METRES, was[2]).withYaw(was[3]);
        var kit = new Kit(List.of(), was[4]);
        return was[5] == 0
                ? world.create(at, kit, CharacterController.person())
                : world.create(at, kit);
    }
}
