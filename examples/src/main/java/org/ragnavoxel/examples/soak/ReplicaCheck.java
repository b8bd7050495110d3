package org.ragnavoxel.examples.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.NetEntities;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/** Compares what a client has with what its host has. Either may differ while things are sent. */
final class ReplicaCheck {
    /** A client must have all that lies this near its player. */
    static final double METRES = 12;

    private static final double POSE_METRES = 0.05;

    private final World host;
    private final World client;
    private final NetPlayer player;

    ReplicaCheck(World host, World client, NetPlayer player) {
        this.host = host;
        this.client = client;
        this.player = player;
    }

    /** Returns a text that is the same for an entity and for its copy on a client. */
    static String describe(World world, Entity entity) {
        if (world.has(entity, Prop.class)) {
            return Prop.describe(world, entity);
        }
        if (world.has(entity, Debris.class)) {
            return world.get(entity, Debris.class).toString();
        }
        return world.has(entity, Avatar.class)
                ? "the avatar of " + world.get(entity, Avatar.class).name()
                : entity.toString();
    }

    /** Compares every voxel of the near chunks that either side has changed. */
    List<String> voxels(Tally tally) {
        WorldSnapshot truth = host.resource(VoxelWorld.class).snapshot();
        WorldSnapshot copy = client.resource(VoxelWorld.class).snapshot();
        return Stream.concat(truth.changedChunks().stream(), copy.changedChunks().stream())
                .distinct()
                .filter(this::isNear)
                .filter(
                        chunk -> {
                            tally.add(Tally.Count.CHUNKS_COMPARED);
                            Region region = Region.ofChunk(chunk, 0);
                            return !truth.read(region).equals(copy.read(region));
                        })
                .map(chunk -> player.name() + " has other voxels in " + chunk)
                .toList();
    }

    /** Pairs the props, the pieces and the avatars. What keeps still must be in the same place. */
    List<String> entities() {
        List<String> wrong = new ArrayList<>();
        Prop.index(client, wrong);
        Map<String, List<Vector3d>> copies = new HashMap<>();
        for (Entity copy : replicated(client)) {
            copies.computeIfAbsent(describe(client, copy), _ -> new ArrayList<>())
                    .add(client.get(copy, Transform.class).position());
        }
        NetEntities sent = host.resource(NetEntities.class);
        List<Entity> originals = new ArrayList<>(replicated(host));
        originals.sort(Comparator.comparing(entity -> !keepsStill(entity)));
        for (Entity entity : originals) {
            Vector3d at = host.get(entity, Transform.class).position();
            if (!sent.isKnownTo(player, entity) && at.distance(player.position()) > METRES) {
                continue;
            }
            String name = describe(host, entity);
            List<Vector3d> places = copies.getOrDefault(name, List.of());
            if (places.isEmpty()) {
                wrong.add(name + " is missing");
                continue;
            }
            Vector3d nearest = Collections.min(places, Comparator.comparingDouble(at::distance));
            places.remove(nearest);
            if (keepsStill(entity) && nearest.distance(at) > POSE_METRES) {
                wrong.add("%s is %.2f m off".formatted(name, nearest.distance(at)));
            }
        }
        copies.forEach((name, places) -> places.forEach(_ -> wrong.add(name + " is surplus")));
        return wrong.stream().map(fault -> "For " + player.name() + ", " + fault).toList();
    }

    private boolean keepsStill(Entity entity) {
        if (host.has(entity, RigidBody.class)) {
            return host.get(entity, RigidBody.class).isResting();
        }
        if (host.has(entity, CharacterController.class)) {
            return host.get(entity, CharacterController.class).velocity().length() == 0;
        }
        return host.parent(entity).map(this::keepsStill).orElse(!host.has(entity, Joint.class));
    }

    private boolean isNear(ChunkCoord chunk) {
        Vector3d low = new Vector3d(chunk.x(), chunk.y(), chunk.z()).mul(Units.CHUNK_METRES);
        Vector3d high = new Vector3d(Units.CHUNK_METRES).add(low);
        return new Vector3d(player.position()).max(low).min(high).distance(player.position())
                <= METRES;
    }

    private static List<Entity> replicated(World world) {
        return Stream.of(Prop.class, Debris.class, Avatar.class)
                .flatMap(kind -> world.query(Transform.class).with(kind).entities().stream())
                .toList();
    }
}
