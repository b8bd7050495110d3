package org.ragnavoxel.physics.internal.physx;

import java.util.function.LongPredicate;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import physx.common.PxQuat;
import physx.common.PxVec3;
import physx.geometry.PxConvexMesh;
import physx.geometry.PxConvexMeshGeometry;
import physx.geometry.PxGeometry;
import physx.geometry.PxMeshScale;
import physx.geometry.PxSphereGeometry;
import physx.physics.PxHitFlagEnum;
import physx.physics.PxHitFlags;
import physx.physics.PxQueryFilterData;
import physx.physics.PxQueryFlagEnum;
import physx.physics.PxQueryFlags;
import physx.physics.PxSweepHit;
import physx.physics.PxSweepResult;
import physx.vehicle2.PxVehicleFrame;
import physx.vehicle2.PxVehicleTopLevelFunctions;

/** Sweeps wheels down to what they stand on, between steps. */
public final class RoadFinder implements AutoCloseable {
    /** Where a wheel touches, in world metres, and the actor that it touches. */
    public record Road(Vector3d point, Vector3d normal, double distance, long actor) {}

    /**
     * What a vehicle's wheels can stand on.
     *
     * @param layers those of the shapes that count
     * @param bodies takes an actor's id; null if no body is near
     */
    public record Among(PhysxScene scene, int layers, @Nullable LongPredicate bodies) {}

    /** What is steeper than this cosine is a wall, which is left to the vehicle's body. */
    private static final double STEEPEST = 0.35;

    private final PxConvexMesh cylinder;

    public RoadFinder() {
        Natives natives = Natives.load();
        var frame = new PxVehicleFrame();
        PhysxVehicle.face(frame);
        cylinder =
                PxVehicleTopLevelFunctions.VehicleUnitCylinderSweepMeshCreate(
                        frame, natives.physics, natives.cooking);
        frame.destroy();
    }

    /** Moves a wheel, whose axle is its X, along its −Y. */
    public @Nullable Road find(
            Among among, BodyPose from, double radius, double width, double metres) {
        try (var scratch = Scratch.forOneCall()) {
            PxMeshScale size =
                    PxMeshScale.createAt(
                            scratch,
                            Scratch::allocate,
                            scratch.vector(width / 2, radius, radius),
                            PxQuat.createAt(scratch, Scratch::allocate, 0, 0, 0, 1));
            Vector3d up = from.rotation.transformUnit(new Vector3d(0, 1, 0));
            PxGeometry tyre =
                    PxConvexMeshGeometry.createAt(scratch, Scratch::allocate, cylinder, size);
            Road road = sweep(among, scratch, tyre, from, up, metres);
            if (road == null || isFloor(road, up)) {
                return road;
            }
            // It brushes a wall, which hides the floor. A thin probe finds that.
            float thin = (float) (Math.min(radius, width) / 8);
            PxGeometry probe = PxSphereGeometry.createAt(scratch, Scratch::allocate, thin);
            road = sweep(among, scratch, probe, from, up, metres + radius - thin);
            return road != null && isFloor(road, up) ? road : null;
        }
    }

    /** Frees it. Call it once. */
    @Override
    public void close() {
        PxVehicleTopLevelFunctions.VehicleUnitCylinderSweepMeshDestroy(cylinder);
    }

    private static boolean isFloor(Road road, Vector3d up) {
        return road.distance > 0 && road.normal.dot(up) > STEEPEST;
    }

    private static @Nullable Road sweep(
            Among among,
            Scratch scratch,
            PxGeometry shape,
            BodyPose from,
            Vector3d up,
            double metres) {
        PxVec3 down = scratch.vector(-up.x, -up.y, -up.z);
        PxHitFlags wanted =
                PxHitFlags.createAt(
                        scratch,
                        Scratch::allocate,
                        (short) (PxHitFlagEnum.ePOSITION.value | PxHitFlagEnum.eNORMAL.value));
        LongPredicate bodies = among.bodies;
        Road nearest = null;
        // The binding has no callback to filter by, so all the bodies on the way are listed.
        for (int pass = 0; pass < (bodies == null ? 1 : 2); pass++) {
            int kinds =
                    pass == 0
                            ? PxQueryFlagEnum.eSTATIC.value
                            : PxQueryFlagEnum.eDYNAMIC.value | PxQueryFlagEnum.eNO_BLOCK.value;
            PxQueryFilterData filter =
                    PxQueryFilterData.createAt(
                            scratch,
                            Scratch::allocate,
                            PxQueryFlags.createAt(scratch, Scratch::allocate, (short) kinds));
            filter.getData().setWord0(among.layers);
            var result = new PxSweepResult();
            among.scene.scene.sweep(
                    shape, among.scene.local(from), down, (float) metres, result, wanted, filter);
            for (int i = 0; i < result.getNbAnyHits(); i++) {
                PxSweepHit hit = result.getAnyHit(i);
                long actor = hit.getActor().getAddress();
                if ((pass == 0 || (bodies != null && bodies.test(actor)))
                        && (nearest == null || hit.getDistance() < nearest.distance)) {
                    nearest =
                            new Road(
                                    Scratch.read(hit.getPosition(), new Vector3d())
                                            .add(among.scene.origin()),
                                    Scratch.read(hit.getNormal(), new Vector3d()),
                                    hit.getDistance(),
                                    actor);
                }
            }
            result.destroy();
        }
        return nearest;
    }
}
