package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/**
 * One terrain as the server shares it. It hears each change, logs it and sends it to those near.
 */
final class SharedTerrain implements ChangeListener {
    /** How long a change is kept for players who are behind, and how many of one chunk. */
    private static final double LOG_SECONDS = 15;

    private static final int MOST_LOGGED = 256;

    /** How many blocks' diffs the engine's thread makes in a tick, so that they go out at once. */
    private static final int BLOCKS_A_TICK = 12;

    /** A diff for the log is all that stands between a player and a change. */
    private static final double DIFF_RANK = -1;

    /**
     * Each such job keeps two versions of its chunk alive, and puts off those for joining players.
     */
    private static final int MOST_WAITING_BLOCKS = 1 << 16;

    private record Recipe(int kind, ChangeRecipe recipe) {}

    final VoxelWorld world;
    final boolean bounded;
    final TerrainDescription description;
    final ChunkTiles tiles = new ChunkTiles();
    final RankedJobs jobs = new RankedJobs();
    final ChunkStates states;
    final Map<Peer, Viewer> viewers = new LinkedHashMap<>();

    /** The last edit of each chunk that waits for its blocks, or for an earlier one that does. */
    final Map<ChunkCoord, EditPreload> preloads = new HashMap<>();

    final Runnable countRepair;

    private final ServerSession session;
    private final Map<Integer, ChangeEncoder> encoders;
    private final ArrayDeque<LoggedChange> logged = new ArrayDeque<>();
    private final Subscription subscription;
    private double fullMetres;
    private int blocksLeft = BLOCKS_A_TICK;
    private int waitingBlocks;

    SharedTerrain(
            ServerSession session,
            VoxelWorld world,
            Map<Integer, ChangeEncoder> encoders,
            Runnable countRepair) {
        this.session = session;
        this.world = world;
        this.encoders = encoders;
        this.countRepair = countRepair;
        bounded = world.limits().isPresent();
        description = TerrainDescription.of(world);
        states = new ChunkStates(world, jobs, session::now);
        world.snapshot().changedChunks().forEach(coord -> tiles.add(coord).replaced());
        subscription = world.subscribe(this);
    }

    Viewer addViewer(Outbox outbox, TerrainRange range) {
        var viewer = new Viewer(this, outbox, range);
        viewers.put(outbox.peer, viewer);
        fullMetres = Math.max(fullMetres, viewer.levels.fullMetres());
        return viewer;
    }

    void tick() {
        world.publish();
        jobs.takeIn();
        preloads.values().removeIf(preload -> preload.isOver(session.now()));
        blocksLeft = BLOCKS_A_TICK;
        while (!logged.isEmpty() && session.now() - logged.getFirst().seconds > LOG_SECONDS) {
            for (LoggedChange.Part part : logged.remove().parts) {
                SharedChunk chunk = part.chunk;
                if (chunk.log != null
                        && chunk.log.removeFirstOccurrence(part)
                        && chunk.log.isEmpty()) {
                    chunk.log = null;
                }
            }
        }
    }

    @Override
    public void changed(ChangeSet changes) {
        Recipe recipe = recipeFor(changes);
        List<Viewer> near = viewersOf(changes);
        byte[] command = near.isEmpty() ? null : commandOf(changes);
        var change = new LoggedChange(changes, command, session.now());
        for (ChunkChange cells : changes.chunks()) {
            SharedChunk chunk = tiles.add(cells.coord());
            BitSet places = placesOf(cells);
            chunk.changed(places);
            LoggedChange.Part part = change.add(chunk);
            if (near.stream().noneMatch(viewer -> viewer.follows(chunk.coord))) {
                chunk.log = null;
                continue;
            }
            log(part);
            if (command == null && recipe == null && places.cardinality() <= blocksLeft) {
                blocksLeft -= places.cardinality();
                part.encode(cells);
            } else if (command == null) {
                encodeLater(part, cells, places.cardinality());
            }
        }
        if (!near.isEmpty()) {
            logged.add(change);
            ByteWriter frame = recipe == null ? null : change.frame(recipe.kind, recipe.recipe);
            for (Viewer viewer : near) {
                if (recipe == null
                        || frame == null
                        || !sendRecipe(viewer, change, recipe.recipe, frame)) {
                    send(viewer, change);
                }
            }
        }
    }

    @Override
    public void reloaded(ChunkCoord coord) {
        tiles.add(coord).replaced();
    }

    /** The store closes next, and jobs may be reading it. */
    @Override
    public void closing() {
        jobs.close();
    }

