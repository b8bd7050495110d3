package org.ragnavoxel.examples.game.tours;

import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.play.Charges;
import org.ragnavoxel.examples.game.play.Legs;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.game.play.Tool;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.RayHit;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * Builds a tower in the nearest clearing, fells the tree beside it with the axe, blasts the tower's
 * foot away and then what has fallen, and watches the pieces come to rest.
 */
final class DemolishTour implements Tour {
    private static final int STEPS = 1500;
    private static final int CUT_STEP = 60;
    private static final int BLAST_STEP = 235;
    private static final double BLAST_METRES = 1.5;
    private static final int FIRST_CHARGE_STEP = 270;
    private static final int LAST_CHARGE_STEP = 900;
    private static final int SAW_STEP = 660;
    private static final int STEPS_A_CHARGE = 30;
    private static final int FEWEST_SHARDS = 10;
    private static final int PIECES_WANTED = 650;

    /** How far from the tower's middle, and how high, the charges are aimed. */
    private static final double IN_WALL = Tower.WIDTH_METRES / 2 - 0.2;

    private static final double CUT_METRES = 1.9;

    /** A loose tower that reaches higher than this is standing on its stump. */
    private static final double STANDING_METRES = 7.5;

    /** Enough to tip the whole tower over an edge of its foot. */
    private static final double TIPPING_RADIANS_A_SECOND = 0.7;

    /** No shard is a tenth of a tree, at 262,144 voxels a cubic metre. */
    private static final long LARGE_VOXELS = 500_000;

    private final Sandbox game;
    private final InputSink input;
    private final PhysicsTally tally;
    private final Clearing site;
    private final Vector3d aim = new Vector3d();
    private final Vector3dc foot;
    private @Nullable VoxelLedger ledger;
    private long cutAt;
    private long blastAt;
    private long brokenBefore;
    private double blastToPiecesMs = Double.NaN;
    private double cutToFallMs = Double.NaN;

