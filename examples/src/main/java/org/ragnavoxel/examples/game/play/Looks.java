package org.ragnavoxel.examples.game.play;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.examples.game.art.Props;
import org.ragnavoxel.examples.game.art.Villager;
import org.ragnavoxel.examples.village.Gait;
import org.ragnavoxel.examples.village.Models;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;

/**
 * Gives players their figures and torches their flames. Each look is a child that is neither saved
 * nor sent, so that nobody sees their own head from inside, and a flicker costs no traffic.
 */
final class Looks {
    private static final int FLAME = 0xFF9850;
    private static final float INTENSITY = 0.8f;
    private static final float RANGE_METRES = 14;
    private static final Animation SITTING = Animation.loop(Villager.SITTING_FRAME, 1, 0);

    private final World world;
    private final VoxelObject torch = VoxelObject.of(Props.torch());
    private double clock;

    Looks(Game game) {
        world = game.world();
        game.frameSystems()
                .add(
                        "figures",
                        Stage.UPDATE,
                        (_, _) -> world.query(Avatar.class).entities().forEach(this::pose));
        game.fixedSystems().add("flames", Stage.UPDATE, (_, seconds) -> burn(seconds));
    }

    private void pose(Entity avatar) {
        boolean seated = world.has(avatar, Seated.class);
        if (!seated && world.resource(LocalPlayer.class).avatar().equals(Optional.of(avatar))) {
            world.children(avatar).forEach(world::destroy);
            return;
        }
        Villager who =
                Villager.PLAYERS.get(
                        Math.floorMod(
                                world.get(avatar, Avatar.class).playerId() - 1,
                                Villager.PLAYERS.size()));
        Entity figure = lookOf(avatar, Models.lookOf(world, Models.idOf(who)), Gait.RESTING);
        Optional<CharacterController> body = world.tryGet(avatar, CharacterController.class);
        Vector3d velocity = body.map(CharacterController::velocity).orElseGet(Vector3d::new);
        boolean low = seated || body.filter(CharacterController::isCrouching).isPresent();
        world.set(figure, low ? SITTING : Gait.of(velocity, world.get(figure, Animation.class)));
        world.set(figure, LocalTransform.at(0, seated ? -Villager.SEAT_METRES : low ? -0.6 : 0, 0));
    }

    private void burn(float seconds) {
        clock += seconds;
        for (Entity each : world.query(Torch.class).entities()) {
            Vector3dc hold = world.get(each, Torch.class).hold();
            double time = clock + hold.x() + hold.z();
            double flicker = 1 + 0.1 * Math.sin(11 * time) + 0.07 * Math.sin(23.7 * time);
            world.add(
                    lookOf(each, torch, Animation.loop(12)),
                    new PointLight(FLAME, (float) flicker * INTENSITY, RANGE_METRES));
        }
    }

    /** Returns an entity's look, and makes that if it has none. */
    private Entity lookOf(Entity owner, VoxelObject model, Animation first) {
        if (world.children(owner).isEmpty()) {
            world.setParent(
                    world.create(
                            LocalTransform.at(0, 0, 0), model, first, Relevance.NEVER, Saved.NEVER),
                    owner);
        }
        return world.children(owner).getFirst();
    }
}
