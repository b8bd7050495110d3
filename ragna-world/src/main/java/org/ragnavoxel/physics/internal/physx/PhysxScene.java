package org.ragnavoxel.physics.internal.physx;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.BodyPose;
import physx.PxTopLevelFunctions;
import physx.character.PxControllerManager;
import physx.common.PxTransform;
import physx.physics.PxContactPair;
import physx.physics.PxContactPairHeader;
import physx.physics.PxContactPairHeaderFlagEnum;
import physx.physics.PxContactPairPoint;
import physx.physics.PxScene;
import physx.physics.PxSceneDesc;
import physx.physics.PxSceneFlagEnum;
import physx.physics.PxSimulationEventCallbackImpl;
import physx.support.PxArray_PxContactPairPoint;

/**
 * A PhysX scene that is spoken to in world metres. A step runs on PhysX's threads between {@link
 * #start} and {@link #finish}, and meanwhile nothing in the scene may be touched.
 */
public final class PhysxScene implements AutoCloseable {
    /** Two actors have met. The normal points towards the first. */
    public record Touch(long first, long second, Vector3d point, Vector3d normal) {}

    final PxScene scene;
    final PxControllerManager controllers;
    final Scratch scratch = new Scratch(Arena.ofAuto());

    private final Vector3d origin = new Vector3d();
    private final Reports reports = new Reports();
    private final PxArray_PxContactPairPoint points = new PxArray_PxContactPairPoint(1);
    private final List<Touch> touches = new ArrayList<>();
    private boolean running;

    /** Loads PhysX if need be, so it belongs on a worker. */
    public static PhysxScene open() {
        return new PhysxScene(Natives.load());
    }

    private PhysxScene(Natives natives) {
        var desc = new PxSceneDesc(natives.scale);
        desc.setCpuDispatcher(natives.threads);
        desc.setFilterShader(PxTopLevelFunctions.DefaultFilterShader());
        desc.getFlags().raise(PxSceneFlagEnum.eENABLE_CCD);
        desc.getFlags().raise(PxSceneFlagEnum.eENABLE_STABILIZATION);
        desc.setBounceThresholdVelocity(1);
        scene = natives.physics.createScene(desc);
        desc.destroy();
        controllers = PxTopLevelFunctions.CreateControllerManager(scene);
    }

    public Vector3dc origin() {
        return origin;
    }

    /** Moves the origin to the whole metres nearest a point. */
    public void moveOrigin(Vector3dc near) {
        Vector3d shift = near.round(new Vector3d()).sub(origin);
        origin.add(shift);
        scene.shiftOrigin(scratch.vector(shift));
        controllers.shiftOrigin(scratch.vector(shift));
    }

    public void start(float seconds, double gravity, boolean reportTouches) {
        scene.setGravity(scratch.vector(0, -gravity, 0));
        scene.setSimulationEventCallback(reportTouches ? reports : Reports.NONE);
        scene.simulate(seconds);
        running = true;
    }

    /** Waits for the step under way, and returns whether there was one. */
    public boolean finish() {
        boolean ran = running;
        if (ran) {
            running = false;
            touches.clear();
            scene.fetchResults(true);
        }
        return ran;
    }

    /** Returns what met in the step that finished last. */
    public List<Touch> touches() {
        return touches;
    }

    /** Frees the scene. What was in it is closed first, or separately. */
    @Override
    public void close() {
        finish();
        controllers.release();
        scene.release();
        reports.destroy();
        points.destroy();
    }

    PxTransform local(Vector3dc point) {
        return scratch.pose(point.x() - origin.x, point.y() - origin.y, point.z() - origin.z);
    }

    PxTransform local(BodyPose pose) {
        Vector3d at = pose.position;
        return scratch.pose(at.x - origin.x, at.y - origin.y, at.z - origin.z, pose.rotation);
    }

    private final class Reports extends PxSimulationEventCallbackImpl {
        /** The binding takes no null, but it takes a wrapper around one. */
        static final PxSimulationEventCallbackImpl NONE = new PxSimulationEventCallbackImpl(0) {};

        @Override
        public void onContact(PxContactPairHeader header, PxContactPair pairs, int count) {
            if (header.getFlags().isSet(PxContactPairHeaderFlagEnum.eREMOVED_ACTOR_0)
                    || header.getFlags().isSet(PxContactPairHeaderFlagEnum.eREMOVED_ACTOR_1)
                    || pairs.extractContacts(points.begin(), 1) == 0) {
                return;
            }
            PxContactPairPoint point = points.get(0);
            touches.add(
                    new Touch(
                            header.getActors(0).getAddress(),
                            header.getActors(1).getAddress(),
                            Scratch.read(point.getPosition(), new Vector3d()).add(origin),
                            Scratch.read(point.getNormal(), new Vector3d())));
        }
    }
}
