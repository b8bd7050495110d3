package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.Inertia;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The state of a rigid body. PhysX is busy while the game runs, so the game sees the last step's
 * result, and what it asks for is kept until the next step starts.
 */
public final class Body extends SimulationMember {

    /**
     * Oldest first, and the pieces of one step by their places, whichever worker was quicker. The
     * game's bodies stay in their order, which is also that of their memory.
     */
    public static final Comparator<Body> ORDER =
            Comparator.<Body>comparingLong(body -> body.firstStep)
                    .thenComparingDouble(body -> body.firstPlace);

    public final Actor.Settings settings;
    public final CollisionShape shape;

    /** Whether it was made kinematic. */
    public final boolean alwaysKinematic;

    public final SleepDetector sleepDetector;
    public final boolean debris;
    public final Vector3d spin = new Vector3d();
    @Nullable Actor actor;
    public @Nullable Transform written;
    public double scale = 1;

    /** Whether only its transform moves it now, as it was made or because it is remote. */
    public boolean kinematic;

    public boolean asleep;
    public boolean moved;

    /** Whether the engine holds it still. */
    public boolean pinned;

    /** Whether it has just cracked off in place, so that its hulls overlap its neighbours'. */
    public boolean interlocked;

    /** Whether a joint acts on it. */
    public boolean jointed;

    /** If it is a hull near a liquid, what tells whether it keeps a point dry. */
    public @Nullable Predicate<Vector3dc> shelter;

    /** The inertia that its joints need it to have in the next step, to be stable. */
    public double jointInertia;

    /** Whether a worker has yet to make its actor. */
    public boolean awaitsActor;

    /** Whether, though closed, it stays in others' way until its ground is ready. */
    public boolean lingers;

    private final double unscaledRadius;

    final BodyLoads loads = new BodyLoads(this);

    /** Whether time may change its loads. If not, a step in which it rests need not read them. */
    boolean loaded;

    /** Where it was before its last move. */
    final BodyPose before = new BodyPose();

    final Vector3d scratch = new Vector3d();

    // Its level bounds once more. Most bodies are far from any character, and these show that
    // without fetching two more objects from memory.
    double minX;
    double minZ;
    double maxX;
    double maxZ;

    // Kept by BodyGround.
    final Vector3d heading = new Vector3d();
    long groundSwaps;

    /** What was applied at points while it had no place. */
    private final List<Runnable> untilPlaced = new ArrayList<>(0);

    // Kept by HeapFreezer.
    final Vector3d restMin = new Vector3d();
    final Vector3d restMax = new Vector3d();
    final Vector3d slipMin = new Vector3d();
    final Vector3d slipMax = new Vector3d();

    /** Whether its bounds are still those of its rest. */
    boolean restNoted;

    boolean slipping;
    double restSeconds;
    boolean frozen;
    boolean overNewGround;
    boolean unsupported;
    int falseAlarms;
    BoundsTree.@Nullable Node<Body> frozenLeaf;

    // Kept by SceneMap.
    @Nullable PhysxScene scene;
    @Nullable Box claimed;
    final List<Tie> ties = new ArrayList<>(0);

    /** Whether the game moved it in the last step, if it is kinematic. */
    boolean gliding = true;

    // Kept by ActorSync.
    final boolean bulky;
    @Nullable Filter applied;
    boolean inScene;
    boolean held;
    boolean heldFrozen;
    boolean gentle;
    double leastInertia;
    double stepSeconds;

    boolean disturbed = true;
    boolean roused;
    boolean detained;
    private long firstStep = Long.MAX_VALUE;
    private double firstPlace;

    /** Takes a recipe of scale 1, whose mass is NaN if it is to come from the shape. */
    public Body(Actor.Settings settings, boolean kinematic, SleepDetector sleepDetector) {
        this.sleepDetector = sleepDetector;
        debris = sleepDetector.isOfDebris();
        this.settings = settings;
        this.kinematic = kinematic;
        alwaysKinematic = kinematic;
        shape = settings.shape();
        unscaledRadius = shape.half().length();
        bulky = debris && ActorSync.isBulky(shape);
    }

    @Override
    String kind() {
        return "RigidBody";
    }

    @Override
    int defaultLayer() {
        return debris ? Filter.DEBRIS_LAYER : Filter.DEFAULT_LAYER;
    }

    @Override
    public PlacedShape placedShape() {
        return new PlacedShape(shape, pose.position, pose.rotation, scale);
    }

    @Override
    public @Nullable PhysxScene scene() {
        return scene;
    }

    /** Returns null until a worker has made it, and then always the same one. */
    public @Nullable Actor actor() {
        return actor;
    }

    /** Makes it kinematic, or as it was made, between steps. It keeps its velocities. */
    public void setRemote(boolean remote) {
        if (kinematic != (remote || alwaysKinematic)) {
            kinematic = !kinematic;
            before.set(pose);
            teleported = true;
            gliding = true;
            lease.doubt();
            disturb();
        }
    }

    public double mass() {
        return Double.isNaN(settings.mass())
                ? shape.mass() * scale * scale * scale
                : settings.mass();
    }

    /** Writes its inertia tensor about its centre of mass, along the world's axes. */
    public Matrix3d inertia(Matrix3d out) {
        return Inertia.rotated(shape.inertiaPerKg(), pose.rotation, out)
                .scale(mass() * scale * scale);
    }

    public boolean isInScene() {
        return inScene;
    }

    /** Returns whether it neither rests nor is held still. */
    public boolean isMoving() {
        return !(asleep || waiting || kinematic || pinned);
    }

