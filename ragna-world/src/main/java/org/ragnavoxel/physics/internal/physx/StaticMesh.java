package org.ragnavoxel.physics.internal.physx;

import org.joml.Vector3dc;
import physx.PxTopLevelFunctions;
import physx.cooking.PxTriangleMeshDesc;
import physx.geometry.PxTriangleMesh;
import physx.geometry.PxTriangleMeshGeometry;
import physx.physics.PxRigidStatic;
import physx.physics.PxShape;

/** Triangles that stand still. Any thread may make them; the rest is done between steps. */
public final class StaticMesh implements AutoCloseable {
    private final PxRigidStatic actor;
    private final Vector3dc corner;
    private boolean inScene;
    private boolean closed;

    /** Cooks at least one triangle, whose points are in metres from a corner in the world. */
    public StaticMesh(Vector3dc corner, float[] points, int[] triangles) {
        this.corner = corner;
        Natives natives = Natives.load();
        try (var scratch = Scratch.forOneCall()) {
            PxTriangleMeshDesc desc = PxTriangleMeshDesc.createAt(scratch, Scratch::allocate);
            desc.setPoints(scratch.triples(points));
            desc.setTriangles(scratch.triples(triangles));
            PxTriangleMesh mesh = PxTopLevelFunctions.CreateTriangleMesh(natives.cooking, desc);
            if (mesh == null) {
                throw new IllegalStateException("PhysX could not cook the collider at " + corner);
            }
            var geometry = PxTriangleMeshGeometry.createAt(scratch, Scratch::allocate, mesh);
            PxShape shape = natives.physics.createShape(geometry, natives.ground, true);
            shape.setContactOffset(0.004f);
            shape.setSimulationFilterData(scratch.filter());
            actor = natives.physics.createRigidStatic(scratch.pose(0, 0, 0));
            actor.attachShape(shape);
            shape.release();
            mesh.release();
        }
    }

    /** Puts it in a scene, or back in its exact place after the origin has moved. */
    public void place(PhysxScene scene) {
        actor.setGlobalPose(scene.local(corner));
        if (!inScene) {
            inScene = true;
            scene.scene.addActor(actor);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            actor.release();
        }
    }
}
