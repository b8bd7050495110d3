package org.ragnavoxel.net.internal.prediction;

import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactCodec;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.input.InputFilter;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.AvatarInput;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.MovementLimits;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.Owner;
import org.ragnavoxel.net.PlayerView;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.CharacterState;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.world.VoxelWorld;

/** The server's half of prediction: the players' avatars, from joining until leaving. */
public final class ServerAvatars implements ServerReplicator, Avatars {
    private static final System.Logger LOG = System.getLogger(ServerAvatars.class.getName());
    private static final String GLOBAL_PREFIX = "ragna:player/";

    /** What a client's own smoothing, its frames and a resent message may add to its delay. */
    private static final double VIEW_SLACK_SECONDS = 0.25;

    /** After a quick-load, a seated avatar waits this long for its vehicle to be loaded. */
    private static final double VEHICLE_WAIT_SECONDS = 5;

    private static final double MAX_OWED_SECONDS = 0.5;

    private static final class Presence {
        final StreamerFocus focus;
        @Nullable Entity avatar;
        @Nullable RemoteControl control;
        double secondsWithoutVehicle;

        Presence(Engine engine) {
            focus = new StreamerFocus(engine);
        }
    }

    private final ServerSession server;
    private final ServerEntities entities;
    private final World world;
    private final Map<NetPlayer, Presence> players = new LinkedHashMap<>();
    private final Map<Entity, NetPlayer> byAvatar = new HashMap<>();
    private final Listeners<BiConsumer<NetPlayer, Entity>> entries = new Listeners<>();
    private @Nullable Function<NetPlayer, Entity> maker;
    private @Nullable CompactCodec<CharacterState> states;
    private InputFilter filter = (_, _, allowed) -> allowed;

    /** Whether a save has been opened since the avatars were last looked for. */
    private boolean reopened;

    private long droppedSteps;
    private long stepsOwed;

    private ServerAvatars(ServerSession server, ServerEntities entities) {
        this.server = server;
        this.entities = entities;
        world = server.engine().world();
    }

    public static void install(
            ServerSession server, ServerEntities entities, PluginContext context) {
        var avatars = new ServerAvatars(server, entities);
        Seats.register(ComponentRegistry.of(context.world()));
        server.add(avatars);
        var _ = server.onJoin(avatars::arrive);
        var _ =
                context.require(ActiveTerrain.class)
                        .subscribe(
                                new TerrainListener() {
                                    @Override
                                    public void opened(VoxelWorld terrain) {
                                        avatars.reopened = true;
                                    }
                                });
        context.provide(Avatars.class, avatars);
        OwnPlayer.of(context).host = avatars;
        context.addSystem(
                Phase.FIXED_STEP,
                Stage.FIRST,
                "apply inputs",
                (_, seconds) -> avatars.step(seconds));
        context.addSystem(
                Phase.PHYSICS,
                "carry passengers",
                (_, _) -> {
                    if (server.isListening()) {
                        Seats.follow(avatars.world);
                    }
                });
    }

    @Override
    public void spawnWith(Function<NetPlayer, Entity> function) {
        server.requireOwner();
        maker = Objects.requireNonNull(function, "maker");
        List.copyOf(players.keySet()).stream()
                .filter(player -> of(player).isEmpty())
                .forEach(this::enter);
    }

    @Override
    public Subscription onEnter(BiConsumer<NetPlayer, Entity> listener) {
        return entries.add(listener);
    }

    @Override
    public Optional<Entity> of(NetPlayer player) {
        Presence presence = players.get(player);
        return Optional.ofNullable(presence == null ? null : presence.avatar).filter(world::alive);
    }

    @Override
    public Optional<NetPlayer> playerOf(Entity entity) {
        Entity above = world.alive(entity) ? entity : null;
        while (above != null && !world.has(above, Avatar.class)) {
            above = world.parent(above).orElse(null);
        }
        return Optional.ofNullable(above).map(byAvatar::get);
    }

    @Override
    public Entity respawn(NetPlayer player) {
        if (maker == null || !players.containsKey(player)) {
            throw new IllegalStateException(
                    "Only a player who is here can respawn, after spawnWith");
        }
        of(player)
                .ifPresent(
                        avatar -> {
                            Seats.unseat(world, avatar, null);
                            world.destroy(avatar);
                        });
        enter(player);
        return require(player);
    }

