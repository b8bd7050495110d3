package org.ragnavoxel.net.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.AvatarInput;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.OwnerOnly;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.Edit;

/** A small endless world of level rock with physics, and a game to play in it. */
public final class Playground implements TerrainSource {
    public static final int ROCK = 1;
    public static final int WATER = 2;
    public static final Palette PALETTE =
            Palette.of(
                    Material.builder("rock").density(2500).build(),
                    Material.builder("water").density(1000).kind(Material.Kind.LIQUID).build());

    /** 5% of loss and a round trip of 150 ms. */
    public static final NetworkConditions BAD =
            NetworkConditions.PERFECT
                    .withLoss(0.05)
                    .withDelaySeconds(0.075)
                    .withJitterSeconds(0.01)
                    .withReordering(0.02);

    public record Health(int points) {}

    public record Pack(List<String> items) implements OwnerOnly {}

    public record Target(Entity entity) {}

    public record Aim(float pitch) implements AvatarInput {}

    public record Shot(Vector3dc origin, Vector3dc direction, double seen, Entity meant) {}

    /** A component that is changed in place. */
    public static final class Diary {
        public final List<String> lines = new ArrayList<>();
    }

    public static final NetProtocol PROTOCOL =
            NetProtocol.builder("playground", "1")
                    .component("game:health", Health.class)
                    .component("game:pack", Pack.class)
                    .component("game:target", Target.class)
                    .component("game:aim", Aim.class)
                    .component("game:diary", Diary.class)
                    .message("game:shot", Shot.class)
                    .build();

    private static final StreamingConfig SMALL =
            StreamingConfig.builder().rings(16, 16, 16, 16).viewDistanceMetres(16).build();

    /** Returns a rig with physics and no terrain. */
    public static NetRig.Builder bare() {
        return NetRig.builder().protocol(PROTOCOL).plugins(new PhysicsPlugin());
    }

    /**
     * Returns a rig in which the ground is at 2 m, and each player stands 2 m along X from the
     * last.
     */
    public static NetRig.Builder withAvatars(Supplier<ChunkStore> serverStore) {
        return bare().onEach(engine -> PROTOCOL.register(ComponentRegistry.of(engine.world())))
                .onClient(
                        engine -> engine.terrain().set(new ChunkStreamer(new Playground(), SMALL)))
                .onServer(
                        engine -> {
                            engine.terrain()
                                    .open(
                                            serverStore.get(),
                                            store ->
                                                    new ChunkStreamer(
                                                            new Playground(), SMALL, store));
                            engine.resource(Avatars.class)
                                    .spawnWith(
                                            player ->
                                                    engine.world()
                                                            .create(
                                                                    Transform.at(
                                                                            4 + 2 * player.id(),
                                                                            2.05,
                                                                            8),
                                                                    CharacterController.person()));
                        });
    }

    public static NetRig.Builder withAvatars() {
        return withAvatars(ChunkStore::inMemory);
    }

    public static ObjectModel cube(double metres) {
        return ObjectModel.of(
                PALETTE,
                PrimitiveSet.of(Primitive.box(new Vector3d(), new Vector3d(metres), ROCK)));
    }

    /** Returns a client's copy of an entity of the server, or null. */
    public static @Nullable Entity replica(Engine client, Entity onServer) {
        return NetRig.session(client).replicator(ClientEntities.class).entity(onServer.bits());
    }

    public static Vector3d place(Engine engine, Entity entity) {
        return engine.world().get(entity, Transform.class).position();
    }

    public static Entity avatar(Engine engine) {
        return engine.resource(LocalPlayer.class).avatar().orElseThrow();
    }

    public static Entity avatarOnServer(NetRig rig, Engine client) {
        return rig.server().resource(Avatars.class).of(rig.peer(client)).orElseThrow();
    }

    public static CharacterController legs(Engine engine) {
        return engine.world().get(avatar(engine), CharacterController.class);
    }

    /** Returns one channel's frames in a packet. */
    public static List<byte[]> frames(Lane lane, byte[] packet, Channel channel) {
        var in = new ByteReader(packet);
        for (int header = lane == Lane.DATAGRAM ? 4 : 1; header > 0; header--) {
            in.unsigned();
        }
        List<byte[]> found = new ArrayList<>();
        while (in.remaining() > 0) {
            int header = in.upTo(Integer.MAX_VALUE);
            byte[] frame = in.slice(header >> 4).rest();
            if (List.of(Channel.values()).indexOf(channel) == (header & 15)) {
                found.add(frame);
            }
        }
        return found;
    }

    /** Fills a box of metres on the server. */
    public static void fill(
            NetRig rig, double x0, double y0, double z0, double x1, double y1, double z1, int id) {
        var _ =
                rig.server()
                        .terrain()
                        .current()
                        .orElseThrow()
                        .submit(Edit.fillBox(voxel(x0, y0, z0), voxel(x1, y1, z1), id));
    }

    @Override
    public Palette palette() {
        return PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillBelow(2, ROCK);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(2, 2);
    }

    private static Vector3i voxel(double x, double y, double z) {
        return new Vector3i((int) (64 * x), (int) (64 * y), (int) (64 * z));
    }
}
