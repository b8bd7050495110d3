package org.ragnavoxel.net.internal.terrain;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.TerrainDestruction;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.net.EditHook;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** The server's half of the terrain's replication. */
public final class TerrainServer implements ServerReplicator, ServerTerrain {
    private static final class Player {
        final Outbox outbox;

        /** That of the terrain which the client has offered its chunks for. */
        @Nullable EditDesk desk;

        /** That of the terrain which the client has been told of. */
        int epoch;

        Player(Outbox outbox) {
            this.outbox = outbox;
        }
    }

    private final ServerSession session;
    private final ActiveTerrain active;
    private final Map<Peer, Player> players = new LinkedHashMap<>();
    private final Map<Integer, ChangeEncoder> encoders = new TreeMap<>();

    private EditRules rules = EditRules.defaults();
    private @Nullable EditHook hook;
    private TerrainRange maxRange = new TerrainRange(32, 96, 320, 640, 32_000);
    private @Nullable Subscription following;
    private @Nullable SharedTerrain terrain;

    /** Rises whenever a terrain opens or closes. */
    private int epoch;

    private long repairs;
    private long repairsAskedFor;

    public TerrainServer(ServerSession session, PluginContext context) {
        this.session = session;
        active = context.require(ActiveTerrain.class);
        context.provide(ServerTerrain.class, this);
        context.addWork(
                BackgroundWork.of(
                        () -> shared().ifPresent(open -> open.jobs.takeIn()),
                        () -> shared().map(open -> open.jobs.isIdle()).orElse(true),
                        () -> shared().ifPresent(open -> open.jobs.awaitResult())));
    }

    /** Has an encoder asked about each change, for the decoder of the same kind, from 0 to 7. */
    public void encodeWith(int kind, ChangeEncoder encoder) {
        encoders.put(Objects.checkIndex(kind, Frames.MAX_RECIPE_KINDS), encoder);
    }

    /** Returns whether a player has all that is to be sent of a chunk, at whatever level. */
    public boolean isCurrent(Peer peer, ChunkCoord coord) {
        Viewer viewer = terrain == null ? null : terrain.viewers.get(peer);
        return viewer == null || viewer.isCurrent(coord);
    }

    /** Runs something quick for a player, after the edits and undos that they have asked for. */
    public void inTurn(Peer peer, Runnable action) {
        EditDesk desk = Objects.requireNonNull(players.get(peer)).desk;
        if (desk == null) {
            action.run();
        } else {
            desk.inTurn(action);
        }
    }

    /** Returns whether a player has to wait for the workers before doing more damage. */
    public boolean isOverloadedFor(Peer peer) {
        return session.engine()
                .world()
                .tryResource(TerrainDestruction.class)
                .filter(destruction -> destruction.isOverloadedFor(peer.author()))
                .isPresent();
    }

    /** Returns whether the game's hook, if there is one, lets a player make an edit. */
    public boolean allows(Peer peer, Edit edit) {
        return judge(peer, edit, Optional.empty()).isEmpty();
    }

    @Override
    public EditRules rules() {
        return rules;
    }

    @Override
    public void setRules(EditRules next) {
        session.requireOwner();
        rules = Objects.requireNonNull(next, "rules");
    }

    @Override
    public void setHook(EditHook next) {
        session.requireOwner();
        hook = Objects.requireNonNull(next, "hook");
    }

    @Override
    public void setMaxRange(TerrainRange range) {
        session.requireOwner();
        maxRange = Objects.requireNonNull(range, "range");
    }

    @Override
    public boolean isUpToDate(NetPlayer player) {
        session.requireOwner();
        SharedTerrain open = terrain;
        if (open == null || !(player instanceof Peer peer)) {
            return true;
        }
        open.world.publish();
        Viewer viewer = open.viewers.get(peer);
        return viewer != null && viewer.isUpToDate();
    }

    @Override
    public long repairs() {
        return repairs;
    }

    @Override
    public Channel channel() {
        return Channel.TERRAIN;
    }

    @Override
    public void started() {
        if (active.current().filter(VoxelWorld::isReplica).isPresent()) {
            throw new IllegalStateException(
                    "The terrain is a client's copy of another server's, and has only a part of it. Open another before listening.");
        }
        following =
                active.subscribe(
                        new TerrainListener() {
                            @Override
                            public void opened(VoxelWorld world) {
                                epoch++;
                                terrain =
                                        new SharedTerrain(
                                                session, world, encoders, () -> repairs++);
                            }

                            @Override
                            public void closed(VoxelWorld world) {
                                stopSharing();
                            }
                        });
    }

    @Override
    public void stopped() {
        if (following != null) {
            following.close();
        }

        stopSharing();
    }

    @Override
    public void admit(ByteReader hello) {
        if (hello.remaining() > 0 && terrain != null && !terrain.world.isClosed()) {
            Optional<String> difference =
                    terrain.description.differenceOf(
                            TerrainDescription.read(hello), terrain.world.palette());
            if (difference.isPresent()) {
                throw Refusal.incompatible(difference.get());
            }
        }
    }

    @Override
    public void joined(Peer peer, ByteWriter welcome) {
        var player = new Player(new Outbox(peer));
        players.put(peer, player);
        describe(player, welcome);
    }

    @Override
    public boolean hasRequestsOf(Peer peer) {
        EditDesk desk = Objects.requireNonNull(players.get(peer)).desk;
        return desk != null && !desk.isIdle();
    }