    DemolishTour(Sandbox game) {
        this.game = game;
        input = game.input().sink();
        tally = new PhysicsTally(game);
        site = Clearing.near(game.terrain(), game.camera().position());
        foot = site.open().floor(new Vector3d()).add(0, 1, 0);
        game.player().teleport(site.stand().add(0, Legs.EYE_METRES + 0.2, 0, new Vector3d()));
        game.player().walk();
        game.frameSystems().add("blast timer", Stage.UPDATE, (_, _) -> timeBlast());
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public boolean begin() {
        if (!Sites.build(game, Tower.at(foot, game.streamer().palette()))) {
            return false;
        }
        ledger = new VoxelLedger(game.world(), game.streamer(), game.physics());
        return true;
    }

    @Override
    public boolean readsTerrain(int step) {
        return true;
    }

    @Override
    public void steer(int step) {
        boolean loaded =
                step >= FIRST_CHARGE_STEP && step <= LAST_CHARGE_STEP && step % STEPS_A_CHARGE == 0;
        if (step == SAW_STEP && isTopAttached()) {
            sawThrough();
        } else if (step > SAW_STEP && step % (2 * STEPS_A_CHARGE) == 0) {
            top().filter(hit -> hit.point().y() > foot.y() + STANDING_METRES)
                    .flatMap(RayHit::entity)
                    .ifPresent(this::tipOver);
        }
        Vector3dc target = loaded ? nextTarget() : null;
        boolean fires = target != null;
        if (step <= CUT_STEP) {
            aim.set(site.trunk());
        } else if (target != null) {
            aim.set(Charges.lob(game.camera().position(), target));
        } else if (step < FIRST_CHARGE_STEP || step > LAST_CHARGE_STEP) {
            site.open().lerp(site.trunk(), 0.4, aim).add(0, step < FIRST_CHARGE_STEP ? 4 : 0.5, 0);
        }
        boolean exact = fires || step == CUT_STEP;
        Pilot.turn(game.camera(), input, aim, game.player().sensitivity() * (exact ? 1 : 12));
        input.mouseButton(MouseButton.LEFT, exact);
        if (step == 1) {
            input.tap(Tool.AXE.key());
        } else if (step == FIRST_CHARGE_STEP - 1) {
            // The smallest charge leaves the most rubble.
            input.tap(Tool.CHARGE.key());
            input.tap(Key.Q);
        }
        if (step == CUT_STEP) {
            cutAt = System.nanoTime();
        } else if (step == BLAST_STEP) {
            Vector3dc wall = Objects.requireNonNullElse(nearestWall(), foot);
            brokenBefore = game.physics().stats().piecesBroken();
            blastAt = System.nanoTime();
            game.physics().blast(wall, BLAST_METRES);
        }
    }

    @Override
    public void observe(int step) {
        if (step >= CUT_STEP && step < FIRST_CHARGE_STEP && Double.isNaN(cutToFallMs)) {
            game.world()
                    .query(Debris.class, RigidBody.class)
                    .forEach(
                            (piece, body) -> {
                                if (piece.voxels() > LARGE_VOXELS && !body.isWaiting()) {
                                    cutToFallMs = (System.nanoTime() - cutAt) * 1e-6;
                                }
                            });
        }
        tally.observe(step);
    }

    /** Looks as each frame starts, and waits for the GPU if the last one has the blast. */
    private void timeBlast() {
        if (blastAt != 0 && Double.isNaN(blastToPiecesMs) && isBlastShown()) {
            game.renderer().flush();
            blastToPiecesMs = (System.nanoTime() - blastAt) * 1e-6;
        }
    }

    /** The picture holds a hole back until its pieces can be drawn too. */
    private boolean isBlastShown() {
        return game.physics().stats().piecesBroken() > brokenBefore + FEWEST_SHARDS
                && game.streamer().stats().editsShown();
    }

    @Override
    public void addTo(Report report) {
        tally.addTo(report);
        Objects.requireNonNull(ledger).addTo(report);
        report.put("cutToFallMs", cutToFallMs)
                .put("blastToPiecesMs", blastToPiecesMs)
                .put("towerMetres", top().map(hit -> hit.point().y() - foot.y()).orElse(0.0));
    }

    private @Nullable Vector3dc nextTarget() {
        Vector3dc wall = isTopAttached() ? nearestWall() : null;
        return wall != null || game.physics().stats().debris() >= PIECES_WANTED
                ? wall
                : heaviestStone();
    }

    private boolean isTopAttached() {
        return isSolid(foot.add(IN_WALL, Tower.HEIGHT_METRES - 1.5, IN_WALL, new Vector3d()));
    }

    /** Charges can miss a shred of wall, and any shred holds the tower up. */
    private void sawThrough() {
        double width = Tower.WIDTH_METRES + 1;
        Primitive slab =
                Primitive.box(
                        foot.add(0, CUT_METRES, 0, new Vector3d()),
                        new Vector3d(width, 0.25, width),
                        Palette.AIR);
        var _ = game.streamer().stamp(slab.withPriority(Priority.CARVE));
    }

    /** Tips a piece away from the player, about its far edge, unless it is falling already. */
    private void tipOver(Entity piece) {
        RigidBody body = game.world().get(piece, RigidBody.class);
        if (body.spin().length() < TIPPING_RADIANS_A_SECOND / 2) {
            Vector3d away = foot.sub(site.stand(), new Vector3d()).mul(1, 0, 1).normalize();
            Vector3d edge = foot.fma(Tower.WIDTH_METRES / 2, away, new Vector3d());
            Vector3d spin = new Vector3d(0, TIPPING_RADIANS_A_SECOND, 0).cross(away);
            Vector3d arm = game.world().get(piece, Transform.class).position().sub(edge);
            body.setSpin(spin).setVelocity(spin.cross(arm, new Vector3d()));
        }
    }

    /** Returns the highest point of whatever is over the tower's corners, up to its height. */
    private Optional<RayHit> top() {
        return IntStream.range(0, 4)
                .mapToObj(
                        side ->
                                new Vector3d(IN_WALL, Tower.HEIGHT_METRES + 0.1, IN_WALL)
                                        .rotateY(side * Math.PI / 2)
                                        .add(foot))
                .flatMap(
                        above ->
                                game
                                        .physics()
                                        .raycast(above, new Vector3d(0, -1, 0), Tower.HEIGHT_METRES)
                                        .stream())
                .min(Comparator.comparingDouble(RayHit::distance));
    }

    /** Returns the nearest point of the ground floor's wall, if it finds any. */
    private @Nullable Vector3dc nearestWall() {
        Vector3dc nearest = null;
        for (int place = 0; place < 4 * 16; place++) {
            Vector3d point =
                    new Vector3d(IN_WALL * (place % 16 / 8.0 - 1), CUT_METRES, IN_WALL)
                            .rotateY((place >> 4) * Math.PI / 2)
                            .add(foot);
            if (isSolid(point)
                    && (nearest == null
                            || point.distance(site.stand()) < nearest.distance(site.stand()))) {
                nearest = point;
            }
        }
        return nearest;
    }

    private boolean isSolid(Vector3d at) {
        return game.streamer()
                        .voxelAt(Units.voxelAt(at.x), Units.voxelAt(at.y), Units.voxelAt(at.z))
                != Palette.AIR;
    }

    /** Stone is all that is heavier than water. With none loose, it takes the tower's stump. */
    private Vector3dc heaviestStone() {
        Vector3dc place = foot;
        double heaviest = 2000;
        for (Entity piece : game.world().query(Debris.class).entities()) {
            double kg = game.world().get(piece, RigidBody.class).massKg();
            if (kg > heaviest
                    && kg > game.world().get(piece, Debris.class).voxels() * 1000.0 / 262_144) {
                heaviest = kg;
                place = game.world().get(piece, Transform.class).position();
            }
        }
        return place;
    }
}
