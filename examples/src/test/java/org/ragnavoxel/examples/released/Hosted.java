package org.ragnavoxel.examples.released;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.examples.multiplayer.RulesPlugin;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** The example game's simulation, with no picture. */
final class Hosted extends Engine {
    static final double STEP = 1 / 30.0;

    private static final StreamingConfig NEAR =
            StreamingConfig.builder().rings(16, 24, 32, 40).build();

    Hosted() {
        super(settingsWith(new ServerPlugin(SharedWorld.PROTOCOL), new RulesPlugin()));
        start();
        registry().register("test:chest", Originals.Chest.class);
    }

    private static EngineSettings settingsWith(Plugin... side) {
        return EngineSettings.builder()
                .fixedStepSeconds(STEP)
                .plugins(
                        all ->
                                all.with(
                                                new PhysicsPlugin(),
                                                new LiquidPlugin(),
                                                new NavigationPlugin(),
                                                new VillagePlugin())
                                        .with(side))
                .build();
    }

    ComponentRegistry registry() {
        return ComponentRegistry.of(world());
    }

    NetServer server() {
        return resource(NetServer.class);
    }

    /** Opens a save, of which only the global entities are then loaded. */
    ChunkStreamer open(Path save, Function<ChunkStore, Landscape> land) {
        ChunkStreamer streamer =
                terrain()
                        .open(
                                WorldStore.open(save),
                                store -> new ChunkStreamer(land.apply(store), NEAR, store));
        streamer.keepEntitiesOf(world());
        return streamer;
    }

    /** Opens a save of the plain, with all its entities. */
    ChunkStreamer openYard(Path save) {
        ChunkStreamer yard = open(save, _ -> Originals.land());
        loadYard();
        return yard;
    }

    void loadYard() {
        SavedEntities.of(world()).setRadiusMetres(200);
        var _ = resource(ChunkStreamer.class).addFocus(new Vector3d(8, 4, 8));
        awaitSettled();
    }

    /**
     * Has the player of a folder join over 127.0.0.1, and leave once a function has had their
     * avatar.
     */
    void admit(Path player, Consumer<Entity> visit) {
        try (var guest = new Engine(settingsWith(new ClientPlugin(SharedWorld.PROTOCOL)))) {
            guest.start();
            guest.terrain().set(new ChunkStreamer(Originals.land(), NEAR));
            NetClient client = guest.resource(NetClient.class);
            List<Entity> entered = new ArrayList<>();
            try (var _ =
                    resource(Avatars.class)
                            .onEnter(
                                    (_, avatar) -> {
                                        visit.accept(avatar);
                                        entered.add(avatar);
                                    })) {
                client.connect(
                        ClientSettings.builder(server().address(), "Ada").folder(player).build());
                while (entered.isEmpty() || client.state() != ConnectionState.PLAYING) {
                    assertEquals(Optional.empty(), client.lastDisconnect());
                    assertFalse(Thread.currentThread().isInterrupted());
                    guest.frame();
                    frame();
                    LockSupport.parkNanos(5_000_000);
                }
            }
        }
    }

    void stepUntil(BooleanSupplier condition) {
        for (int step = 0; !condition.getAsBoolean(); step++) {
            assertTrue(step < 3600, "It has not happened in two minutes of the game's time");
            step(STEP);
            awaitSettled();
        }
    }

    <T> List<T> all(Class<T> component) {
        return world().query(component).entities().stream()
                .map(each -> world().get(each, component))
                .toList();
    }
}
