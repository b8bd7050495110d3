package org.ragnavoxel.net.internal.liquid;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.liquid.internal.FlowFrame;
import org.ragnavoxel.liquid.internal.FlowSource;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.terrain.TerrainServer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The server's half of the liquids' replication. Players far from moving liquid cost it nothing.
 */
public final class LiquidServer implements ServerReplicator {
    /** Players are looked up once for each square of so many tiles, as a power of two. */
    private static final int SQUARE_LEVEL = 3;

    /** All players together have about so many frames made in a tick, at 40 µs each. */
    private static final double CODED_A_TICK = 128;

    /** The players' plans of one tick look at about so many tiles. The others wait their turn. */
    private static final int PLANNED_A_TICK = 1 << 15;

    private final ServerSession session;
    private final World world;
    private final Map<Peer, LiquidViewer> viewers = new LinkedHashMap<>();
    private final SequencedSet<LiquidViewer> unplanned = new LinkedHashSet<>();
    private Map<TileId, SharedTile> tiles = Map.of();
    private @Nullable FlowSource source;
    private double beatAt = Double.NEGATIVE_INFINITY;
    private double codedForEach;

    public LiquidServer(ServerSession session, PluginContext context) {
        this.session = session;
        world = context.world();
    }

    @Override
    public Channel channel() {
        return Channel.LIQUID;
    }

    @Override
    public void left(Peer peer) {
        unplanned.remove(viewers.remove(peer));
    }

    @Override
    public void stopped() {
        tiles = Map.of();
        source = null;
    }

    @Override
    public void tick() {
        FlowSource next =
                world.tryResource(MovingLiquids.class).map(moving -> moving.source).orElse(null);
        if (!Objects.equals(next, source)) {
            source = next;
            tiles = Map.of();
            viewers.values().forEach(LiquidViewer::clear);
        }
        double now = session.now();
        if (now - beatAt > Frames.BEAT_SECONDS - session.stepSeconds() / 2) {
            beatAt = now;
            viewers.values().removeIf(LiquidViewer::isEmpty);
            viewers.values().forEach(LiquidViewer::forgetOffers);
            follow(next == null ? FlowFrame.EMPTY : next.frame(), now);
            offer();
            unplanned.addAll(viewers.values());
        }
        for (int left = PLANNED_A_TICK; left > 0 && !unplanned.isEmpty(); ) {
            left -= unplanned.removeFirst().takeTurn();
        }
        long busy = viewers.values().stream().filter(LiquidViewer::isBusy).count();
        codedForEach = CODED_A_TICK / Math.max(busy, 1);
    }

    @Override
    public void write(Peer peer) {
        LiquidViewer viewer = viewers.get(peer);
        if (viewer != null) {
            viewer.plan(session.now(), box -> hasVoxels(peer, box));
            viewer.write(session.now(), codedForEach);
        }
    }

    private void follow(FlowFrame frame, double now) {
        Map<TileId, SharedTile> next = new LinkedHashMap<>();
        for (TileState state : frame.tiles) {
            SharedTile known = tiles.get(TileId.of(state));
            SharedTile tile = known == null ? new SharedTile(state) : known;
            tile.state = state;
            next.put(tile.id, tile);
        }
        for (SharedTile tile : tiles.values()) {
            tile.goneAt = next.containsKey(tile.id) ? Double.NaN : now;
        }
        tiles = next;
    }

    private void offer() {
        Map<TileKey, List<SharedTile>> squares = new LinkedHashMap<>();
        for (SharedTile tile : tiles.values()) {
            TileKey key = tile.id.key();
            squares.computeIfAbsent(
                            new TileKey(key.x() >> SQUARE_LEVEL, key.z() >> SQUARE_LEVEL),
                            _ -> new ArrayList<>())
                    .add(tile);
        }
        for (List<SharedTile> square : squares.values()) {
            Box all =
                    square.stream().map(tile -> tile.state.box()).reduce(Box::union).orElseThrow();
            var min = new Vector3d(all.minX(), all.minY(), all.minZ()).div(Units.VOXELS_PER_METRE);
            var max = new Vector3d(all.maxX(), all.maxY(), all.maxZ()).div(Units.VOXELS_PER_METRE);
            double reach = LiquidViewer.RANGE_METRES + min.distance(max) / 2;
            Vector3d middle = min.lerp(max, 0.5);
            for (Peer peer : session.peersNear(middle.x, middle.y, middle.z, reach)) {
                viewers.computeIfAbsent(peer, LiquidViewer::new).offer(square);
            }
        }
    }

    private boolean hasVoxels(Peer peer, Box voxels) {
        TerrainServer terrain = session.replicator(TerrainServer.class);
        Box chunks = voxels.touched(Units.CHUNK_LEVEL);
        return IntStream.range(chunks.minY(), chunks.maxY())
                .allMatch(
                        y ->
                                terrain.isCurrent(
                                        peer, new ChunkCoord(chunks.minX(), y, chunks.minZ())));
    }
}
