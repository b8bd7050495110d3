package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.world.VoxelWorld;

/** Breaks the loose pieces that blasts hit, one hit of a piece at a time. */
final class PieceSplitter {
    /** A piece, and those that take its place as soon as PhysX has their shapes. */
    private record Split(
            Piece parent, Piece.Hit hit, Fracture.Result result, List<Piece> children) {}

    private final VoxelWorld terrain;
    private final LoosePieces pieces;
    private final Simulation simulation;
    private final PhysicsJobs jobs;
    private final Set<Piece> struck = new LinkedHashSet<>();
    private final List<Split> splits = new ArrayList<>();
    private int underWay;

    PieceSplitter(VoxelWorld terrain, LoosePieces pieces, Simulation simulation, PhysicsJobs jobs) {
        this.terrain = terrain;
        this.pieces = pieces;
        this.simulation = simulation;
        this.jobs = jobs;
    }

    /** Lines a blast up for each piece that it may break. */
    void blast(BlastDamage source) {
        Explosion blast = source.blast;
        for (Piece piece : pieces.all()) {
            Vector3d centre = piece.pose.toLocal(blast.centre(), new Vector3d());
            Vector3d outside =
                    centre.sub(piece.shape.middle(), new Vector3d())
                            .absolute()
                            .sub(piece.shape.half());
            double gap = outside.max(new Vector3d()).length();
            boolean small = piece.shape.cubicMetres() < 2 * Math.pow(blast.shard(), 3);
            if (gap < blast.radius() + (small ? 0 : blast.rim())) {
                piece.hits.add(new Piece.Hit(source, small ? blast.withoutRim() : blast, centre));
                struck.add(piece);
            }
        }
    }

    /**
     * Swaps in the splits that are ready, and starts more.
     *
     * @param hurried whether not to wait for PhysX
     */
    void update(double dustCubicMetres, boolean hurried) {
        for (Split split : List.copyOf(splits)) {
            if (hurried
                    || split.children.stream()
                            .noneMatch(child -> child.prepareBody().awaitsActor)) {
                splits.remove(split);
                finish(split);
            }
        }
        for (var each = struck.iterator(); each.hasNext(); ) {
            Piece piece = each.next();
            piece.hits.removeIf(hit -> hit.source().cancelled);
            if (piece.hits.isEmpty()) {
                each.remove();
            } else if (!piece.busy) {
                start(piece, piece.hits.remove(), dustCubicMetres);
            }
        }
    }

    boolean isSettled() {
        return underWay == 0
                && splits.isEmpty()
                && struck.stream().allMatch(piece -> piece.hits.isEmpty());
    }

    private void start(Piece piece, Piece.Hit hit, double dustCubicMetres) {
        piece.busy = true;
        underWay++;
        Explosion blast =
                hit.blast().movedTo(hit.centre().add(piece.shape.pivot(), new Vector3d()));
        double cell = piece.shape.cells().region().cellMetres();
        Runnable missed =
                () -> {
                    underWay--;
                    piece.busy = false;
                };
        jobs.run(
                true,
                () ->
                        Optional.ofNullable(
                                Fracture.ofPiece(
                                        piece.shape,
                                        blast.pattern(cell),
                                        dustCubicMetres,
                                        jobs.system(),
                                        pieces::expect)),
                result -> result.ifPresentOrElse(found -> prepare(piece, hit, found), missed),
                missed);
    }

    private void prepare(Piece parent, Piece.Hit hit, Fracture.Result result) {
        underWay--;
        List<Piece> children = new ArrayList<>();
        for (Fragment fragment : result.fragments()) {
            var child = new Piece(fragment.solid(), hit.source().author);
            child.patternOrigin.set(parent.patternOrigin).add(fragment.origin());
            child.pose.set(parent.pose);
            simulation.add(child.prepareBody());
            children.add(child);
        }
        splits.add(new Split(parent, hit, result, children));
    }

    private void finish(Split split) {
        Piece parent = split.parent;
        parent.busy = false;
        if (split.hit.source().cancelled || !pieces.refresh(parent)) {
            split.children.forEach(child -> child.prepareBody().closed = true);
            return;
        }
        for (int i = 0; i < split.children.size(); i++) {
            Vector3dc position = split.result.fragments().get(i).position();
            Vector3d offset = position.sub(parent.shape.pivot(), new Vector3d());
            launch(split.children.get(i), parent, offset, split.hit);
        }
        pieces.broken += split.children.size();
        new Transfer(pieces, null, List.of(parent), split.children, split.result.dustCells())
                .make(terrain, DestructionCauses.BLAST, split.hit.source().author);
    }

    /** Gives a child its share of its parent's place, motion and later hits. */
    private void launch(Piece child, Piece parent, Vector3dc offset, Piece.Hit hit) {
        BodyPose pose = parent.pose;
        Body body = child.prepareBody();
        pose.toWorld(offset, body.pose.set(pose).position);
        body.measure();
        Vector3d arm = body.pose.position.sub(pose.position, new Vector3d());
        body.setVelocity(parent.spin.cross(arm, arm).add(parent.velocity));
        body.setSpin(parent.spin);
        if (body.mass() < parent.shape.mass() / 2) {
            Explosion blast = hit.blast().movedTo(pose.toWorld(hit.centre(), new Vector3d()));
            BlastImpulse.push(body, blast, new Vector3d());
        }
        for (Piece.Hit later : parent.hits) {
            Vector3d centre = later.centre().sub(offset, new Vector3d());
            child.hits.add(new Piece.Hit(later.source(), later.blast(), centre));
            struck.add(child);
        }
    }
}