    Actor.Settings scaledSettings() {
        return new Actor.Settings(
                shape, scale, mass(), settings.friction(), settings.bounce(), settings.drag());
    }

    public double radius() {
        return scale * unscaledRadius;
    }

    public Vector3d centreOfMass() {
        return toWorld(shape.centreOfMass(), new Vector3d());
    }

    public Vector3d toWorld(Vector3dc local, Vector3d out) {
        return pose.toWorld(local.mul(scale, out), out);
    }

    public Vector3d nextVelocity() {
        return disturbed ? loads.nextVelocity(new Vector3d()) : new Vector3d(velocity);
    }

    public Vector3d nextSpin() {
        return disturbed ? loads.nextSpin(new Vector3d()) : new Vector3d(spin);
    }

    public void setVelocity(Vector3dc value) {
        if (!kinematic) {
            loads.setVelocity(value);
            disturb();
        }
    }

    public void setSpin(Vector3dc value) {
        if (!kinematic) {
            loads.setSpin(value);
            disturb();
        }
    }

    /** Applies an impulse, at the centre of mass if there is no point. */
    public void push(Vector3dc impulse, @Nullable Vector3dc point) {
        if (!kinematic) {
            loads.addImpulse(impulse);
            addMoment(impulse, point, false);
            disturb();
        }
    }

    /** Applies an angular impulse. */
    public void twist(Vector3dc impulse) {
        if (!kinematic) {
            loads.addTwist(impulse);
            disturb();
        }
    }

    /** Applies a force during the next step, unless it rests or waits then. */
    public void addForce(Vector3dc newtons, @Nullable Vector3dc point) {
        loads.addForce(newtons);
        addMoment(newtons, point, true);
    }

    /** Applies a torque in the same way. */
    public void addTorque(Vector3dc newtonMetres) {
        loads.addTorque(newtonMetres);
    }

    /** Wakes it, and has PhysX take its velocities anew. */
    public void disturb() {
        disturbed = true;
        keepAwake();
    }

    /** Wakes it, and gives it time before it is put to rest. */
    public void keepAwake() {
        roused = true;
        asleep = false;
        frozen = false;
        restSeconds = 0;
        falseAlarms = 0;
        sleepDetector.wake();
    }

    /**
     * Returns whether it sleeps or has long kept its place. One that has just been frozen may not.
     */
    public boolean hasSettled() {
        return sleepDetector.isInPlace() || (frozen ? restSeconds > SleepDetector.SECONDS : asleep);
    }

    boolean canFreeze() {
        return debris
                && isMoving()
                && !(disturbed || teleported || detained || jointed || loads.isForced())
                && ties.isEmpty();
    }

    void freeze() {
        frozen = true;
        asleep = true;
        roused = false;
        velocity.zero();
        spin.zero();
        sleepDetector.stop();
    }

    /** Lets it move again, as gently as it did. */
    void thaw() {
        frozen = false;
        asleep = false;
        roused = true;
    }

    /** Makes it wait in the step that is about to start, and with it what is tied to it. */
    public void holdThisStep() {
        detained = true;
    }

    @Override
    public Vector3d velocityAt(Vector3dc point) {
        return spin.cross(point.sub(centreOfMass(), scratch), new Vector3d()).add(velocity);
    }

    /** Returns the velocity of a point of it in the next step. */
    public Vector3d nextVelocityAt(Vector3dc point) {
        return nextSpin().cross(point.sub(centreOfMass(), new Vector3d())).add(nextVelocity());
    }

    @Override
    double inverseMassAt(Vector3dc point, Vector3dc normal) {
        if (held && !heldFrozen) {
            return 0;
        }
        Vector3d lever = point.sub(centreOfMass(), new Vector3d()).cross(normal);
        return 1 / mass() + loads.spinFrom(new Vector3d(lever)).dot(lever);
    }

    /** Follows the pose with the box around it. */
    public void measure() {
        PlacedShape.bounds(shape, pose.position, pose.rotation, scale, min, max);
        minX = min.x;
        minZ = min.z;
        maxX = max.x;
        maxZ = max.z;
        restNoted = false;
        boundsChanged();
    }

    /** Notes that it has a place from now on. */
    void placed() {
        untilPlaced.forEach(Runnable::run);
        untilPlaced.clear();
    }

    /** Notes its first step, if this is it. */
    void arriveIn(long step) {
        if (firstStep == Long.MAX_VALUE) {
            firstStep = step;
            Vector3d at = pose.position;
            firstPlace = debris ? at.x + Math.PI * at.y + Math.E * at.z : Double.MAX_VALUE;
        }
    }

    /** Returns whether a step is its turn, for what pieces need do only in every fourth. */
    boolean hasTurn(long step) {
        return !debris || ((step + (long) (64 * firstPlace)) & 3) == 0;
    }

    /** Returns whether the next step has nothing to do for it, unless something strikes it. */
    boolean isDormant() {
        return (asleep || (kinematic && inScene)) && !teleported && !pinned && !detained;
    }

    private void addMoment(Vector3dc vector, @Nullable Vector3dc point, boolean isForce) {
        if (point == null) {
            return;
        }
        if (owner == null) {
            var keptVector = new Vector3d(vector);
            var keptPoint = new Vector3d(point);
            untilPlaced.add(() -> addMoment(keptVector, keptPoint, isForce));
            return;
        }
        Vector3d moment = point.sub(centreOfMass(), new Vector3d()).cross(vector);
        if (isForce) {
            loads.addTorque(moment);
        } else {
            loads.addTwist(moment);
        }
    }
}