    @Override
    public void filterInput(InputFilter next) {
        server.requireOwner();
        filter = Objects.requireNonNull(next, "filter");
    }

    @Override
    public void seat(NetPlayer player, Entity vehicle, LocalTransform seat, boolean driving) {
        Entity avatar = require(player);
        var seated = new Seated(vehicle, seat, driving);
        if (!Seats.hasVehicle(world, seated) || vehicle.equals(avatar)) {
            throw new IllegalArgumentException(
                    "A vehicle is another living entity with a Transform, unlike " + vehicle);
        }
        if (driving && driverOf(vehicle).filter(other -> !other.equals(player)).isPresent()) {
            throw new IllegalStateException(vehicle + " has a driver already; ask driverOf first");
        }
        Seats.seat(world, avatar, seated);
    }

    @Override
    public void unseat(NetPlayer player, Vector3dc feet) {
        of(player)
                .ifPresent(
                        avatar ->
                                Seats.unseat(world, avatar, Objects.requireNonNull(feet, "feet")));
    }

    @Override
    public Optional<NetPlayer> driverOf(Entity vehicle) {
        return players.keySet().stream()
                .filter(player -> vehicle.equals(Seats.drivenBy(world, of(player).orElse(null))))
                .findFirst();
    }

    @Override
    public PlayerView asSeenBy(NetPlayer player, double viewSeconds) {
        server.requireOwner();
        double now = seconds();
        double explained =
                player instanceof Peer peer
                        ? 2 * peer.connection().roundTripSeconds()
                                + 2 * entities.intervalTicks() * server.stepSeconds()
                                + VIEW_SLACK_SECONDS
                        : VIEW_SLACK_SECONDS;
        double earliest = now - Math.min(explained, entities.settings().rewindSeconds());
        return new RewoundView(
                server.engine(),
                entities,
                player,
                of(player).orElse(null),
                Double.isNaN(viewSeconds) ? now : Math.clamp(viewSeconds, earliest, now));
    }

    @Override
    public Channel channel() {
        return Channel.PREDICTION;
    }

    @Override
    public void started() {
        stowStrays();
    }

    @Override
    public void stopped() {
        List.copyOf(players.keySet()).forEach(this::depart);
    }

    @Override
    public boolean prepareFor(String identity) {
        return SavedEntities.of(world).preloadStowed(GLOBAL_PREFIX + identity);
    }

    @Override
    public void left(Peer peer) {
        depart(peer);
    }

    @Override
    public void receive(Peer peer, Lane lane, ByteReader frame) {
        Objects.requireNonNull(Objects.requireNonNull(players.get(peer)).control).receive(frame);
    }

    @Override
    public void tick() {
        players.forEach(this::follow);
    }

    @Override
    public void write(Peer peer) {
        Presence presence = players.get(peer);
        Entity avatar = of(peer).orElse(null);
        if (presence != null
                && presence.control != null
                && avatar != null
                && (states != null
                        || ComponentRegistry.of(world)
                                .find(CharacterController.class)
                                .isPresent())) {
            states =
                    states == null
                            ? ComponentRegistry.of(world).compact(CharacterState.class)
                            : states;
            presence.control.report(avatar, states);
        }
    }

    Optional<Entity> hostAvatar() {
        return server.host().flatMap(this::of);
    }

    boolean isListening() {
        return server.isListening();
    }

    double seconds() {
        return server.tick() * server.stepSeconds();
    }

    private void step(double seconds) {
        if (reopened && server.isListening()) {
            stowStrays();
            List.copyOf(players.keySet()).forEach(this::enter);
        }
        Seats.releaseAbandoned(world);
        double madeUp = makeUpDropped(seconds);
        for (NetPlayer player : List.copyOf(players.keySet())) {
            Presence presence = players.get(player);
            Entity avatar = of(player).orElse(null);
            if (presence == null || avatar == null) {
                continue;
            }
            Seated seated = Seats.find(world, avatar, Seated.class);
            boolean lost = seated != null && !Seats.hasVehicle(world, seated);
            presence.secondsWithoutVehicle = lost ? presence.secondsWithoutVehicle + seconds : 0;
            if (seated != null
                    && lost
                    && (!world.isReserved(seated.vehicle())
                            || presence.secondsWithoutVehicle > VEHICLE_WAIT_SECONDS)) {
                Seats.unseat(world, avatar, null);
            }
            if (presence.control != null) {
                presence.control.step(avatar, seated == null ? seconds + madeUp : seconds, filter);
            }
        }
    }

