package org.ragnavoxel.physics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.physics.internal.Jobs;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.physics.internal.Snapshot;
import org.ragnavoxel.physics.internal.fracture.Charge;
import org.ragnavoxel.physics.internal.fracture.Fracture;
import org.ragnavoxel.physics.internal.fracture.Fragment;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Breaks the terrain, one damage at a time. A worker finds what falls in a snapshot; if the world
 * is still the same there it loses those voxels, and else the search is done again. The hole is
 * kept out of the picture until the pieces can be drawn, and they appear in the frame that it does.
 */
final class Demolition {
    /** Edits that lie within this many voxels of each other are searched together. */
    private static final int NEARBY_VOXELS = 8 * Units.VOXELS_PER_METRE;

    /** A piece may fall for this many steps before it is shown, which saves a frame or two. */
    private static final int HEAD_START_STEPS = 3;

    /** A blast, or edits that lie together. */
    private static final class Damage {
        final @Nullable Blast blast;
        final List<LiveCells.Edit> edits = new ArrayList<>();
        Box voxels;
        boolean begun;

        Damage(@Nullable Blast blast, Box voxels) {
            this.blast = blast;
            this.voxels = voxels;
        }
    }

    /** What a search has found, on its way from the terrain to being entities. */
    private static final class Handover {
        final Damage damage;
        final Terrain.Patch patch;
        final List<Piece> pieces = new ArrayList<>();
        final long dust;
        long hiddenVersion = Long.MAX_VALUE;
        boolean released;
        int frames;

        Handover(Damage damage, Snapshot basis, Fracture.Result result) {
            this.damage = damage;
            patch = new Terrain.Patch(basis.version(), result.blocks());
            dust = result.dustCells();
            for (Fragment fragment : result.fragments()) {
                var piece = new Piece(fragment.solid());
                piece.body.pose.position.set(fragment.position());
                piece.home = fragment.position().add(fragment.solid().core(), new Vector3d());
                pieces.add(piece);
            }
        }
    }

    private final Terrain terrain;
    private final Rubble rubble;
    private final Simulation simulation;
    private final Jobs jobs;
    private final ArrayDeque<Damage> queue = new ArrayDeque<>();
    private final List<Handover> appearing = new ArrayList<>();
    private @Nullable Handover found;
    private boolean searching;

    Demolition(Terrain terrain, Rubble rubble, Simulation simulation, Jobs jobs) {
        this.terrain = terrain;
        this.rubble = rubble;
        this.simulation = simulation;
        this.jobs = jobs;
    }

    void add(Blast blast) {
        queue.add(new Damage(blast, Terrain.voxelsAround(blast.centre(), blast.reach() + 1)));
    }

    /** Applies what has been found, shows what can be shown, and starts the next search. */
    void update(PhysicsConfig config) {
        if (found != null && commit(found)) {
            found = null;
            terrain.watchers--;
        }
        terrain.hear(this::edited);
        show();
        if (!searching && found == null && !queue.isEmpty()) {
            search(queue.remove(), config.dustCubicMetres());
        }
    }

    boolean isSettled() {
        return !searching && found == null && queue.isEmpty() && appearing.isEmpty();
    }

    /** Drops all that has not changed the world yet. No job may be under way. */
    void cancel() {
        if (found != null) {
            found.patch.cancelled = true;
            if (found.patch.isApplied()) {
                release(found);
            }
            found = null;
            terrain.watchers--;
        }
        queue.clear();
        appearing.clear();
        terrain.cells.hideFrom(Long.MAX_VALUE);
    }

    private void edited(LiveCells.Edit edit) {
        Box voxels = edit.change().voxels();
        if (edit.cellsBefore() == null) {
            removeReturned(voxels);
            return;
        }
        Damage last = queue.peekLast();
        Box both = last == null ? voxels : new Change(last.voxels, 0).and(edit.change()).voxels();
        if (last == null
                || last.blast != null
                || !Fracture.grown(last.voxels, NEARBY_VOXELS).overlaps(voxels)
                || isLarge(both)) {
            last = new Damage(null, voxels);
            queue.add(last);
        } else {
            last.voxels = both;
        }
        last.edits.add(edit);
    }

    private static boolean isLarge(Box voxels) {
        return voxels.touched(Units.CHUNK_LEVEL).count() > 27;
    }

