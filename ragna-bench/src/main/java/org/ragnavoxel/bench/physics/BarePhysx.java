package org.ragnavoxel.bench.physics;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.physx.Natives;
import physx.PxTopLevelFunctions;
import physx.common.PxQuat;
import physx.common.PxTransform;
import physx.common.PxVec3;
import physx.extensions.PxRigidBodyExt;
import physx.geometry.PxBoxGeometry;
import physx.geometry.PxGeometry;
import physx.geometry.PxPlaneGeometry;
import physx.physics.PxCombineModeEnum;
import physx.physics.PxFilterData;
import physx.physics.PxMaterial;
import physx.physics.PxPhysics;
import physx.physics.PxRigidActor;
import physx.physics.PxRigidDynamic;
import physx.physics.PxScene;
import physx.physics.PxSceneDesc;
import physx.physics.PxSceneFlagEnum;
import physx.physics.PxShape;
import physx.support.PxArray_PxActorPtr;
import physx.support.SupportFunctions;

/**
 * The same boxes in PhysX alone, on a plane, with the engine's threads, materials and damping. It
 * has no continuous collision detection, and reads only the poses of its active actors after each
 * step.
 */
final class BarePhysx {
    private BarePhysx() {}

    static Landing onPlane(int boxes) {
        Natives natives = Natives.load();
        PxPhysics physics = natives.physics;
        var desc = new PxSceneDesc(physics.getTolerancesScale());
        desc.getGravity().setY(-9.81f);
        desc.setCpuDispatcher(natives.threads);
        desc.setFilterShader(PxTopLevelFunctions.DefaultFilterShader());
        desc.getFlags().raise(PxSceneFlagEnum.eENABLE_ACTIVE_ACTORS);
        desc.setBounceThresholdVelocity(1);
        PxScene scene = physics.createScene(desc);
        desc.destroy();

        PxMaterial rock = physics.createMaterial(0.8f, 0.7f, 0);
        PxMaterial wood = physics.createMaterial(0.6f, 0.6f, 0.1f);
        wood.setRestitutionCombineMode(PxCombineModeEnum.eMAX);
        // A plane faces along X.
        PxTransform level =
                poseOf(
                        Transform.at(0, Yard.FLOOR_METRES, 0)
                                .withRotation(new Quaterniond().rotateZ(Math.PI / 2)));
        PxRigidActor floor = physics.createRigidStatic(level);
        level.destroy();
        attach(physics, floor, new PxPlaneGeometry(), rock);
        scene.addActor(floor);
        List<PxRigidDynamic> bodies = new ArrayList<>();
        for (Transform place : Landing.places(boxes)) {
            PxTransform pose = poseOf(place);
            PxRigidDynamic body = physics.createRigidDynamic(pose);
            pose.destroy();
            float half = Landing.EDGE_METRES / 2;
            attach(physics, body, new PxBoxGeometry(half, half, half), wood);
            PxRigidBodyExt.updateMassAndInertia(body, 1000);
            body.setAngularDamping(0.25f);
            body.setSleepThreshold(0.01f);
            scene.addActor(body);
            bodies.add(body);
        }

        float[] poses = new float[7 * boxes];
        double start = Landing.processMs();
        for (int step = 0; step < Landing.STEPS; step++) {
            scene.simulate((float) Yard.STEP_SECONDS);
            scene.fetchResults(true);
            readPoses(scene, poses);
        }
        double ms = (Landing.processMs() - start) / Landing.STEPS;
        List<Double> heights =
                bodies.stream()
                        .map(body -> body.getGlobalPose().getP().getY() - Yard.FLOOR_METRES)
                        .toList();
        bodies.forEach(PxRigidActor::release);
        floor.release();
        scene.release();
        rock.release();
        wood.release();
        return new Landing(ms, heights);
    }

    private static void readPoses(PxScene scene, float[] out) {
        PxArray_PxActorPtr active = SupportFunctions.PxScene_getActiveActors(scene);
        for (int i = 0, count = active.size(); i < count; i++) {
            long pose =
                    PxRigidActor.wrapPointer(active.get(i).getAddress())
                            .getGlobalPose()
                            .getAddress();
            for (int number = 0; number < 7; number++) {
                out[7 * i + number] = MemoryUtil.memGetFloat(pose + 4L * number);
            }
        }
    }

    private static void attach(
            PxPhysics physics, PxRigidActor actor, PxGeometry geometry, PxMaterial material) {
        PxShape shape = physics.createShape(geometry, material, true);
        var filter = new PxFilterData(1, 1, 0, 0);
        shape.setSimulationFilterData(filter);
        actor.attachShape(shape);
        shape.release();
        filter.destroy();
        geometry.destroy();
    }

    private static PxTransform poseOf(Transform place) {
        var position = new PxVec3((float) place.x(), (float) place.y(), (float) place.z());
        var rotation = new PxQuat(place.qx(), place.qy(), place.qz(), place.qw());
        var pose = new PxTransform(position, rotation);
        position.destroy();
        rotation.destroy();
        return pose;
    }
}
