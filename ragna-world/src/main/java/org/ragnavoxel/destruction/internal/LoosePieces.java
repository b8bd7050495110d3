package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.VoxelVolume;

/** The loose pieces: gives them their entities, and breaks them again. */
public final class LoosePieces {
    /** A renderer that has found no room for a model in this many frames is not waited for. */
    static final int PATIENCE_FRAMES = 2000;

    /** A piece and those that will take its place, all in one frame. */
    private static final class Split {
        final Piece parent;
        final Piece.Hit hit;
        final Fracture.Result result;
        final List<Piece> children = new ArrayList<>();
        int frames;

        Split(Piece parent, Piece.Hit hit, Fracture.Result result) {
            this.parent = parent;
            this.hit = hit;
            this.result = result;
        }
    }

    /** Oldest first. It has those that have left the world and are not shown yet. */
    final List<Piece> pieces = new ArrayList<>();

    public long broken;
    public long stamped;
    public long dust;

    /** Whether all is about to be stamped back, so that nothing is shown or waits for that. */
    boolean flushing;

    private final World world;
    private final Simulation simulation;
    private final PhysicsJobs jobs;
    private final Consumer<Piece> giveEntity;
    private final List<Split> splits = new ArrayList<>();

    public LoosePieces(
            World world, Simulation simulation, PhysicsJobs jobs, Consumer<Piece> giveEntity) {
        this.giveEntity = giveEntity;
        this.world = world;
        this.simulation = simulation;
        this.jobs = jobs;
    }

    /** Counts the pieces that have entities. */
    public int shown() {
        return (int)
                pieces.stream()
                        .filter(piece -> piece.body.entity != null && !piece.body.closed)
                        .count();
    }

    /** Has the pieces' models meshed, and returns whether all could be drawn in this frame. */
    boolean prepare(List<Piece> some) {
        Optional<VoxelObjects> objects = objects();
        boolean all = true;
        for (int i = 0; objects.isPresent() && i < some.size(); i++) {
            all &= objects.get().prepare(some.get(i).model);
        }
        return all;
    }

    /** Returns what a worker calls to have the cells of a future piece meshed at once. */
    Consumer<VoxelVolume> earlyMesher() {
        return objects().<Consumer<VoxelVolume>>map(objects -> objects::expect).orElse(_ -> {});
    }

    void show(Piece piece) {
        if (!flushing && !piece.body.closed) {
            giveEntity.accept(piece);
        }
    }

    /** Removes the pieces whose voxels an edit has put back. */
    void removeReturned(AttachedTerrain.News news) {
        pieces.stream()
                .filter(piece -> piece.home.isBackAfter(news))
                .toList()
                .forEach(this::remove);
    }

    void remove(Piece piece) {
        Body body = piece.body;
        body.closed = true;
        if (body.entity != null && !world.isClosed() && world.alive(body.entity)) {
            world.destroy(body.entity);
        }
    }

    /** Lines a blast up for each piece that it may break. */
    void blast(Explosion blast) {
        for (Piece piece : pieces) {
            Vector3d centre = piece.body.pose.toLocal(blast.centre(), new Vector3d());
            Vector3d outside =
                    centre.sub(piece.solid.middle(), new Vector3d())
                            .absolute()
                            .sub(piece.solid.half());
            double gap = outside.max(new Vector3d()).length();
            boolean small = piece.solid.cubicMetres() < 2 * Math.pow(blast.shard(), 3);
            if (gap < blast.radius() + (small ? 0 : blast.rim())) {
                piece.hits.add(new Piece.Hit(small ? blast.withoutRim() : blast, centre));
            }
        }
    }

    void update(double dustCubicMetres) {
        pieces.removeIf(piece -> piece.body.closed);
        // An observer of the new entities may blast, so neither list is walked while they are made.
        for (Split split : List.copyOf(splits)) {
            if (finish(split)) {
                splits.remove(split);
            }
        }
        for (Piece piece : pieces) {
            if (!piece.hits.isEmpty() && (flushing ? !piece.busy : piece.isLoose())) {
                startBreaking(piece, piece.hits.remove(), dustCubicMetres);
            }
        }
    }

    boolean isSettled() {
        return splits.isEmpty()
                && pieces.stream().allMatch(piece -> piece.hits.isEmpty() || piece.body.closed);
    }

    /** Calls off the breaking that is under way. No job may be. */
    void cancel() {
        for (Split split : splits) {
            split.children.forEach(this::remove);
        }
        splits.clear();
    }

    private Optional<VoxelObjects> objects() {
        return flushing ? Optional.empty() : world.tryResource(VoxelObjects.class);
    }

    private void startBreaking(Piece piece, Piece.Hit hit, double dustCubicMetres) {
        piece.busy = true;
        Explosion blast =
                hit.blast().movedTo(hit.centre().add(piece.solid.pivot(), new Vector3d()));
        double cell = piece.solid.cells().region().cellMetres();
        jobs.run(
                true,
                () ->
                        Optional.ofNullable(
                                Fracture.ofPiece(
                                        piece.solid,
                                        blast.pattern(cell),
                                        dustCubicMetres,
                                        jobs.system())),
                result ->
                        result.ifPresentOrElse(
                                found -> split(piece, hit, found), () -> piece.busy = false),
                () -> piece.busy = false);
    }

    private void split(Piece parent, Piece.Hit hit, Fracture.Result result) {
        var split = new Split(parent, hit, result);
        for (Fragment fragment : result.fragments()) {
            var child = new Piece(fragment.solid(), parent.home);
            child.body.pose.set(parent.body.pose);
            simulation.add(child.body);
            split.children.add(child);
        }
        splits.add(split);
    }

    private boolean finish(Split split) {
        Body parent = split.parent.body;
        if (parent.closed) {
            split.children.forEach(this::remove);
            return true;
        }
        boolean ready =
                prepare(split.children)
                        && split.children.stream().allMatch(child -> child.body.hasActor());
        if (!ready && !flushing && ++split.frames < PATIENCE_FRAMES) {
            return false;
        }
        BodyPose pose = parent.pose;
        Explosion blast =
                split.hit.blast().movedTo(pose.toWorld(split.hit.centre(), new Vector3d()));
        for (int i = 0; i < split.children.size(); i++) {
            Piece child = split.children.get(i);
            Body body = child.body;
            Vector3d offset =
                    split.result
                            .fragments()
                            .get(i)
                            .position()
                            .sub(split.parent.solid.pivot(), new Vector3d());
            pose.toWorld(offset, body.pose.set(pose).position);
            body.measure();
            body.setVelocity(parent.velocityAt(body.pose.position));
            body.setSpin(parent.spin);
            if (body.mass() < parent.mass() / 2) {
                BlastImpulse.push(body, blast, new Vector3d());
            }
            for (Piece.Hit later : split.parent.hits) {
                child.hits.add(
                        new Piece.Hit(later.blast(), later.centre().sub(offset, new Vector3d())));
            }
        }
        broken += split.children.size();
        dust += split.result.dustCells();
        pieces.addAll(split.children);
        remove(split.parent);
        split.children.forEach(this::show);
        return true;
    }
}