    void close() {
        subscription.close();
        jobs.close();
    }

    /** When workers fall behind, players get the chunk's newest state and not each step to it. */
    private void encodeLater(LoggedChange.Part part, ChunkChange cells, int blocks) {
        if (waitingBlocks > MOST_WAITING_BLOCKS) {
            part.forgo();
        } else {
            waitingBlocks += blocks;
            jobs.start(DIFF_RANK, () -> part.encode(cells), _ -> waitingBlocks -= blocks);
        }
    }

    /** The diff of a patch is smaller than the patch. */
    private byte @Nullable [] commandOf(ChangeSet changes) {
        Edit.Operation operation = changes.operation().orElse(null);
        return operation == null
                        || operation instanceof Edit.Patch
                        || Operations.cubicMetres(operation) > Operations.MAX_PAINTED_CUBIC_METRES
                ? null
                : Operations.toBytes(operation, world.palette());
    }

    private @Nullable Recipe recipeFor(ChangeSet changes) {
        for (Map.Entry<Integer, ChangeEncoder> encoder : encoders.entrySet()) {
            ChangeRecipe recipe = encoder.getValue().encode(changes);
            if (recipe != null) {
                return new Recipe(encoder.getKey(), recipe);
            }
        }
        return null;
    }

    /** Returns those who follow any of its chunks. */
    private List<Viewer> viewersOf(ChangeSet changes) {
        Set<Peer> peers = bounded ? viewers.keySet() : new LinkedHashSet<>();
        for (ChunkChange cells : bounded ? List.<ChunkChange>of() : changes.chunks()) {
            ChunkCoord at = cells.coord();
            double edge = Units.CHUNK_METRES;
            peers.addAll(
                    session.peersNear(
                            (at.x() + 0.5) * edge,
                            (at.y() + 0.5) * edge,
                            (at.z() + 0.5) * edge,
                            Levels.kept(fullMetres) + edge));
        }
        List<Viewer> near = new ArrayList<>();
        for (Peer peer : peers) {
            Viewer viewer = viewers.get(peer);
            if (viewer != null
                    && changes.chunks().stream().anyMatch(cells -> viewer.follows(cells.coord()))) {
                near.add(viewer);
            }
        }
        return near;
    }

    private boolean sendRecipe(
            Viewer viewer, LoggedChange change, ChangeRecipe recipe, ByteWriter frame) {
        Peer peer = viewer.outbox.peer;
        boolean usable =
                viewer.outbox.hasRoom()
                        && change.parts.stream()
                                .allMatch(part -> viewer.has(part.chunk.coord, part.from))
                        && recipe.alsoReads().stream()
                                .allMatch(
                                        coord ->
                                                viewer.has(coord, tiles.versionOf(coord))
                                                        || change.parts.stream()
                                                                .anyMatch(
                                                                        part ->
                                                                                part.chunk.coord
                                                                                        .equals(
                                                                                                coord)))
                        && recipe.suits(peer);
        if (usable) {
            viewer.outbox.send(frame);
            change.parts.forEach(viewer::advance);
            recipe.sent(peer);
        }
        return usable;
    }

    private static void send(Viewer viewer, LoggedChange change) {
        List<LoggedChange.Part> live = new ArrayList<>();
        for (LoggedChange.Part part : change.parts) {
            ChunkCoord coord = part.chunk.coord;
            if (viewer.follows(coord)
                    && viewer.has(coord, part.from)
                    && part.isReady()
                    && viewer.outbox.hasRoom()) {
                live.add(part);
            } else {
                viewer.review(coord);
            }
        }
        if (!live.isEmpty()) {
            viewer.outbox.send(change.frame(live));
            live.forEach(viewer::advance);
        }
    }

    private static void log(LoggedChange.Part part) {
        SharedChunk chunk = part.chunk;
        if (chunk.log == null) {
            chunk.log = new ArrayDeque<>(2);
        } else if (chunk.log.size() == MOST_LOGGED) {
            chunk.log.remove();
        }
        chunk.log.add(part);
    }

    /** Returns the places of the blocks in the box around a change. */
    private static BitSet placesOf(ChunkChange cells) {
        VoxelVolume voxels = cells.after().voxels();
        var places = new BitSet();
        Box.between(cells.minVoxel(), cells.maxVoxel())
                .touched(Units.BLOCK_LEVEL + voxels.region().level())
                .forEach((x, y, z) -> places.set(voxels.grid().placeOf(x, y, z)));
        return places;
    }
}
