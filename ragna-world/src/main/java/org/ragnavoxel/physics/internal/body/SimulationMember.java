package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.ground.TileLease;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.physics.internal.shape.Convex;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.work.ThreadGuard;

/** What bodies and characters have in common: an entity, a place, and ground to wait for. */
public abstract class SimulationMember {
    /** It is given room for this many times the way that its velocity predicts. */
    static final double LEEWAY = 1.5;

    private static final double MARGIN_METRES = 0.25;
    private static final double LARGE_METRES = 5;

    public final BodyPose pose = new BodyPose();
    public final Vector3d velocity = new Vector3d();

    /** A box around it, in world metres. */
    public final Vector3d min = new Vector3d();

    public final Vector3d max = new Vector3d();

    public volatile @Nullable ThreadGuard owner;
    public volatile boolean closed;
    public @Nullable Entity entity;
    public long seenInStep;
    public boolean waiting = true;

    /** How far past its bounds and its way it may touch things in a step, as wheels do. */
    public double reachMetres;

    /** The index of the layer that the game has given it, or -1. */
    private int chosenLayer = -1;

    /** What it collides with, as of the start of the step. */
    public Filter filter = Filter.DEFAULT;

    boolean teleported;

    TileLease lease = new TileLease();

    /** The version of the terrain that its tiles must have. */
    long groundVersion;

    // Kept by MemberIndex and ContactTracker.
    @Nullable MemberIndex index;
    BoundsTree.@Nullable Node<SimulationMember> leaf;
    int staleAt = -1;
    final List<ContactTracker.Pair> contacts = new ArrayList<>(0);

    // Kept by CharacterIslands: the first character who may touch it in a step, and that step.
    int reachedBy;
    long reachedIn;

    // For TriggerZones: where it was, whether it has changed since, and whether by a teleport.
    final Vector3d sensedAt = new Vector3d();
    boolean unsensed = true;
    boolean jumped = true;

    /** Returns the name of its component. */
    abstract String kind();

    abstract int defaultLayer();

    /** Returns its shape in the world, for queries. */
    public abstract PlacedShape placedShape();

    /** Returns null before its first step, and for a character, which PhysX does not know. */
    public @Nullable PhysxScene scene() {
        return null;
    }

    public final int layer() {
        return chosenLayer < 0 ? defaultLayer() : chosenLayer;
    }

    /** Puts it on a layer, or with -1 on its default one. */
    public final void setLayer(int next) {
        unsensed |= next != chosenLayer;
        chosenLayer = next;
    }

    public Vector3d velocityAt(Vector3dc point) {
        return new Vector3d(velocity);
    }

    /** Returns the speed that a unit of impulse along a normal gives a point of it. */
    double inverseMassAt(Vector3dc point, Vector3dc normal) {
        return 0;
    }

    /** Has the index follow its bounds. */
    public final void boundsChanged() {
        unsensed = true;
        if (index != null) {
            index.moved(this);
        }
    }

    final boolean holdGround(
            GroundColliders ground, Vector3dc heading, double seconds, double extraMetres) {
        double margin = MARGIN_METRES + reachMetres + extraMetres;
        lease.forBodies = this instanceof Body;
        lease.forDebris = this instanceof Body body && body.debris;
        ground.holdPath(lease, scene(), min, max, margin, heading, LEEWAY * seconds);
        if (ground.isReady(lease, groundVersion)) {
            return true;
        }
        if (min.distance(max) < LARGE_METRES) {
            return ground.await(lease, min, max, margin, heading, LEEWAY * seconds, groundVersion);
        }
        // Most of the box around a tree is air, and it need not wait for the ground under that.
        boolean ready = true;
        var low = new Vector3d();
        var high = new Vector3d();
        for (Convex piece : Convex.of(placedShape())) {
            piece.bounds(low, high);
            low.max(min);
            high.min(max);
            ready &=
                    ground.await(
                            lease, low, high, margin, heading, LEEWAY * seconds, groundVersion);
        }
        return ready;
    }

    /** Puts it somewhere else, where it waits for the newest ground if that is far away. */
    public final void teleport(double x, double y, double z, @Nullable AttachedTerrain terrain) {
        // A game that nudges something in every step must not keep it waiting for the newest edit.
        boolean far = owner == null || lease.isEmpty() || pose.position.distance(x, y, z) > 1;
        pose.position.set(x, y, z);
        teleported = true;
        jumped = true;
        if (far && terrain != null) {
            needGround(terrain.voxels.version());
        }
    }

    /** Makes it wait for tiles that have every change up to a version. */
    public final void needGround(long version) {
        groundVersion = version;
        lease.doubt();
    }

    final boolean isInWorld() {
        return Checks.isInWorld(min) && Checks.isInWorld(max);
    }

    public final void requireThread() {
        ThreadGuard guard = owner;
        if (guard != null) {
            guard.requireOwner(kind());
        }
    }

    public final void requireUsable() {
        requireThread();
        if (closed) {
            throw new IllegalStateException(
                    "The %s of %s is closed: it has left its entity, or the physics has closed. An entity that is loaded, as by a quick-load, has a new one: get that from the world."
                            .formatted(kind(), entity));
        }
    }
}
