package org.ragnavoxel.net.internal.liquid;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.liquid.internal.Flow;
import org.ragnavoxel.liquid.internal.FlowFrame;
import org.ragnavoxel.liquid.internal.FlowSource;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.world.VoxelWorld;

/**
 * The client's half of the liquids' replication. It stands where an engine's own flow would, so
 * queries, physics and drawing work as they do on a server.
 */
public final class LiquidClient implements ClientReplicator {
    /** A server's own liquid changes no more often, and each change is meshed. */
    private static final double LEAST_SECONDS = 0.9 / Flow.STEPS_A_SECOND;

    private static final class Source implements FlowSource {
        private final VoxelWorld terrain;
        private FlowFrame frame = FlowFrame.EMPTY;

        Source(VoxelWorld terrain) {
            this.terrain = terrain;
        }

        void show(List<TileState> tiles) {
            if (!terrain.isClosed()) {
                frame = FlowFrame.of(terrain.version(), tiles);
                frame.showIn(terrain);
            }
        }

        @Override
        public VoxelWorld terrain() {
            return terrain;
        }

        @Override
        public FlowFrame frame() {
            return terrain.isClosed() ? FlowFrame.EMPTY : frame;
        }

        @Override
        public boolean isStill() {
            return frame().isStill();
        }

        @Override
        public long unwritten() {
            return 0;
        }
    }

    private final ClientSession session;
    private final ActiveTerrain active;
    private final MovingLiquids moving;
    private ShownTiles tiles = new ShownTiles();
    private @Nullable Source source;
    private boolean received;
    private double unshownSeconds;

    public LiquidClient(ClientSession session, PluginContext context) {
        this.session = session;
        active = context.require(ActiveTerrain.class);
        moving =
                context.world()
                        .tryResource(MovingLiquids.class)
                        .orElseGet(() -> context.provide(MovingLiquids.class, new MovingLiquids()));
    }

    @Override
    public Channel channel() {
        return Channel.LIQUID;
    }

    @Override
    public void disconnected() {
        tiles = new ShownTiles();
        if (source != null) {
            source.show(List.of());
        }
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader frame) {
        if (lane != Lane.WORLD) {
            throw ByteReader.damaged("a server sends liquids on the world lane alone");
        }
        tiles.receive(frame, tick * session.clock().stepSeconds());
        received = true;
    }

    @Override
    public void update(float seconds) {
        VoxelWorld terrain =
                active.current().filter(open -> !open.isClosed() && open.isReplica()).orElse(null);
        if (terrain == null) {
            return;
        }
        if (source == null || !source.terrain.equals(terrain)) {
            source = new Source(terrain);
            received = true;
        }
        moving.source = source;
        unshownSeconds += seconds;
        if (received || unshownSeconds >= LEAST_SECONDS) {
            if (tiles.advance(unshownSeconds) || received) {
                source.show(tiles.states(terrain.palette()));
            }
            unshownSeconds = 0;
            received = false;
        }
    }
}