    /**
     * Returns how much of the time that an overloaded server has dropped the characters live in
     * this step. Their clients have lived it, and would otherwise be corrected all the time.
     */
    private double makeUpDropped(double stepSeconds) {
        long dropped = server.engine().time().droppedSteps();
        stepsOwed =
                Math.min(
                        stepsOwed + dropped - droppedSteps,
                        (long) (MAX_OWED_SECONDS / stepSeconds));
        droppedSteps = dropped;
        long steps = Math.min(stepsOwed, 1);
        stepsOwed -= steps;
        return steps * stepSeconds;
    }

    private void arrive(NetPlayer player) {
        var presence = new Presence(server.engine());
        presence.control =
                player instanceof Peer peer ? new RemoteControl(peer, world, entities) : null;
        players.put(player, presence);
        enter(player);
    }

    private void enter(NetPlayer player) {
        Function<NetPlayer, Entity> function = maker;
        Presence presence = players.get(player);
        if (function == null || presence == null) {
            return;
        }
        var saved = SavedEntities.of(world);
        // A save has one host, under whichever key and on whichever machine it is opened.
        Entity avatar =
                saved.global(
                        GLOBAL_PREFIX + (player.isHost() ? "host" : player.identity()),
                        () -> {
                            Entity fresh = function.apply(player);
                            if (Seats.find(world, fresh, Transform.class) == null) {
                                throw new IllegalStateException(
                                        "The function of spawnWith must return a living entity with a Transform");
                            }
                            return fresh;
                        });
        var _ = saved.unstow(avatar);
        world.add(avatar, new Avatar(player.id(), player.name()));
        world.add(avatar, Owner.of(player));
        if (!world.has(avatar, MovementLimits.class)) {
            world.add(avatar, MovementLimits.DEFAULT);
        }
        byAvatar.remove(presence.avatar);
        byAvatar.put(avatar, player);
        presence.avatar = avatar;
        follow(player, presence);
        entries.tell(listener -> listener.accept(player, avatar));
    }

    private void follow(NetPlayer player, Presence presence) {
        Transform at = Seats.find(world, presence.avatar, Transform.class);
        if (at != null) {
            player.setPosition(at.position());
        }
        if (at != null || !player.isHost()) {
            presence.focus.follow(player.position());
        }
    }

    private void depart(NetPlayer player) {
        Optional<Entity> avatar = world.isClosed() ? Optional.empty() : of(player);
        Presence presence = players.remove(player);
        if (presence != null) {
            presence.focus.close();
            byAvatar.remove(presence.avatar);
        }
        avatar.ifPresent(this::stow);
    }

    /** Takes out the avatars that a save has in play, of players who are not here. */
    private void stowStrays() {
        reopened = false;
        var _ = SavedEntities.of(world).findGlobal(GLOBAL_PREFIX);
        Set<Owner> here = players.keySet().stream().map(Owner::of).collect(Collectors.toSet());
        for (Entity avatar : world.query(Avatar.class).with(GlobalName.class).entities()) {
            if (!here.contains(Seats.find(world, avatar, Owner.class))) {
                stow(avatar);
            }
        }
    }

    private void stow(Entity avatar) {
        Seats.unseat(world, avatar, null);
        if (Seats.find(world, avatar, Saved.class) == Saved.NEVER
                || !world.has(avatar, GlobalName.class)) {
            world.destroy(avatar);
            return;
        }
        CharacterController character = Seats.characterOf(world, avatar);
        if (character != null) {
            character.setInput(CharacterInput.NONE);
        }
        for (Class<?> type : world.componentTypes(avatar)) {
            if (AvatarInput.class.isAssignableFrom(type)) {
                world.remove(avatar, type);
            }
        }
        try {
            SavedEntities.of(world).stow(avatar);
        } catch (EntityDataException failure) {
            LOG.log(
                    Level.WARNING,
                    "An avatar stays in the world without its player, since it cannot be saved: "
                            + failure.getMessage());
        }
    }

    private Entity require(NetPlayer player) {
        return of(player)
                .orElseThrow(
                        () ->
                                new IllegalStateException(
                                        "The player " + player.id() + " has no avatar"));
    }
}
