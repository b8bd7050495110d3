package org.ragnavoxel.net.internal.destruction;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.world.VoxelWorld;

/** A server and its clients on endless steel that is 2 m high, with things to break near HOME. */
final class Yard implements AutoCloseable {
    static final int STEEL = 1;
    static final int WOOD = 2;
    static final Vector3dc HOME = new Vector3d(8, 3, 4);
    static final Palette PALETTE =
            Palette.of(
                    Material.builder("steel").preset(MaterialPreset.STEEL).build(),
                    Material.builder("wood").preset(MaterialPreset.WOOD).build());

    private static final StreamingConfig SMALL =
            StreamingConfig.builder().rings(16, 16, 16, 16).viewDistanceMetres(16).build();

    private record Plain(int finestLevel) implements TerrainSource {
        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(2, STEEL);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(2, 2);
        }
    }

    final NetRig rig;
    final Engine server;
    final World world;
    final Physics physics;
    final VoxelWorld terrain;

    private final Map<Engine, Focus> foci = new HashMap<>();

    Yard() {
        this(NetworkConditions.PERFECT, 0);
    }

    Yard(NetworkConditions conditions, int finestLevel) {
        rig =
                NetRig.builder()
                        .plugins(new PhysicsPlugin())
                        .conditions(conditions)
                        .onEach(engine -> stream(engine, finestLevel))
                        .start();
        server = rig.server();
        world = server.world();
        physics = server.resource(Physics.class);
        terrain = terrainOf(server);
        rig.serverSession().onJoin(player -> player.setPosition(HOME));
        rig.step();
    }

    static Vector3d at(double x, double y, double z) {
        return new Vector3d(x, y, z);
    }

    static VoxelWorld terrainOf(Engine engine) {
        return engine.terrain().current().orElseThrow();
    }

    static List<Entity> debrisOf(Engine engine) {
        return engine.world().query(Debris.class).entities();
    }

    static VoxelVolume cellsOf(Engine engine, Entity entity) {
        return engine.world().get(entity, VoxelObject.class).model().frame(0);
    }

    /** Returns a client's entity for one of the server's, or null. */
    static Entity replicaOf(Engine client, Entity entity) {
        return NetRig.session(client).replicator(ClientEntities.class).entity(entity.bits());
    }

    void fill(double x0, double y0, double z0, double x1, double y1, double z1, int id) {
        var _ = terrain.fillBox(voxel(at(x0, y0, z0)), voxel(at(x1, y1, z1)), id);
        terrain.flushEdits();
    }

    /** Builds a wall of wood whose middle is at 8, 2.75, 8. */
    void wall() {
        fill(7, 2, 7.875, 9, 3.5, 8.125, WOOD);
    }

    /** Moves a player, with their camera and the ground that the server keeps for them. */
    void move(Engine client, Vector3dc place) {
        rig.peer(client).setPosition(place);
        foci.get(client).setPosition(place);
    }

    void moveServerFocus(Vector3dc place) {
        foci.get(server).setPosition(place);
    }

    long bytesTo(Engine client, Channel channel) {
        return rig.peer(client).connection().bytesWritten(channel);
    }

    long repairs() {
        return server.resource(ServerTerrain.class).repairs();
    }

    void rest() {
        rig.step();
        rig.until(
                () ->
                        world.query(RigidBody.class).entities().stream()
                                .allMatch(each -> world.get(each, RigidBody.class).isResting()));
    }

    /** Steps until a client has just the server's pieces and terrain, and checks their looks. */
    void awaitSame(Engine client) {
        rig.step();
        rig.until(() -> hasSamePieces(client));
        rig.until(() -> server.resource(ServerTerrain.class).isUpToDate(rig.peer(client)));
        rig.until(() -> hasSameTerrain(client) && hasSamePieces(client));
        for (Entity piece : debrisOf(server)) {
            Entity copy = replicaOf(client, piece);
            var own = world.get(piece, VoxelObject.class).model();
            var other = client.world().get(copy, VoxelObject.class).model();
            assertEquals(own.pivot(), other.pivot());
            assertEquals(0, own.patternOrigin().distance(other.patternOrigin()), 1e-9);
            assertEquals(
                    world.get(piece, Debris.class).author(),
                    client.world().get(copy, Debris.class).author());
            assertEquals(
                    world.get(piece, RigidBody.class).massKg(),
                    client.world().get(copy, RigidBody.class).massKg());
        }
    }

    /** Steps until a client's pieces lie within a centimetre of the server's. */
    void awaitSamePlaces(Engine client) {
        rig.until(
                () ->
                        hasSamePieces(client)
                                && debrisOf(server).stream()
                                        .allMatch(
                                                piece ->
                                                        world.get(piece, Transform.class)
                                                                        .position()
                                                                        .distance(
                                                                                client.world()
                                                                                        .get(
                                                                                                replicaOf(
                                                                                                        client,
                                                                                                        piece),
                                                                                                Transform
                                                                                                        .class)
                                                                                        .position())
                                                                < 0.01));
    }

    boolean hasSamePieces(Engine client) {
        ClientEntities ids = NetRig.session(client).replicator(ClientEntities.class);
        return debrisOf(server).stream()
                .collect(Collectors.toMap(Entity::bits, piece -> cellsOf(server, piece)))
                .equals(
                        debrisOf(client).stream()
                                .collect(
                                        Collectors.toMap(
                                                ids::idOf, piece -> cellsOf(client, piece))));
    }

    private boolean hasSameTerrain(Engine client) {
        var region = Region.ofChunk(new ChunkCoord(0, 0, 0), terrain.finestLevel());
        return terrain.snapshot().read(region).equals(terrainOf(client).snapshot().read(region));
    }

    @Override
    public void close() {
        rig.close();
    }

    private void stream(Engine engine, int finestLevel) {
        ChunkStreamer streamer =
                engine.terrain()
                        .set(
                                new ChunkStreamer(
                                        new Plain(finestLevel), SMALL, ChunkStore.inMemory()));
        foci.put(engine, streamer.addFocus(HOME));
    }

    private static Vector3i voxel(Vector3d metres) {
        return new Vector3i(metres.mul(64), RoundingMode.HALF_EVEN);
    }
}
