package org.ragnavoxel.net.internal.terrain;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.RemoteTerrain;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.world.VoxelWorld;

/** The client's half of the terrain's replication. */
public final class TerrainClient implements ClientReplicator, ClientTerrain {
    private final ClientSession session;
    private final ActiveTerrain active;
    private final Listeners<Consumer<EditRefusal>> refusals = new Listeners<>();
    private final Map<Integer, ChangeDecoder> decoders = new HashMap<>();
    private final Intentions intentions;
    private @Nullable Function<RemoteTerrain, ? extends VoxelWorld> factory;
    private @Nullable TerrainRange range;
    private TransferQueue queue = new TransferQueue();

    /** It outlasts a connection, so that the next is sent only what differs. */
    private @Nullable ReplicaChunks chunks;

    private @Nullable ReplicaLink link;

    public TerrainClient(ClientSession session, PluginContext context) {
        this.session = session;
        active = context.require(ActiveTerrain.class);
        intentions =
                new Intentions(session, why -> refusals.tell(listener -> listener.accept(why)));
        context.provide(ClientTerrain.class, this);
        context.addSystem(Phase.INPUT, Stage.LAST, "refusals", (_, _) -> intentions.tellRefusals());
        context.addWork(
                BackgroundWork.of(
                        () -> {},
                        () -> unfinishedJob().isEmpty(),
                        () ->
                                unfinishedJob()
                                        .ifPresent(job -> job.exceptionally(_ -> null).join())));
        var _ =
                active.subscribe(
                        new TerrainListener() {
                            @Override
                            public void opened(VoxelWorld world) {}

                            @Override
                            public void closed(VoxelWorld world) {
                                chunks = null;
                            }
                        });
    }

    /** Has a decoder rebuild the recipes of the encoder of the same kind, from 0 to 7. */
    public void decodeWith(int kind, ChangeDecoder decoder) {
        decoders.put(Objects.checkIndex(kind, Frames.MAX_RECIPE_KINDS), decoder);
    }

    @Override
    public void setFactory(Function<RemoteTerrain, ? extends VoxelWorld> next) {
        session.requireOwner();
        factory = Objects.requireNonNull(next, "factory");
    }

    @Override
    public void setRange(TerrainRange next) {
        session.requireOwner();
        range = Objects.requireNonNull(next, "range");
    }

    @Override
    public Subscription onRefusal(Consumer<EditRefusal> listener) {
        return refusals.add(listener);
    }

    @Override
    public int unconfirmedEdits() {
        session.requireOwner();
        sendSingleVoxels();
        return intentions.unconfirmed();
    }

    @Override
    public Channel channel() {
        return Channel.TERRAIN;
    }

    /**
     * Terrain that cannot be replaced is described, so that the server refuses before it admits.
     */
    @Override
    public void hello(ByteWriter hello) {
        var description = new ByteWriter();
        active.current()
                .filter(world -> factory == null && !world.isClosed())
                .ifPresent(world -> TerrainDescription.of(world).write(description));
        if (description.size() <= Link.MAX_HELLO_BYTES / 2) {
            hello.raw(description);
        }
    }

    @Override
    public void connected(ByteReader welcome) {
        queue = new TransferQueue();
        follow(welcome);
    }

    @Override
    public void leaving() {
        sendSingleVoxels();
    }

    @Override
    public void disconnected() {
        link = null;
        queue = new TransferQueue();
        intentions.close();
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader frame) {
        int kind = frame.upTo(Frames.LAST_PART);
        if (lane != (kind >= Frames.PART ? Lane.BULK : Lane.WORLD)) {
            throw ByteReader.damaged("a frame of the terrain is on the wrong lane");
        }
        if (kind >= Frames.PART) {
            queue.add(frame, kind == Frames.LAST_PART);
        } else if (kind == Frames.RESET) {
            queue.frameDone();
            queue.restart();
            follow(frame);
        } else if (link == null) {
            throw ByteReader.damaged("the server has no terrain to change");
        } else if (isOpen(link)) {
            link.receive(kind, frame, queue::frameDone);
        }
    }

