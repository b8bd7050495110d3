package org.ragnavoxel.examples.multiplayer;

import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Remote;

/** Puts players into cars and boats, and out of them. The first to get in drives. */
public final class Boarding {
    /** The message with which a player asks to get in or out. */
    public record Request(double yaw) {}

    private static final double REACH_METRES = 4.5;

    private final World world;
    private final Avatars avatars;

    Boarding(World world, Avatars avatars) {
        this.world = world;
        this.avatars = avatars;
    }

    void grant(NetPlayer player, Request request) {
        Entity avatar = avatars.of(player).orElse(null);
        if (avatar == null) {
            return;
        }
        Vector3d feet = world.get(avatar, Transform.class).position();
        if (world.has(avatar, Seated.class)) {
            Seated seated = world.get(avatar, Seated.class);
            boolean afloat =
                    world.alive(seated.vehicle())
                            && world.get(seated.vehicle(), Ride.class).floats();
            double sideways = afloat ? 0 : Math.copySign(1.2, seated.seat().x());
            avatars.unseat(
                    player, world.get(avatar, Transform.class).transformPoint(sideways, 0.3, 0));
            return;
        }
        Transform over = Transform.at(feet.add(0, 1.2, 0)).withYaw(request.yaw);
        Entity ride = Ride.near(world, feet, REACH_METRES).orElseGet(() -> spareCar(over));
        List<LocalTransform> seats = world.get(ride, Ride.class).seats();
        List<LocalTransform> taken = seatsTakenIn(ride);
        seats.stream()
                .filter(seat -> !taken.contains(seat))
                .findFirst()
                .ifPresent(seat -> avatars.seat(player, ride, seat, seat.equals(seats.getFirst())));
    }

    /** A car that was made for a player lasts until all have got out. */
    void removeEmptySpareCars() {
        for (Entity ride :
                world.query(Ride.class).with(Saved.class).without(Remote.class).entities()) {
            if (seatsTakenIn(ride).isEmpty()) {
                world.destroy(ride);
            }
        }
    }

    private Entity spareCar(Transform at) {
        Entity car = Ride.car(world, at);
        world.add(car, Saved.NEVER);
        return car;
    }

    private List<LocalTransform> seatsTakenIn(Entity ride) {
        return world.query(Seated.class).entities().stream()
                .map(avatar -> world.get(avatar, Seated.class))
                .filter(seated -> seated.vehicle().equals(ride))
                .map(Seated::seat)
                .toList();
    }
}
