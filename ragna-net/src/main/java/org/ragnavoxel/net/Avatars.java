package org.ragnavoxel.net;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.objects.LocalTransform;

/**
 * The entities that a server's players play, and a resource of {@code ServerPlugin}. For the
 * engine's thread, outside any query.
 *
 * <p>An avatar is saved under its player's identity, and is out of the world while they are away.
 * One with {@code Saved.NEVER} is destroyed instead.
 */
public interface Avatars {
    /** Has the last word on each step that a client asks for. */
    @FunctionalInterface
    interface InputFilter {
        /**
         * Returns what the avatar is to do.
         *
         * @param asked as it has come; all its numbers are finite
         * @param allowed what is left of that within the avatar's {@link MovementLimits}, and
         *     upright
         */
        PlayerInput filter(NetPlayer player, PlayerInput asked, PlayerInput allowed);
    }

    /**
     * Gives each player an avatar from now on, those who are here too. The function is called for a
     * player who has no saved one, and makes an entity with a {@code Transform} and usually a
     * {@code CharacterController}.
     */
    void spawnWith(Function<NetPlayer, Entity> maker);

    /**
     * Hears of each avatar that comes into play, new or saved, such as to add what is not saved.
     */
    Subscription onEnter(BiConsumer<NetPlayer, Entity> listener);

    /** Returns a player's avatar, unless they have none or it has been destroyed. */
    Optional<Entity> of(NetPlayer player);

    /** Returns the player whose avatar an entity is, or is a part of. */
    Optional<NetPlayer> playerOf(Entity entity);

    /** Destroys a player's avatar if there is one, and returns a new one from the function. */
    Entity respawn(NetPlayer player);

    /**
     * Sets the filter of all clients' inputs. By default it takes what is allowed. If it throws,
     * that is logged and the player is dropped.
     */
    void filterInput(InputFilter filter);

    /**
     * Puts a player's avatar on a vehicle, or moves it to another seat. It gets off by itself if
     * the vehicle goes, or the player leaves.
     *
     * @param driving whether the player's {@code VehicleControls} steer it and their client
     *     predicts it, or else they are a passenger
     * @throws IllegalStateException if they have no avatar, or are to drive what another drives
     */
    void seat(NetPlayer player, Entity vehicle, LocalTransform seat, boolean driving);

    /** Puts an avatar that sits on its feet at a place, with the vehicle's velocity. */
    void unseat(NetPlayer player, Vector3dc feet);

    /** Returns the player who drives a vehicle. */
    Optional<NetPlayer> driverOf(Entity vehicle);

    /**
     * Returns the world as a player saw it, to judge a shot by (lag compensation).
     *
     * @param viewSeconds the {@link LocalPlayer#viewSeconds} that they have sent. It is held to
     *     what their connection can explain, and to {@link EntitySettings#rewindSeconds}.
     */
    PlayerView asSeenBy(NetPlayer player, double viewSeconds);
}