    @Override
    public void update(float seconds) {
        ReplicaLink open = link;
        if (open == null || !isOpen(open)) {
            return;
        }
        try {
            open.update(queue);
        } catch (IllegalArgumentException failure) {
            session.drop(
                    new Disconnect(
                            Disconnect.Reason.MALFORMED,
                            "The server's terrain could not be read. " + failure.getMessage()));
        } catch (IllegalStateException | TerrainException failure) {
            session.drop(
                    new Disconnect(
                            Disconnect.Reason.FAILED,
                            "The server's terrain could not be loaded. " + failure.getMessage()));
        }
        open.chunks.world.publish();
    }

    /** Returns the chunks of the terrain that it follows or has followed, if that is still open. */
    @Nullable ReplicaChunks chunks() {
        return chunks;
    }

    private void sendSingleVoxels() {
        if (link != null && !link.chunks.world.isClosed()) {
            link.chunks.world.publish();
        }
    }

    private Optional<CompletableFuture<?>> unfinishedJob() {
        return link == null ? Optional.empty() : link.unfinishedJob();
    }

    private boolean isOpen(ReplicaLink open) {
        if (open.chunks.world.isClosed()) {
            session.drop(
                    new Disconnect(
                            Disconnect.Reason.LEFT, "The game has closed the server's terrain"));
        }
        return !open.chunks.world.isClosed();
    }

    private void follow(ByteReader in) {
        long epoch = in.unsigned();
        TerrainDescription description = in.upTo(1) == 1 ? TerrainDescription.read(in) : null;
        in.requireEnd();
        link = null;
        intentions.close();
        if (description == null) {
            return;
        }
        VoxelWorld world;
        try {
            world = fitting(description);
        } catch (Refusal refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            // The factory has thrown, or the player's own world could not be saved and stays open.
            throw Refusal.logged(
                    failure,
                    Disconnect.Reason.FAILED,
                    "The game could not change to the server's terrain. " + failure.getMessage());
        }
        ReplicaChunks kept = chunks;
        if (kept == null || !kept.world.equals(world)) {
            kept = new ReplicaChunks(world, world.replicate(intentions));
            chunks = kept;
        }
        StreamingConfig config =
                world instanceof ChunkStreamer streamer
                        ? streamer.config()
                        : StreamingConfig.defaults();
        link =
                new ReplicaLink(
                        session,
                        kept,
                        range != null ? range : TerrainRange.of(config),
                        intentions,
                        decoders);
        link.offer(epoch);
        intentions.open(kept);
    }

    /** Returns the engine's terrain, after putting another in its place if need be. */
    private VoxelWorld fitting(TerrainDescription description) {
        VoxelWorld world = active.current().filter(current -> !current.isClosed()).orElse(null);
        Optional<String> difference =
                world == null
                        ? Optional.of(
                                "The server has a terrain, and this game has neither one nor a factory for it")
                        : description.differenceOf(world);
        if (world == null || difference.isPresent()) {
            if (factory == null) {
                throw Refusal.incompatible(difference.orElseThrow());
            }
            world = factory.apply(description.terrain());
            difference = description.differenceOf(world);
            if (difference.isPresent()) {
                world.close();
                throw Refusal.incompatible(difference.get());
            }
            replaceWith(world);
        }
        // The player's own save must get none of the server's world.
        return world instanceof ChunkStreamer streamer && streamer.saver().isDurable()
                ? replaceWith(new ChunkStreamer(streamer.source(), streamer.config()))
                : world;
    }

    private VoxelWorld replaceWith(VoxelWorld next) {
        try {
            return active.set(next);
        } finally {
            if (active.current().filter(next::equals).isEmpty()) {
                next.close();
            }
        }
    }
}
