package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelReplica;
import org.ragnavoxel.world.VoxelWorld;

/** What the tests of terrain share. */
public final class Terrains {
    static final Vector3dc HOME = new Vector3d(8, 5, 8);
    static final NetworkConditions SLOW = NetworkConditions.PERFECT.withDelaySeconds(0.075);
    static final NetworkConditions BAD =
            SLOW.withLoss(0.05).withJitterSeconds(0.01).withReordering(0.05);

    private Terrains() {}

    /** Each side streams a plain, and players start at home. */
    static NetRig.Builder rig() {
        return bare().onEach(engine -> stream(engine, new Plain(0).stream()));
    }

    static NetRig.Builder bare() {
        return NetRig.builder()
                .clientStepSeconds(NetRig.TICK_SECONDS)
                .onServer(
                        engine ->
                                engine.resource(NetServer.class)
                                        .onJoin(player -> player.setPosition(HOME)))
                .onClient(engine -> engine.resource(ClientTerrain.class).setRange(Plain.RANGE));
    }

    static void stream(Engine engine, ChunkStreamer streamer) {
        engine.terrain().set(streamer).addFocus(HOME);
    }

    /** Opens a plain on a store, which quick-saves need. */
    static void openSave(Engine engine) {
        engine.terrain()
                .open(
                        ChunkStore.inMemory(),
                        store -> new ChunkStreamer(new Plain(0), Plain.config(), store));
    }

    static VoxelWorld world(Engine engine) {
        return engine.terrain().current().orElseThrow();
    }

    static ServerTerrain shared(NetRig rig) {
        return rig.server().resource(ServerTerrain.class);
    }

    static Primitive ball(double x, double y, double z, double radius, int id) {
        return Primitive.sphere(new Vector3d(x, y, z), radius, id);
    }

    static int at(Engine engine, double x, double y, double z) {
        return world(engine).voxelAt(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
    }

    static long sent(NetRig rig, Engine client) {
        return rig.peer(client).connection().bytesWritten(Channel.TERRAIN);
    }

    static List<EditRefusal> refusals(Engine client) {
        List<EditRefusal> heard = new ArrayList<>();
        var _ = client.resource(ClientTerrain.class).onRefusal(heard::add);
        return heard;
    }

    /** Steps until nothing is on its way. */
    static void settle(NetRig rig) {
        BooleanSupplier quiet =
                () ->
                        !world(rig.server()).hasPendingEdits()
                                && rig.serverSession().peers().stream()
                                        .allMatch(shared(rig)::isUpToDate)
                                && rig.clients().stream()
                                        .allMatch(
                                                client ->
                                                        client.resource(ClientTerrain.class)
                                                                        .unconfirmedEdits()
                                                                == 0);
        rig.until(quiet);
        rig.run(0.7);
        rig.until(quiet);
    }

    /** Returns the chunks that a client should have in full detail, and whose voxels differ. */
    static List<ChunkCoord> mismatches(NetRig rig, Engine client) {
        Vector3dc at = rig.peer(client).position();
        double radius = Plain.RANGE.voxelMetres();
        byte[] theirs = TerrainChecksums.of(world(client).snapshot(), at, radius).toBytes();
        return TerrainChecksums.fromBytes(theirs)
                .mismatches(TerrainChecksums.of(world(rig.server()).snapshot(), at, radius));
    }

    /** Settles, and holds that every client has the server's voxels with no repair. */
    static void assertAlike(NetRig rig) {
        settle(rig);
        rig.clients().forEach(client -> assertEquals(List.of(), mismatches(rig, client)));
        assertEquals(0, shared(rig).repairs());
    }

    /** Changes a client's voxels behind the server's back. */
    public static void corrupt(Engine client, Primitive shape) {
        VoxelReplica replica =
                NetRig.session(client).replicator(TerrainClient.class).chunks().replica;
        VoxelReplica.Brush brush = replica.brush(new Edit.Stamp(PrimitiveSet.of(shape)));
        for (ChunkCoord coord : brush.chunks()) {
            VoxelVolume cells = replica.held(coord).orElseGet(() -> replica.generated(coord));
            var _ =
                    replica.commit(
                            List.of(new VoxelReplica.Update(cells, brush.paint(cells))),
                            Cause.EDIT,
                            Author.GAME);
        }
    }
}
