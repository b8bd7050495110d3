package org.ragnavoxel.examples.game.play;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.examples.multiplayer.Kit;
import org.ragnavoxel.examples.valley.WorldName;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.net.ClientDamage;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.RemoteTerrain;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.Generator;

/**
 * Enters and leaves worlds. A single player is the host of a server that has no socket, so the rest
 * of the game is the same alone, as a host and as a guest.
 */
public final class Session {
    public enum State {
        /** Nobody plays, and the terrain is only a view. */
        IDLE,
        LOADING,
        PLAYING
    }

    /** Play starts once the world is ready this far around. */
    private static final double READY_METRES = 24;

    private static final float SECONDS_BETWEEN_KITS = 0.25f;

    private final Game game;
    private final World world;
    private final Landscape view;
    private final NetServer server;
    private final NetClient client;
    private final List<Consumer<State>> listeners = new ArrayList<>();
    private State state = State.IDLE;
    private boolean guest;
    private Optional<Disconnect> loss = Optional.empty();

    /** The avatar whose place and kit the player has taken over. */
    private Optional<Entity> resumed = Optional.empty();

    private Kit sentKit = Kit.FIRST;
    private float sinceKit;

    Session(Game game) {
        this.game = game;
        world = game.world();
        view = game.terrain();
        server = world.resource(NetServer.class);
        client = world.resource(NetClient.class);
        ClientTerrain terrain = world.resource(ClientTerrain.class);
        terrain.setFactory(
                remote ->
                        new ChunkStreamer(
                                landOf(remote),
                                StreamingConfig.forQuality(game.renderer().quality())));
        var _ = terrain.onRefusal(this::tellRefusal);
        var _ = world.resource(ClientDamage.class).onRefusal(refusal -> tellRefusal(refusal.why()));
        // The changes are kept and tried again, so a player can make room on the disk.
        var _ =
                game.engine()
                        .terrain()
                        .subscribe(_ -> game.streamer().saver().onFailure(this::tellFailure));
    }

    public State state() {
        return state;
    }

    public void onChange(Consumer<State> listener) {
        listeners.add(listener);
    }

    public boolean isGuest() {
        return guest;
    }

    /** Returns why a guest has last been refused or has lost their server. */
    public Optional<Disconnect> loss() {
        return client.state() == ConnectionState.RECONNECTING ? client.lastDisconnect() : loss;
    }

    /** Returns how far loading is, which stays below 1. */
    public double progress() {
        return 0.99 * Math.min(game.streamer().progress(), guest ? client.progress() : 1);
    }

    /** Plays alone in the terrain that is open. */
    public void play() {
        VillagePlugin.populate(world);
        server.listen(ServerSettings.alone("You"));
        loss = Optional.empty();
        load();
    }

    /** Plays alone in another world. If that is refused, the session stays idle. */
    public void play(Landscape land, ChunkStore store) {
        try {
            closeWorld();
            game.stream(land, store);
            play();
        } catch (RuntimeException refusal) {
            leave();
            throw refusal;
        }
    }

    /** Lets others into the world that is being played. If that fails, the player goes on alone. */
    public void host(ServerSettings settings) {
        server.stop();
        try {
            server.listen(settings);
        } finally {
            if (!server.isListening()) {
                server.listen(ServerSettings.alone("You"));
            }
        }
    }

    /** Starts to join a server, while the session is idle. */
    public void join(ClientSettings settings) {
        client.connect(settings);
        guest = true;
        loss = Optional.empty();
        load();
    }

    /** Saves and closes the world. If it cannot be saved, this throws and play goes on. */
    public void leave() {
        loss = Optional.empty();
        showView();
    }

    public void quickLoad(String slot) {
        world.resource(QuickSaves.class).load(slot);
        load();
    }

    /** Takes up the avatar anew, and waits for the world around it. */
    public void load() {
        resumed = Optional.empty();
        resume();
        enter(State.LOADING);
    }

    /** Starts play at once, for a caller that waits for the world by itself. */
    public void skipLoading() {
        enter(State.PLAYING);
    }

    Optional<Entity> avatar() {
        return resumed.filter(world::alive);
    }

    void update(float seconds) {
        if (guest && client.state() == ConnectionState.DISCONNECTED) {
            loss = client.lastDisconnect();
            showView();
        } else if (state != State.IDLE) {
            boolean moved = resume();
            boolean present =
                    avatar().isPresent() && (!guest || client.state() == ConnectionState.PLAYING);
            if (!present) {
                enter(State.LOADING);
            } else if (state == State.LOADING && !moved && game.streamer().settled(READY_METRES)) {
                enter(State.PLAYING);
            }
            sendKit(seconds);
        }
        updatePause();
    }

    /** Returns whether the player has a new avatar, as after joining again. */
    private boolean resume() {
        Optional<Entity> own = world.resource(LocalPlayer.class).avatar();
        if (own.isEmpty() || own.equals(resumed)) {
            return false;
        }
        resumed = own;
        sentKit = world.tryGet(own.get(), Kit.class).orElse(Kit.FIRST);
        game.player().resume(own.get(), sentKit.pitch());
        game.tools().setChoices(sentKit.choices());
        return true;
    }

    private void sendKit(float seconds) {
        sinceKit += seconds;
        var kit = new Kit(game.tools().choices(), game.camera().pitch());
        boolean due = sinceKit > SECONDS_BETWEEN_KITS || !kit.choices().equals(sentKit.choices());
        if (avatar().isPresent() && due && !kit.equals(sentKit)) {
            game.messages().send(kit);
            sentKit = kit;
            sinceKit = 0;
        }
    }

    /** A menu stops the time only for a player who is alone. */
    private void updatePause() {
        boolean alone = !guest && server.players().size() == 1;
        game.setPaused(state == State.LOADING || (alone && Ui.of(world).modal().isPresent()));
    }

    private void showView() {
        closeWorld();
        game.stream(view);
        game.camera().setPosition(view.spawn()).setRotation(0, 0);
        enter(State.IDLE);
    }

    private void closeWorld() {
        game.streamer().flushSaves();
        client.disconnect();
        server.stop();
        guest = false;
        resumed = Optional.empty();
        game.closeTerrain();
        // Those of a world with no save would stay.
        for (Entity global : world.query(GlobalName.class).entities()) {
            SavedEntities.of(world).destroy(global);
        }
    }

    private static Landscape landOf(RemoteTerrain remote) {
        return WorldName.of(remote.generator().map(Generator::id).orElse("")).create(remote.seed());
    }

    private void enter(State next) {
        if (next != state) {
            state = next;
            listeners.forEach(listener -> listener.accept(next));
            updatePause();
        }
    }

    private void tellRefusal(Enum<?> why) {
        game.announce(
                "The server has refused that",
                why.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    private void tellFailure(RuntimeException failure) {
        game.announce("The game could not be saved", String.valueOf(failure.getMessage()));
    }
}
