package org.ragnavoxel.physics.internal.physx;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import physx.character.PxCapsuleClimbingModeEnum;
import physx.character.PxCapsuleControllerDesc;
import physx.character.PxController;
import physx.character.PxControllerCollisionFlagEnum;
import physx.character.PxControllerCollisionFlags;
import physx.character.PxControllerFilters;
import physx.character.PxControllerShapeHit;
import physx.character.PxExtendedVec3;
import physx.character.PxUserControllerHitReportImpl;
import physx.support.SupportFunctions;

/** An upright capsule that slides along what it meets. Used between steps, by its feet. */
public final class CapsuleController implements AutoCloseable {
    /** The capsule keeps this far from everything. */
    private static final float SKIN_METRES = 0.02f;

    /** An actor that a move ran into. The normal points towards the capsule. */
    public record Bump(long actor, Vector3d normal) {}

    /** What the last move ran into. */
    public final List<Bump> bumps = new ArrayList<>();

    private final PhysxScene scene;
    private final Reports reports = new Reports();
    private final PxControllerFilters filters = new PxControllerFilters();
    private final PxExtendedVec3 place = new PxExtendedVec3();
    private final PxController controller;
    private boolean hitBelow;
    private boolean hitAbove;

    public CapsuleController(PhysxScene scene, double radius, double height) {
        this.scene = scene;
        try (var scratch = Scratch.forOneCall()) {
            var desc = PxCapsuleControllerDesc.createAt(scratch, Scratch::allocate);
            desc.setRadius((float) radius - SKIN_METRES);
            desc.setHeight((float) Math.max(0.01, height - 2 * radius));
            desc.setContactOffset(SKIN_METRES);
            desc.setStepOffset(0);
            // Every triangle of a voxel world is level or upright, so the caller judges slopes.
            desc.setSlopeLimit(0);
            desc.setClimbingMode(PxCapsuleClimbingModeEnum.eCONSTRAINED);
            desc.setMaterial(Natives.load().ground);
            desc.setReportCallback(reports);
            controller = scene.controllers.createController(desc);
            Filter.DEFAULT.applyTo(SupportFunctions.PxActor_getShape(controller.getActor(), 0));
        }
    }

    /** Returns the number that a contact knows it by. */
    public long id() {
        return controller.getActor().getAddress();
    }

    /** Goes to a place without meeting what lies between. */
    public void jumpTo(Vector3dc feet) {
        place.setX(feet.x() - scene.origin().x());
        place.setY(feet.y() - scene.origin().y());
        place.setZ(feet.z() - scene.origin().z());
        controller.setFootPosition(place);
    }

    /** The same, and keeps the jump from flinging the bodies in between. */
    public void teleportTo(Vector3dc feet) {
        jumpTo(feet);
        PxExtendedVec3 middle = controller.getPosition();
        var actor = controller.getActor();
        var pose = actor.getGlobalPose();
        pose.setP(scene.scratch.vector(middle.getX(), middle.getY(), middle.getZ()));
        actor.setGlobalPose(pose);
        controller.invalidateCache();
    }

    /** Moves as far as it can, over steps up to a height, and writes where its feet end up. */
    public void move(double x, double y, double z, double stepMetres, Vector3d feet) {
        bumps.clear();
        scene.stir();
        controller.setStepOffset((float) stepMetres);
        PxControllerCollisionFlags hit =
                controller.move(scene.scratch.vector(x, y, z), 1e-5f, 1 / 60f, filters);
        hitBelow = hit.isSet(PxControllerCollisionFlagEnum.eCOLLISION_DOWN);
        hitAbove = hit.isSet(PxControllerCollisionFlagEnum.eCOLLISION_UP);
        PxExtendedVec3 now = controller.getFootPosition();
        feet.set(now.getX(), now.getY(), now.getZ()).add(scene.origin());
    }

    public boolean hitBelow() {
        return hitBelow;
    }

    public boolean hitAbove() {
        return hitAbove;
    }

    @Override
    public void close() {
        controller.release();
        reports.destroy();
        filters.destroy();
        place.destroy();
    }

    private final class Reports extends PxUserControllerHitReportImpl {
        @Override
        public void onShapeHit(PxControllerShapeHit hit) {
            bumps.add(
                    new Bump(
                            hit.getActor().getAddress(),
                            Scratch.read(hit.getWorldNormal(), new Vector3d())));
        }
    }
}
