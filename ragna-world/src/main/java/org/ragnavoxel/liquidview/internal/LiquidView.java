package org.ragnavoxel.liquidview.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.liquid.internal.FlowFrame;
import org.ragnavoxel.liquid.internal.FlowSource;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.liquidview.internal.LiquidMesher.Place;
import org.ragnavoxel.render.internal.LiquidMesh;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.world.internal.hooks.WorldView;

/**
 * Keeps a renderer's mesh of moving liquids up to date, on a worker. A tile that has come to rest
 * stays in it until the picture has its voxels.
 */
public final class LiquidView implements BackgroundWork {
    private final MovingLiquids moving;
    private final RenderBackend backend;
    private final LiquidMesher mesher = new LiquidMesher();
    private final MovingLiquids.Found found = new MovingLiquids.Found();
    private final Map<Place, TileState> tiles = new HashMap<>();

    /** For each of those tiles that is gone, the version that has its voxels. */
    private final Map<Place, Long> gone = new HashMap<>();

    private @Nullable FlowSource source;
    private FlowFrame frame = FlowFrame.EMPTY;
    private @Nullable CompletableFuture<LiquidMesh> running;
    private boolean stale;
    private boolean exact;

    public LiquidView(MovingLiquids moving, RenderBackend backend) {
        this.moving = moving;
        this.backend = backend;
    }

    /** Has the next drawn frame wait for the mesh, so that steps which are not drawn need none. */
    @Override
    public void update() {
        exact = true;
    }

    @Override
    public boolean isSettled() {
        return true;
    }

    @Override
    public void awaitProgress() {}

    /** Gives the renderer the newest mesh, which after {@code awaitSettled} is of this moment. */
    public void show() {
        advance();
        while (exact && running != null) {
            var _ = running.join();
            advance();
        }
        exact = false;
    }

    /** Takes in a finished mesh, and starts the next. */
    public void advance() {
        if (!Objects.equals(source, moving.source)) {
            source = moving.source;
            tiles.clear();
            gone.clear();
            backend.showLiquids(LiquidMesh.EMPTY);
            stale = running != null;
        }
        follow(moving.frame());
        if (!gone.isEmpty()) {
            long shown = shownVersion();
            stale |=
                    gone.entrySet()
                            .removeIf(
                                    each ->
                                            each.getValue() <= shown
                                                    && tiles.remove(each.getKey()) != null);
        }
        if (running != null && running.isDone()) {
            CompletableFuture<LiquidMesh> done = running;
            running = null;
            backend.showLiquids(tiles.isEmpty() ? LiquidMesh.EMPTY : done.join());
        }
        if (stale && running == null) {
            stale = false;
            Map<Place, TileState> now = Map.copyOf(tiles);
            running = JobSystem.global().submitUrgent(() -> mesher.mesh(now));
        }
    }

    /** Tells the renderer what the camera is in, where the terrain's voxels do not know. */
    public void reportImmersion(Vector3dc camera) {
        if (source == null || frame.tiles.isEmpty()) {
            return;
        }
        int x = Units.voxelAt(camera.x());
        int y = Units.voxelAt(camera.y());
        int z = Units.voxelAt(camera.z());
        if (moving.probe(camera.x(), camera.z(), camera.y(), camera.y(), found)) {
            backend.terrainTarget()
                    .sections()
                    .setImmersion(found.id, (float) (found.surface - camera.y()));
        } else if (frame.replaces(source.terrain().voxelAt(x, y, z), x, y, z)) {
            backend.terrainTarget().sections().setImmersion(Palette.AIR, 0);
        }
    }

    private void follow(FlowFrame next) {
        if (next == frame) {
            return;
        }
        for (Place place : tiles.keySet()) {
            if (next.tile(place.key(), place.id()) == null) {
                gone.putIfAbsent(place, next.version);
            }
        }
        for (TileState tile : next.tiles) {
            stale |= tiles.put(Place.of(tile), tile) != tile;
            gone.remove(Place.of(tile));
        }
        frame = next;
    }

    private long shownVersion() {
        return source == null || source.terrain().isClosed()
                ? Long.MAX_VALUE
                : source.terrain().view().map(WorldView::shownVersion).orElse(Long.MAX_VALUE);
    }
}
