package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.destruction.internal.fracture.PieceCracks;
import org.ragnavoxel.destruction.internal.fracture.PieceFracture;
import org.ragnavoxel.destruction.internal.recipe.CutRecipe;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;

/** Breaks the loose pieces and the objects that are hit, one hit of each at a time. */
final class PieceSplitter {
    /** An update swaps in no further split once it has made this many pieces. */
    private static final int PIECES_AN_UPDATE = 32;

    /** More splits than this are not kept in the heap at once. */
    private static final int MOST_UNFINISHED = 64;

    /** Sections wait while the workers have this many splits. */
    private static final int MOST_SECTIONS_AT_ONCE = 4;

    /**
     * What has not struck anything yet goes on with this share of the speed that a landing took.
     */
    private static final double KEPT_SHARE = 0.7;

    /** A piece that has lain whole for this many steps has none of that left. */
    private static final int STEPS_KEPT = 20;

    /** The velocity and spin that a piece lost as it landed, and in which step. */
    record Jolt(Vector3dc lost, Vector3dc spinLost, long step) {}

    /**
     * A piece, and those that take its place as soon as PhysX has their shapes.
     *
     * @param children one for each fragment, and then what is left of an object
     * @param jolt of the landing that it was prepared for
     */
    record Split(
            Piece parent, PieceHit hit, Found found, List<Piece> children, @Nullable Jolt jolt) {
        Split after(Jolt landing) {
            return new Split(parent, hit, found, children, landing);
        }

        void discard() {
            children.stream()
                    .filter(Piece::needsBody)
                    .forEach(child -> child.prepareBody().closed = true);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Found(PieceFracture result, byte @Nullable [] recipe) {}

    final PieceBudget budget = new PieceBudget();
    private final LoosePieces pieces;
    private final Simulation simulation;
    private final PhysicsJobs jobs;
    private final BreakReports reports;
    private final Set<Piece> struck = new LinkedHashSet<>();
    private final List<Split> splits = new ArrayList<>();
    private final CrackFront front = new CrackFront();
    private int underWay;
    private long steps;
    private double dustCubicMetres;

    PieceSplitter(LoosePieces pieces, Simulation simulation, BreakReports reports) {
        this.pieces = pieces;
        this.simulation = simulation;
        this.reports = reports;
        jobs = simulation.jobs;
    }

    /** Lines a strike up for a piece whose cells lay somewhere, if it may break it. */
    void strike(Piece piece, StrikeDamage source, CellFrame at) {
        add(piece, PieceHit.Struck.of(source, piece, at));
    }

    /** Lines up cracks, which are in the piece's own cells. They go before its other hits. */
    void crack(Piece piece, PieceCracks cracks, double speed) {
        piece.hits.addFirst(new PieceHit.Cracked(cracks, piece.author, speed));
        struck.add(piece);
    }

    /** Counts a step, and opens the cracks of the sections that are due. */
    void step(int maxDebris) {
        steps++;
        budget.step(pieces.count(), maxDebris);
        for (int room = MOST_SECTIONS_AT_ONCE - underWay - splits.size(); room > 0; room--) {
            Piece section = front.poll(steps);
            if (section == null) {
                return;
            }
            if (pieces.refresh(section)) {
                openCracks(section);
            }
            section.closedCracks = null;
        }
    }

    Jolt joltOf(Vector3dc lost, Vector3dc spinLost) {
        return new Jolt(new Vector3d(lost), new Vector3d(spinLost), steps);
    }

    /** Takes a split that has been {@linkplain #prepare prepared}, of a piece that is busy. */
    void swapIn(Split split) {
        splits.add(split);
    }

    /**
     * Swaps in the splits that are ready, and starts more.
     *
     * @param hurried whether not to wait for PhysX
     */
    void update(double dust, boolean hurried) {
        dustCubicMetres = dust;
        if (splits.isEmpty() && struck.isEmpty()) {
            return;
        }
        int made = 0;
        for (Split split : List.copyOf(splits)) {
            if (hurried
                    || (made < PIECES_AN_UPDATE
                            && split.children.stream().allMatch(PieceSplitter::isReady))) {
                made += split.children.size();
                splits.remove(split);
                finish(split);
            }
        }
        for (var each = struck.iterator(); each.hasNext(); ) {
            Piece piece = each.next();
            piece.hits.removeIf(PieceHit::isCancelled);
            if (piece.hits.isEmpty()) {
                each.remove();
            } else if (!piece.busy && underWay + splits.size() < MOST_UNFINISHED) {
                start(piece, piece.hits.remove());
            }
        }
    }

    boolean isSettled() {
        return underWay == 0
                && splits.isEmpty()
                && (struck.isEmpty() || struck.stream().allMatch(piece -> piece.hits.isEmpty()));
    }

    /** Returns how many pieces wait to be split, or are being. */
    int backlog() {
        return struck.size() + underWay + splits.size();
    }

    private void add(Piece piece, @Nullable PieceHit hit) {
        if (hit != null) {
            openCracks(piece);
            piece.hits.add(hit);
            struck.add(piece);
        }
    }

    private void openCracks(Piece piece) {
        if (piece.closedCracks != null) {
            piece.hits.addFirst(piece.closedCracks);
            piece.closedCracks = null;
            struck.add(piece);
        }
    }

    private static boolean isReady(Piece child) {
        return child.body == null || !child.body.awaitsActor;
    }

    private void start(Piece piece, PieceHit hit) {
        piece.busy = true;
        underWay++;
        prepare(
                piece,
                hit,
                split -> {
                    underWay--;
                    if (split == null) {
                        piece.busy = false;
                    } else {
                        splits.add(split);
                    }
                });
    }

    /** Has a worker make a split, or find that nothing comes of a hit. The piece stays as it is. */
    void prepare(Piece piece, PieceHit hit, Consumer<@Nullable Split> then) {
        Fracture.Keep keep =
                piece.host == null
                        ? Fracture.Keep.NOTHING
                        : piece.host.isFree() ? Fracture.Keep.LARGEST : Fracture.Keep.LOWEST;
        double dust = dustCubicMetres / Math.pow(piece.scale, 3);

        jobs.run(
                true,
                () ->
                        Optional.ofNullable(
                                        PieceFracture.of(
                                                piece.shape,
                                                fracture -> hit.applyTo(fracture, piece.shape),
                                                keep,
                                                dust,
                                                jobs.system(),
                                                pieces::expect))
                                .map(result -> describe(piece, result)),
                result -> then.accept(result.map(found -> splitOf(piece, hit, found)).orElse(null)),
                () -> then.accept(null));
    }

    private Found describe(Piece parent, PieceFracture result) {
        List<Fragment> fragments = result.loose().fragments();
        return new Found(
                result,
                pieces.describe(() -> CutRecipe.ofPiece(parent.shape, fragments, result.kept())));
    }

    private Split splitOf(Piece parent, PieceHit hit, Found found) {
        PieceFracture result = found.result;
        List<Piece> children = new ArrayList<>();
        for (Fragment fragment : result.loose().fragments()) {
            var child = new Piece(fragment.solid(), hit.author(), parent.ofObject);
            child.patternOrigin.set(parent.patternOrigin).add(fragment.origin());
            children.add(child);
        }
        if (result.kept() != null) {
            children.add(BreakableObjects.remainderOf(parent, result.kept(), result.massShare()));
        }
        for (Piece child : children) {
            child.scale = parent.scale;
            child.pose.set(parent.pose);
            if (child.needsBody()) {
                simulation.add(child.prepareBody());
            }
        }
        return new Split(parent, hit, found, children, null);
    }

    private void finish(Split split) {
        Piece parent = split.parent;
        PieceHit hit = split.hit;
        parent.busy = false;
        if (hit.isCancelled() || !pieces.refresh(parent)) {
            split.discard();
            return;
        }
        Fracture.Result loose = split.found.result.loose();
        if (split.jolt != null) {
            double share =
                    KEPT_SHARE * Math.max(0, 1 - (double) (steps - split.jolt.step) / STEPS_KEPT);
            parent.velocity.fma(share, split.jolt.lost);
            parent.spin.fma(share, split.jolt.spinLost);
        }
        for (int i = 0; i < loose.fragments().size(); i++) {
            launch(split.children.get(i), parent, loose.fragments().get(i), hit);
        }
        if (hit instanceof PieceHit.Cracked cracked && cracked.cracks().sections() > 0) {
            // Each section tells what breaks of it.
            front.add(cracked, loose.fragments(), split.children, steps);
            split.children.forEach(section -> budget.share(parent, section));
        } else {
            reports.add(
                    hit.cause(),
                    hit.author(),
                    hit.speed(),
                    parent.entity,
                    loose.broken(),
                    parent.shape.materials(),
                    parent.placedAt(parent.pose));
        }
        for (int i = 0; i < split.children.size(); i++) {
            boolean comesOff = i < loose.fragments().size();
            inheritHits(
                    split.children.get(i),
                    parent,
                    comesOff ? loose.fragments().get(i).origin() : new Vector3d());
        }
        pieces.broken += loose.fragments().size();
        new Transfer(
                        pieces,
                        null,
                        List.of(parent),
                        split.children,
                        loose.dustCells(),
                        loose.destroyedCells())
                .describedBy(split.found.recipe)
                .make(
                        simulation.terrain == null ? null : simulation.terrain.voxels,
                        hit.cause(),
                        hit.author());
    }

    /** Gives a child its share of its parent's place and motion, and the push of its hit. */
    private static void launch(Piece child, Piece parent, Fragment fragment, PieceHit hit) {
        BodyPose pose = parent.pose;
        Vector3d offset = fragment.position().sub(parent.shape.pivot(), new Vector3d());
        pose.toWorld(offset.mul(parent.scale), child.pose.set(pose).position);
        Vector3dc pivot =
                parent.body == null
                        ? pose.position
                        : parent.body
                                .centreOfMass()
                                .sub(parent.body.pose.position)
                                .add(pose.position);
        Vector3d arm = child.pose.position.sub(pivot, new Vector3d());
        parent.spin.cross(arm, child.velocity).add(parent.velocity);
        child.spin.set(parent.spin);
        Body body = child.prepareBody();
        child.moveBody(body);
        body.interlocked = !(hit instanceof PieceHit.Struck);
        if (hit instanceof PieceHit.Struck blow
                && (parent.host != null || child.shape.mass() < parent.shape.mass() / 2)) {
            // The piece has gone on since, and the push goes with it.
            Vector3d now =
                    parent.placedAt(pose)
                            .toWorld(blow.at().toCells(blow.strike().damage().source()));
            DamageImpulse.push(
                    body, blow.strike(), now.sub(blow.strike().damage().source()), new Vector3d());
        }
    }

    /** Takes where the zero of the child's cells is among its parent's, in metres. */
    private void inheritHits(Piece child, Piece parent, Vector3dc origin) {
        Vector3d cells = origin.div(parent.shape.cells().region().cellMetres(), new Vector3d());
        for (PieceHit later : parent.hits) {
            if (later instanceof PieceHit.Struck blow
                    && (blow.strike().impact() == null || ImpactRules.mayBreak(child))) {
                strike(child, blow.source(), blow.at().movedBy(cells));
            }
        }
    }
}
