package org.ragnavoxel.liquid;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.liquid.internal.Books;
import org.ragnavoxel.liquid.internal.FlowDriver;
import org.ragnavoxel.liquid.internal.LevelWatch;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.work.ThreadGuard;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * The liquids of an engine's terrain, moving or still. It is a resource, and belongs to the
 * engine's thread.
 */
public final class LiquidFlow {
    /** The cause of the edits that turn liquid back into voxels. They are in no undo history. */
    public static final Cause CAUSE = FlowDriver.CAUSE;

    /** Still liquid is followed this far up and down, in voxels. */
    private static final int MOST_DEPTH = 1024 * Units.VOXELS_PER_METRE;

    private static final double WATCH_SECONDS = 1;

    private final MovingLiquids moving;
    private final ActiveTerrain terrain;
    private final ThreadGuard guard;
    private final Listeners<LiquidListener> listeners = new Listeners<>();
    private final LevelWatch watch = new LevelWatch();
    private double unwatchedSeconds;

    LiquidFlow(MovingLiquids moving, ActiveTerrain terrain, ThreadGuard guard) {
        this.moving = moving;
        this.terrain = terrain;
        this.guard = guard;
    }

    /**
     * Returns the liquid at a point in world metres, or nothing if the point is dry. Still liquid
     * is known as exactly as {@link VoxelWorld#voxelAt} knows it.
     */
    public Optional<LiquidSample> sample(Vector3dc point) {
        guard.requireOwner("LiquidFlow");
        var found = new MovingLiquids.Found();
        if (moving.probe(point.x(), point.z(), point.y(), point.y(), found)) {
            return Optional.of(
                    new LiquidSample(
                            found.id, found.surface, found.surface - found.floor, found.current));
        }
        return terrain.current().flatMap(voxels -> sampleStill(voxels, point));
    }

    /** Returns whether all liquid is voxels, and no edit so far will set any moving. */
    public boolean isStill() {
        guard.requireOwner("LiquidFlow");
        return moving.source == null || moving.source.isStill();
    }

    /** Returns how many tiles of 4 × 4 m are being simulated. */
    public int activeTiles() {
        guard.requireOwner("LiquidFlow");
        return moving.frame().tiles.size();
    }

    /** Returns the ledger as it was after the last step that has been taken in. */
    public LiquidLedger ledger() {
        guard.requireOwner("LiquidFlow");
        Books books = moving.frame().books;
        return new LiquidLedger(
                books.fromSea,
                books.toSea,
                books.fromSources,
                books.toDrains,
                books.carved,
                books.crushed,
                moving.source == null ? 0 : moving.source.unwritten());
    }

    /**
     * Returns a terrain's {@linkplain VoxelWorld#snapshot() snapshot} with moving liquid where it
     * is now. The terrain's own has it where it last rested.
     */
    public WorldSnapshot snapshot(VoxelWorld voxels) {
        guard.requireOwner("LiquidFlow");
        WorldSnapshot stored = voxels.snapshot();
        return moving.source != null && moving.source.terrain().equals(voxels)
                ? moving.frame().over(stored)
                : stored;
    }

    /** Tells a listener where liquid moves. That makes no {@code ChangeSet} until it rests. */
    public Subscription subscribe(LiquidListener listener) {
        guard.requireOwner("LiquidFlow");
        return listeners.add(listener);
    }

    /** Lets time pass, and tells the listeners when that is due. */
    void advance(double seconds) {
        unwatchedSeconds += seconds;
        if (unwatchedSeconds >= WATCH_SECONDS && !listeners.isEmpty()) {
            unwatchedSeconds = 0;
            for (Box box : watch.look(moving.frame())) {
                var min = box.min();
                var max = box.max();
                listeners.tell(listener -> listener.moved(min, max));
            }
        }
    }

    private Optional<LiquidSample> sampleStill(VoxelWorld voxels, Vector3dc point) {
        int x = Units.voxelAt(point.x());
        int y = Units.voxelAt(point.y());
        int z = Units.voxelAt(point.z());
        int id = voxels.voxelAt(x, y, z);
        if (!VoxelFilter.LIQUID.accepts(voxels.palette(), id)
                || moving.frame().replaces(id, x, y, z)) {
            return Optional.empty();
        }
        int up = 1;
        while (up < MOST_DEPTH && voxels.voxelAt(x, y + up, z) == id) {
            up++;
        }
        int down = 0;
        while (down < MOST_DEPTH && voxels.voxelAt(x, y - down - 1, z) == id) {
            down++;
        }
        double metres = Units.cellMetres(0);
        return Optional.of(
                new LiquidSample(id, (y + up) * metres, (up + down) * metres, new Vector3d()));
    }
}
