package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.world.WorldSnapshot;

/** Release 0.1.0 wrote the save. It has a hole at (8, 4, 8) and a gold cube at (1000, 6, 8). */
class ServedOldSaveTest {
    private static final NetProtocol PROTOCOL = NetProtocol.builder("old-save", "1").build();
    private static final Palette PALETTE =
            Palette.of(Material.of("rock", 0x808080), Material.of("gold", 0xE0C030));

    private record Flat(Palette palette, String generatorId) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(4, 1);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(4, 4);
        }
    }

    @Test
    void aPlayerGetsItsNearAndFarEdits(@TempDir Path save) throws IOException {
        Zips.unzip(getClass().getResourceAsStream("format-1-flat.zip"), save);
        var flat = new Flat(PALETTE, "flat");
        var home = new Vector3d(8, 5, 8);
        try (Engine server = start(new ServerPlugin(PROTOCOL));
                Engine client = start(new ClientPlugin(PROTOCOL))) {
            ChunkStreamer served =
                    server.terrain()
                            .open(
                                    WorldStore.open(save),
                                    store ->
                                            new ChunkStreamer(
                                                    flat, StreamingConfig.defaults(), store));
            ChunkStreamer replica =
                    client.terrain().set(new ChunkStreamer(flat, StreamingConfig.defaults()));
            NetServer host = server.resource(NetServer.class);
            var _ = host.onJoin(player -> player.setPosition(home));
            host.listen(ServerSettings.builder().temporary().port(0).build());
            NetClient guest = client.resource(NetClient.class);
            guest.connect(ClientSettings.builder(host.address(), "Ada").temporary().build());
            long start = System.nanoTime();
            while (guest.state() != ConnectionState.PLAYING
                    || !server.resource(ServerTerrain.class)
                            .isUpToDate(host.players().getFirst())) {
                assertTrue(
                        guest.lastDisconnect().isEmpty() && System.nanoTime() - start < 120e9,
                        () -> "" + guest.lastDisconnect());
                var _ = server.frame();
                var _ = client.frame();
            }

            WorldSnapshot seen = replica.snapshot();
            assertEquals(
                    List.of(),
                    TerrainChecksums.of(seen, home, 48)
                            .mismatches(TerrainChecksums.of(served.snapshot(), home, 48)));
            assertEquals(
                    Palette.AIR,
                    seen.read(Region.ofChunk(new ChunkCoord(0, 0, 0), 0)).get(512, 250, 512));
            assertEquals(
                    PALETTE.idOf("gold"),
                    seen.read(Region.ofChunk(new ChunkCoord(62, 0, 0), Units.BLOCK_LEVEL))
                            .get(1000, 6, 8));
        }
    }

    private static Engine start(Plugin side) {
        var engine = new Engine(EngineSettings.builder().plugins(all -> all.with(side)).build());
        engine.start();
        return engine;
    }
}
