package org.ragnavoxel.physics;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.DamageDispatcher;
import org.ragnavoxel.destruction.internal.LoadScheduler;
import org.ragnavoxel.destruction.internal.TerrainDestruction;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.work.internal.StandIn;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.internal.hooks.ColliderCounts;

/**
 * Attaches a physics to a terrain, passes on its changes, and finishes its work as either closes.
 */
final class TerrainAttachment {
    /** A terrain, and all that follows it. */
    private final class Link implements ChangeListener {
        final AttachedTerrain terrain;
        final TerrainDestruction destruction;
        final List<Subscription> subscriptions;

        final boolean keepsEntities;

        Link(VoxelWorld voxels, double foliageDensity) {
            terrain = new AttachedTerrain(voxels, simulation.jobs, foliageDensity);
            terrain.ground.builds.cache =
                    world.tryResource(ColliderCache.class).map(cache -> cache.tiles).orElse(null);
            destruction = dispatcher.attach(terrain);
            Subscription changes = voxels.subscribe(this);
            try {
                keepsEntities = voxels.keepEntitiesOf(world);
            } catch (RuntimeException failure) {
                changes.close();
                throw failure;
            }
            subscriptions =
                    List.of(
                            changes,
                            world.onClose(this::closing),
                            SavedEntities.of(world).beforeSave(this::beforeSave));
        }

        /** Returns whether the pieces are saved as entities when the terrain closes. */
        boolean savesPieces() {
            return keepsEntities && terrain.voxels.savesOnClose();
        }

        /** The last save may start inside a query, where no entity can be created. */
        private void beforeSave() {
            if (!world.isIterating()) {
                destruction.beforeSave();
            }
        }

        @Override
        public void changed(ChangeSet changes) {
            terrain.changed(changes);
            if (!changes.cause().equals(DestructionCauses.MERGE)) {
                simulation.terrainChanged();
            }
            destruction.changed(changes);
        }

        @Override
        public void reloaded(ChunkCoord chunk) {
            terrain.reloaded(chunk);
            simulation.terrainChanged();
            destruction.reloaded(chunk);
        }

        @Override
        public boolean hasFollowUps() {
            return destruction.isBreaking();
        }

        /** An update that an observer has interrupted finishes the work itself, if it goes on. */
        @Override
        public void flushFollowUps() {
            if (StandIn.isActing()) {
                finishForSave();
            } else if (!updating && hasFollowUps()) {
                whileUpdating(destruction::finish);
            }
        }

        @Override
        public Optional<String> exclusiveRole() {
            return Optional.of("physics");
        }

        @Override
        public void closing() {
            close();
            destruction.load().closing();
        }
    }

    private final World world;
    private final Simulation simulation;
    private final DamageDispatcher dispatcher;
    private final Runnable requireOwner;
    private @Nullable Link attached;
    private boolean updating;

    /** Takes what throws on any thread but that of the physics. */
    TerrainAttachment(
            World world,
            Simulation simulation,
            DamageDispatcher dispatcher,
            Runnable requireOwner) {
        this.world = world;
        this.simulation = simulation;
        this.dispatcher = dispatcher;
        this.requireOwner = requireOwner;
    }

    void attach(VoxelWorld terrain, double foliageDensity) {
        if (attached == null) {
            attached = new Link(terrain, foliageDensity);
            simulation.attach(attached.terrain);
            dispatcher.use(attached.destruction);
            world.setResource(ColliderCounts.class, attached.terrain.ground.tiles);
            world.setResource(TerrainDestruction.class, attached.destruction);
        } else if (!attached.terrain.voxels.equals(terrain)) {
            throw new IllegalStateException(
                    "The physics already has a streamer or a scene; close that first");
        }
    }

    /** Merges the debris, and starts anew on the same terrain, if there is one. */
    void reattach(double foliageDensity) {
        Link now = attached;
        if (now != null) {
            try {
                detach(this::mergeAll);
            } finally {
                attach(now.terrain.voxels, foliageDensity);
            }
        }
    }

    /** Returns the terrain, unless something draws it. */
    Optional<VoxelWorld> undrawn() {
        return Optional.ofNullable(attached)
                .map(now -> now.terrain.voxels)
                .filter(terrain -> terrain.view().isEmpty());
    }

    @Nullable LoadScheduler loadScheduler() {
        return attached == null ? null : attached.destruction.load();
    }

    /** Lets nothing wait for a later step or frame. */
    void hurry() {
        if (attached != null) {
            attached.terrain.ground.builds.hurry();
            whileUpdating(attached.destruction::hurry);
        }
    }

    void finishBreaking() {
        if (attached != null) {
            whileUpdating(attached.destruction::finish);
        }
    }

    void mergeAll() {
        if (attached != null && !dispatcher.isReplica()) {
            whileUpdating(attached.destruction::mergeAll);
        }
    }

    /**
     * Finishes every edit and blast so far, and merges the debris if the last save would lose it.
     */
    void finishForSave() {
        simulation.finishStep();
        Link now = attached;
        if (now != null) {
            boolean keeps = now.savesPieces() || dispatcher.isReplica();
            whileUpdating(keeps ? now.destruction::finish : now.destruction::mergeAll);
        }
    }

    /** Finishes as for a save, and lets go of the terrain. */
    void close() {
        detach(this::finishForSave);
    }

    boolean isUpdating() {
        return updating;
    }

    /** Runs work that may call the game's observers. */
    void whileUpdating(Runnable work) {
        boolean nested = updating;
        updating = true;
        try {
            work.run();
        } finally {
            updating = nested;
        }
    }

    private void detach(Runnable finish) {
        requireOwner.run();
        simulation.finishStep();
        try {
            finish.run();
        } finally {
            try {
                simulation.jobs.awaitAll();
            } finally {
                if (attached != null) {
                    attached.destruction.stop();
                    attached.subscriptions.forEach(Subscription::close);
                    attached = null;
                    dispatcher.use(null);
                    world.removeResource(ColliderCounts.class);
                    world.removeResource(TerrainDestruction.class);
                }
                simulation.detach();
            }
        }
    }
}