    @Override
    public void left(Peer peer) {
        players.remove(peer);
        Viewer viewer = terrain == null ? null : terrain.viewers.remove(peer);
        if (terrain != null && viewer != null && !terrain.world.isClosed()) {
            viewer.gone = true;
            terrain.world.clearHistory(peer.author());
        }
    }

    @Override
    public void receive(Peer peer, Lane lane, ByteReader frame) {
        if (lane != Lane.WORLD) {
            throw ByteReader.damaged("a client sends terrain frames on the world lane alone");
        }
        int kind = frame.upTo(Frames.CLEAR_HISTORY);
        Player player = Objects.requireNonNull(players.get(peer));
        SharedTerrain open = terrain;
        Viewer viewer = open == null ? null : open.viewers.get(peer);
        if (open != null && viewer != null && player.desk != null) {
            receive(open, viewer, player.desk, kind, frame);
            frame.requireEnd();
        } else if (open != null
                && kind == Frames.OFFER
                && frame.unsigned() == epoch
                && player.epoch == epoch) {
            readOffer(open, player, frame);
            frame.requireEnd();
        }
    }

    @Override
    public void tick() {
        if (terrain != null && terrain.world.isClosed()) {
            stopSharing();
        } else if (terrain != null) {
            SharedTerrain open = terrain;
            for (Player player : players.values()) {
                if (player.desk != null) {
                    player.desk.update();
                }
            }
            // A subscriber of an edit may have put other terrain in its place.
            if (open.equals(terrain)) {
                open.tick();
            }
        }
    }

    @Override
    public void write(Peer peer) {
        Player player = Objects.requireNonNull(players.get(peer));
        player.outbox.renew();
        if (player.epoch != epoch) {
            ByteWriter frame = Frames.of(Frames.RESET);
            describe(player, frame);
            player.outbox.send(frame);
        }
        Viewer viewer = terrain == null ? null : terrain.viewers.get(peer);
        if (viewer != null) {
            viewer.write(session.now());
        }
    }

    @Override
    public double progress(Peer peer) {
        Viewer viewer = terrain == null ? null : terrain.viewers.get(peer);
        return terrain == null ? 1 : viewer == null ? 0 : viewer.progress();
    }

    /** Returns how many of the repairs were found by hashes, and not by a recipe that failed. */
    long repairsFoundByChecks() {
        return repairs - repairsAskedFor;
    }

    Optional<EditRefusal> judge(Peer peer, Edit edit, Optional<EditRefusal> verdict) {
        return hook == null ? verdict : hook.judge(peer, edit, verdict);
    }

    Optional<EditRefusal> judgeUndo(Peer peer, boolean undo, Optional<EditRefusal> verdict) {
        return hook == null ? verdict : hook.judgeUndo(peer, undo, verdict);
    }

    private Optional<SharedTerrain> shared() {
        return Optional.ofNullable(terrain);
    }

    private void stopSharing() {
        if (terrain != null) {
            terrain.close();
            terrain = null;
            players.values().forEach(player -> player.desk = null);
            epoch++;
        }
    }

    private void describe(Player player, ByteWriter out) {
        player.epoch = epoch;
        out.unsigned(epoch).unsigned(terrain == null ? 0 : 1);
        shared().ifPresent(open -> open.description.write(out));
    }

    private void readOffer(SharedTerrain open, Player player, ByteReader frame) {
        var range =
                new TerrainRange(
                        frame.real(), frame.real(), frame.real(), frame.real(), frame.real());
        Viewer viewer = open.addViewer(player.outbox, range.within(maxRange));
        player.desk = new EditDesk(this, open, player.outbox, session);
        int finest = open.world.finestLevel();
        for (int left = frame.upTo(Frames.MAX_OFFERED_CHUNKS); left > 0; left--) {
            ChunkCoord coord = Frames.chunk(frame);
            int level = frame.upTo(Units.BLOCK_LEVEL);
            if (!viewer.levels.isSent(level)) {
                throw ByteReader.damaged("no chunk is sent at level " + level);
            }
            viewer.offered(coord, level, level == finest ? 0 : frame.word());
        }
    }

    private void receive(
            SharedTerrain open, Viewer viewer, EditDesk desk, int kind, ByteReader frame) {
        double now = session.now();
        switch (kind) {
            case Frames.ACKNOWLEDGE ->
                    viewer.acknowledge(frame.upTo(viewer.transfers.acknowledgeable()));
            case Frames.BLOCK_HASHES -> {
                Holding holding = viewer.holding(Frames.chunk(frame));
                if (holding == null || !holding.inFlight || !holding.probed) {
                    throw ByteReader.damaged("nobody has asked for these blocks");
                }
                holding.set(holding.level, Holding.UNKNOWN);
                holding.theirs = BlockHashes.read(frame, open.world.finestLevel());
            }
            case Frames.CHUNK_HASHES -> viewer.checks.answered(frame);
            case Frames.DIFFERS -> {
                long before = repairs;
                Frames.chunks(frame, Frames.MAX_CHUNKS).stream()
                        .map(viewer::holding)
                        .filter(Objects::nonNull)
                        .forEach(holding -> viewer.checks.repair(holding, now));
                repairsAskedFor += repairs - before;
            }
            case Frames.EDIT -> desk.edit(frame);
            case Frames.UNDO, Frames.REDO -> desk.move(frame.unsigned(), kind == Frames.UNDO);
            case Frames.CHECKPOINT -> desk.checkpoint();
            case Frames.CLEAR_HISTORY -> desk.clearHistory();
            default -> throw ByteReader.damaged("a client offers its chunks twice");
        }
    }
}
