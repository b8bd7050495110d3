package org.ragnavoxel.net.internal.liquid;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidSample;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.VoxelWorld;

/** A full basin of 3 × 2 m and 2 m deep, and an empty one behind a dam. Places are in voxels. */
final class Basins {
    static final int ROCK = 1;
    static final int WATER = 2;
    static final Palette PALETTE =
            Palette.of(
                    Material.of("rock", 0x808080),
                    Material.builder("water")
                            .kind(Material.Kind.LIQUID)
                            .density(1000)
                            .flowing(true)
                            .build());
    static final Vector3dc HOME = new Vector3d(4, 4, 2);
    static final NetworkConditions BAD =
            NetworkConditions.PERFECT
                    .withDelaySeconds(0.075)
                    .withLoss(0.05)
                    .withJitterSeconds(0.01);

    private Basins() {}

    /** Has still water on the server, and players who start beside it. */
    static NetRig start(NetRig.Builder builder) {
        NetRig rig =
                builder.onEach(engine -> engine.terrain().set(new VoxelScene(PALETTE, 1, 1, 1)))
                        .start();
        var _ = rig.server().resource(NetServer.class).onJoin(player -> player.setPosition(HOME));
        fill(rig.server(), 32, 0, 32, 480, 224, 224, ROCK);
        fill(rig.server(), 64, 64, 64, 256, 224, 192, Palette.AIR);
        fill(rig.server(), 260, 8, 64, 448, 224, 192, Palette.AIR);
        fill(rig.server(), 64, 64, 64, 256, 192, 192, WATER);
        rig.step();
        rig.until(flow(rig.server())::isStill);
        return rig;
    }

    static void breach(Engine engine) {
        fill(engine, 256, 64, 112, 260, 100, 144, Palette.AIR);
    }

    static void fill(Engine engine, int x, int y, int z, int toX, int toY, int toZ, int id) {
        terrain(engine).fillBox(new Vector3i(x, y, z), new Vector3i(toX, toY, toZ), id);
    }

    static VoxelWorld terrain(Engine engine) {
        return engine.terrain().current().orElseThrow();
    }

    static LiquidFlow flow(Engine engine) {
        return engine.resource(LiquidFlow.class);
    }

    static Optional<LiquidSample> sample(Engine engine, int x, int y, int z) {
        return flow(engine).sample(new Vector3d(x + 0.5, y + 0.5, z + 0.5).div(64));
    }

    /** Returns the level in the basin that was full. */
    static double level(Engine engine) {
        return 64 * sample(engine, 100, 65, 100).orElseThrow().surfaceY();
    }

    static VoxelVolume stored(Engine engine) {
        return terrain(engine).snapshot().read(new Region(0, 0, 0, 0, 512, 256, 256));
    }

    static long sent(NetRig rig, Engine client) {
        return rig.peer(client).connection().bytesWritten(Channel.LIQUID);
    }
}
