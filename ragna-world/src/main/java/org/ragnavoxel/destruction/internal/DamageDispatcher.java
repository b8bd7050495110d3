package org.ragnavoxel.destruction.internal;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.destruction.internal.fracture.Cover;
import org.ragnavoxel.destruction.internal.fracture.PieceFracture;
import org.ragnavoxel.destruction.internal.fracture.Strike;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.world.Cause;

/**
 * Takes a simulation's damage and collisions to its terrain, if any, its pieces and its objects.
 */
public final class DamageDispatcher {
    /** Cover counts this much further out than anything cracks. */
    private static final double COVER_MARGIN_METRES = 0.25;

    final LoosePieces pieces;
    final Simulation simulation;
    final BreakReports reports = new BreakReports();
    final PieceSplitter splitter;
    final ImpactBreaker impacts;
    double dustCubicMetres;
    double gravity;
    boolean byImpact;

    private @Nullable TerrainDestruction terrain;
    private boolean fracture;

    /** Null unless this is a replica. */
    private @Nullable BiConsumer<Damage, Cause> intentions;

    private final ShardLimit shardLimit = new ShardLimit();

    public DamageDispatcher(LoosePieces pieces, Simulation simulation) {
        this.pieces = pieces;
        this.simulation = simulation;
        splitter = new PieceSplitter(pieces, simulation, reports);
        impacts = new ImpactBreaker(simulation, pieces, splitter, this::strikeTerrain);
    }

    /** Starts to break a terrain, which must tell the result of its changes. */
    public TerrainDestruction attach(AttachedTerrain ground) {
        var attached = new TerrainDestruction(ground, this);
        attached.setFracturing(fracture && !isReplica());
        return attached;
    }

    /** Sends damage to a terrain from now on, or with null to none. */
    public void use(@Nullable TerrainDestruction next) {
        terrain = next;
        impacts.clear();
    }

    /**
     * Takes the settings.
     *
     * @param searchesEdits whether later edits are searched for what they cut off
     * @param dust the volume under which a fragment vanishes
     * @param pull the gravity that loads structures
     */
    public void configure(boolean searchesEdits, boolean breaksByImpact, double dust, double pull) {
        if (terrain != null) {
            terrain.setFracturing(searchesEdits && !isReplica());
        }
        fracture = searchesEdits;
        impacts.breaksTerrain = searchesEdits;
        byImpact = breaksByImpact;
        dustCubicMetres = dust;
        gravity = pull;
    }

    /** Hands damage over and decides nothing from now on, or with null ends that. */
    public void follow(@Nullable BiConsumer<Damage, Cause> next) {
        intentions = next;
        simulation.sparesActors = next != null;
        impacts.clear();
        simulation.contacts.hardHits = null;
        if (terrain != null) {
            terrain.setFracturing(fracture && !isReplica());
        }
    }

    public boolean isReplica() {
        return intentions != null;
    }

    /** Tells the game, with the next step, of something that has broken elsewhere. */
    public void report(BreakEvent event) {
        reports.add(event);
    }

    public Listeners<Consumer<? super BreakEvent>> listeners() {
        return reports.listeners;
    }

    /** Does some damage after all that was asked for before. */
    public void add(Damage damage, Cause cause) {
        if (intentions != null) {
            intentions.accept(damage, cause);
            return;
        }
        var strike = new Strike(shardLimit.applyTo(damage), null, null);
        if (terrain == null) {
            setOff(new StrikeDamage(strike, cause, 0));
        } else {
            terrain.add(new StrikeDamage(strike, cause, strike.marginFor(terrain.materials())));
        }
    }

    /** Follows up the collisions of the last step, and merges the pieces that are too many. */
    public void step(double seconds, int maxDebris) {
        if (isReplica()) {
            return;
        }
        splitter.step(maxDebris);
        shardLimit.step(simulation, maxDebris);
        impacts.step(seconds, terrain == null ? 0 : terrain.backlog());

        boolean wanted = byImpact && (hasStrengths() || pieces.anyOfObjects());
        simulation.contacts.hardHits = wanted ? impacts::note : null;
        if (terrain != null) {
            terrain.step(seconds, maxDebris);
        } else {
            DebrisMerger.discardExcess(pieces, maxDebris);
        }
    }

    /** Follows up what the workers have finished, and starts more. */
    public void update() {
        if (terrain == null) {
            splitter.update(dustCubicMetres, false);
            pieces.exchanger.destroyDoomed();
        } else {
            terrain.update();
        }
    }

    /** Returns whether any material of the terrain has a strength. */
    public boolean hasStrengths() {
        return terrain != null && terrain.materials().greatestToughness() > 0;
    }

    public boolean isSettled() {
        return terrain == null ? splitter.isSettled() : terrain.isSettled();
    }

    /** Tells the game what has broken. */
    public void tell() {
        reports.tell();
    }

    /** Finds what shields from some damage, lines it up for pieces and objects, and pushes. */
    void setOff(StrikeDamage source) {
        Damage damage = source.strike.damage();
        double toFurthest =
                damage.source().distance(damage.shape().centre()) + damage.shape().reachMetres();
        double range =
                toFurthest
                        + Math.max(
                                DamageImpulse.rangeOf(damage),
                                source.strike.widestMargin() + COVER_MARGIN_METRES);
        // Past the rim, a piece matters only as cover.
        Strike bare = source.strike;
        List<Piece> near =
                pieces.near(
                        damage.source(),
                        materials ->
                                materials.greatestToughness() > damage.strength()
                                        ? range
                                        : toFurthest + bare.rimFor(materials));
        near.addAll(pieces.objectsNear(damage.source(), range));
        AttachedTerrain ground = simulation.terrain;
        double margin = ground == null ? 0 : source.strike.marginFor(ground.materials);
        for (Piece piece : near) {
            margin =
                    piece.host == null
                            ? margin
                            : Math.max(margin, source.strike.marginFor(piece.shape.materials()));
        }
        double reach = toFurthest + margin + COVER_MARGIN_METRES;
        var cover = new Cover(damage, reach);
        if (ground != null && ground.materials.greatestToughness() > damage.strength()) {
            TerrainSnapshot snapshot =
                    new TerrainSnapshot(ground.voxels)
                            .including(
                                    ground.voxels, VoxelBoxes.around(damage.source(), reach + 1));
            cover.add(() -> snapshot, ground.materials, CellFrame.ofTerrain(snapshot.level()));
        }
        for (Piece piece : near) {
            double radius = piece.scale * piece.shape.reachMetres();
            if (piece.pose.position.distance(damage.source()) < reach + radius) {
                cover.add(
                        () -> PieceFracture.blocksOf(piece.shape.cells()),
                        piece.shape.materials(),
                        piece.placedAt(piece.pose));
            }
        }
        source.strike = new Strike(damage, null, cover.hasCandidates() ? cover : null);
        near.forEach(piece -> splitter.strike(piece, source, piece.placedAt(piece.pose)));
        DamageImpulse.pushAll(simulation, source.strike, near);
    }

    private void strikeTerrain(StrikeDamage impact) {
        if (terrain != null) {
            terrain.add(impact);
        }
    }
}