    /** Removes the pieces whose voxels an undo has put back. */
    private void removeReturned(Box voxels) {
        for (Piece piece : List.copyOf(rubble.pieces)) {
            if (piece.home != null) {
                int x = Units.voxelAt(piece.home.x);
                int y = Units.voxelAt(piece.home.y);
                int z = Units.voxelAt(piece.home.z);
                if (voxels.contains(x, y, z)
                        && terrain.matter.is(terrain.reader.voxelAt(x, y, z), Matter.SOLID)) {
                    rubble.remove(piece);
                }
            }
        }
    }

    private void search(Damage damage, double dustCubicMetres) {
        Blast blast = damage.blast;
        if (blast != null && !damage.begun) {
            rubble.blast(blast);
            simulation.push(blast);
        }
        damage.begun = true;
        int reach = (Fracture.REACH_METRES + 1) * Units.VOXELS_PER_METRE;
        var snapshot =
                new Snapshot(terrain.cells)
                        .including(terrain.cells, Fracture.grown(damage.voxels, reach));
        Consumer<VoxelVolume> meshEarly = rubble.earlyMesher();
        searching = true;
        terrain.watchers++;
        jobs.run(
                true,
                () ->
                        new Handover(
                                damage,
                                snapshot,
                                fracture(damage, snapshot).finish(dustCubicMetres, meshEarly)),
                result -> {
                    searching = false;
                    found = result;
                },
                () -> {
                    searching = false;
                    terrain.watchers--;
                });
    }

    /** Runs on a worker. */
    private Fracture fracture(Damage damage, Snapshot snapshot) {
        Fracture fracture =
                Fracture.ofWorld(snapshot, terrain.matter, damage.voxels, jobs.system());
        Blast blast = damage.blast;
        if (blast != null) {
            double cell = Units.cellMetres(snapshot.level());
            fracture.blast(
                    new Charge(
                            blast.centre(),
                            blast.radiusMetres(),
                            blast.rimMetres(),
                            blast.shardMetres(),
                            cell));
        }
        for (LiveCells.Edit edit : damage.edits) {
            Box voxels = edit.change().voxels();
            VoxelVolume before = edit.chunkBefore();
            Cells world = edit.cellsBefore();
            if (before != null && before.region().level() == snapshot.level()) {
                fracture.compare(before, voxels);
            } else if (before == null && world != null) {
                Region chunk =
                        Region.ofChunk(
                                ChunkCoord.ofVoxel(voxels.minX(), voxels.minY(), voxels.minZ()),
                                snapshot.level());
                int id = world.classify(chunk);
                if (id != VoxelVolume.MIXED) {
                    fracture.compare(
                            new VolumeBuilder(world.palette(), chunk).fill(id).build(), voxels);
                }
            }
        }
        return fracture;
    }

    /** Takes a result out of the terrain, and returns whether it is done with. */
    private boolean commit(Handover handover) {
        Terrain.Patch patch = handover.patch;
        if (patch.byChunk.isEmpty()) {
            return true;
        }
        if (!patch.started) {
            if (terrain.isBusy(patch)) {
                return false;
            }
            if (terrain.isOutdated(patch)) {
                queue.addFirst(handover.damage);
                return true;
            }
            handover.hiddenVersion = terrain.cells.version() + 1;
            appearing.add(handover);
            terrain.apply(patch);
        }
        if (patch.failed) {
            appearing.remove(handover);
        } else if (patch.isApplied()) {
            release(handover);
        }
        return patch.failed || patch.isApplied();
    }

    private void release(Handover handover) {
        Blast blast = handover.damage.blast;
        Vector3d side = blast == null ? new Vector3d() : Shove.openSide(blast, handover.pieces);
        for (Piece piece : handover.pieces) {
            Body body = piece.body;
            body.headStart = HEAD_START_STEPS;
            body.needGround(handover.patch.version);
            body.measure();
            Shove.topple(piece);
            if (blast != null) {
                Shove.push(body, blast, side);
            }
            simulation.add(body);
        }
        handover.released = true;
        rubble.pieces.addAll(handover.pieces);
        rubble.broken += handover.pieces.size();
        rubble.dust += handover.dust;
    }

    private void show() {
        long hidden = Long.MAX_VALUE;
        for (Handover handover : appearing) {
            boolean ready =
                    rubble.prepare(handover.pieces) || ++handover.frames > Rubble.PATIENCE_FRAMES;
            if (!ready || !handover.released) {
                hidden = Math.min(hidden, handover.hiddenVersion);
            }
        }
        terrain.cells.hideFrom(hidden);
        while (!appearing.isEmpty()
                && appearing.getFirst().hiddenVersion < hidden
                && appearing.getFirst().patch.version <= terrain.cells.shownVersion()) {
            appearing.removeFirst().pieces.forEach(rubble::show);
        }
    }
}
