package org.ragnavoxel.physics.internal.physx;

import java.lang.foreign.Arena;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import physx.PxTopLevelFunctions;
import physx.common.PxTransform;
import physx.physics.PxScene;
import physx.physics.PxSceneDesc;
import physx.physics.PxSceneFlagEnum;

/**
 * A PhysX scene around a fixed origin, which is spoken to in world metres. A {@link StepThread}
 * runs its steps.
 */
public final class PhysxScene implements AutoCloseable {
    /**
     * How many a process can have. Each takes one of the system's keys of thread-local storage, of
     * which macOS has 512. PhysX does not notice when they run out, and then frees those of others.
     */
    public static final int MOST = 400;

    private static final Semaphore LEFT = new Semaphore(MOST);

    /** What was moved by hand is brought to a stop in the step after. */
    private static final int STEPS_AFTER_STIRRING = 2;

    final boolean serial;
    final PxScene scene;
    final Scratch scratch = new Scratch(Arena.ofAuto());

    /** Of the actors in it, by their numbers. */
    final Map<Long, ActorState> states = new LinkedHashMap<>();

    private final Vector3dc origin;
    private final SceneReports reports;
    private int stepsWanted;
    private boolean ran;

    /**
     * Makes an empty scene, once {@link Natives#load} has returned, or returns null if the process
     * has too many.
     *
     * @param serial whether one thread is to take all of each step
     */
    public static @Nullable PhysxScene open(Vector3dc origin, boolean serial) {
        return LEFT.tryAcquire() ? new PhysxScene(origin, serial) : null;
    }

    private PhysxScene(Vector3dc origin, boolean serial) {
        this.serial = serial;
        this.origin = new Vector3d(origin);
        Natives natives = Natives.load();
        reports = new SceneReports(this.origin, states);
        var desc = new PxSceneDesc(natives.scale);
        desc.setCpuDispatcher(serial ? natives.inline : natives.threads);
        desc.setFilterShader(PxTopLevelFunctions.DefaultFilterShader());
        desc.setSimulationEventCallback(reports);
        desc.getFlags().raise(PxSceneFlagEnum.eENABLE_CCD);
        desc.getFlags().raise(PxSceneFlagEnum.eENABLE_STABILIZATION);
        desc.setBounceThresholdVelocity(1);
        scene = natives.physics.createScene(desc);
        desc.destroy();
    }

    public Vector3dc origin() {
        return origin;
    }

    /** Notes that something in it is awake or has changed. Otherwise it skips its steps. */
    public void stir() {
        stepsWanted = STEPS_AFTER_STIRRING;
    }

    /** Returns whether it took the step that finished last. */
    public boolean ran() {
        return ran;
    }

    /** Returns what met and parted in that step. */
    public List<ShapeTouch> touches() {
        return reports.touches;
    }

    /** Frees the scene, between steps. What was in it is closed first, or separately. */
    @Override
    public void close() {
        scene.release();
        reports.close();
        LEFT.release();
    }

    /** Returns whether it is to take the next step. */
    boolean prepare(double gravity, double leastReportedSpeed) {
        reports.leastSpeed = leastReportedSpeed;
        reports.touches.clear();
        ran = stepsWanted > 0;
        if (ran) {
            stepsWanted--;
            scene.setGravity(scratch.vector(0, -gravity, 0));
        }
        return ran;
    }

    void simulate(float seconds) {
        scene.simulate(seconds);
    }

    void fetchResults() {
        scene.fetchResults(true);
        for (ActorState state : states.values()) {
            state.fetch();
        }
    }

    PxTransform local(Vector3dc point) {
        return scratch.pose(point.x() - origin.x(), point.y() - origin.y(), point.z() - origin.z());
    }

    PxTransform local(BodyPose pose) {
        Vector3d at = pose.position;
        return scratch.pose(at.x - origin.x(), at.y - origin.y(), at.z - origin.z(), pose.rotation);
    }
}
