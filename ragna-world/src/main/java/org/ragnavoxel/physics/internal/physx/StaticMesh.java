package org.ragnavoxel.physics.internal.physx;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import physx.PxTopLevelFunctions;
import physx.cooking.PxTriangleMeshDesc;
import physx.geometry.PxTriangleMesh;
import physx.geometry.PxTriangleMeshGeometry;
import physx.physics.PxRigidStatic;
import physx.physics.PxShape;

/** Triangles that stand still. Any thread may make them; the rest is done between steps. */
public final class StaticMesh implements AutoCloseable {
    /**
     * Bodies rest this far from the triangles, which lie as far inside the voxels. So the front of
     * a sliding box passes over the edges in its way, and PhysX finds nothing to stop it with.
     */
    public static final float SKIN_METRES = 0.004f;

    private final Map<PhysxScene, PxRigidStatic> actors = new LinkedHashMap<>(2);
    private final PxShape shape;
    private final Vector3dc corner;
    private final Surfaces.@Nullable Surface own;
    private boolean closed;

    /** Cooks at least one triangle, whose points are in metres from a corner in the world. */
    public StaticMesh(Vector3dc corner, float[] points, int[] triangles, float friction) {
        this.corner = corner;
        own =
                friction == PhysicsMaterials.USUAL_FRICTION
                        ? null
                        : new Surfaces.Surface(PhysicsMaterials.ROUGHNESS * friction, 0);
        Natives natives = Natives.load();
        try (var scratch = Scratch.forOneCall()) {
            PxTriangleMeshDesc desc = PxTriangleMeshDesc.createAt(scratch, Scratch::allocate);
            var lipped = new BorderLips(points, triangles);
            desc.setPoints(scratch.triples(lipped.points));
            desc.setTriangles(scratch.triples(lipped.corners));
            PxTriangleMesh mesh = PxTopLevelFunctions.CreateTriangleMesh(natives.cooking, desc);
            if (mesh == null) {
                throw new IllegalStateException("PhysX could not cook the collider at " + corner);
            }
            var geometry = PxTriangleMeshGeometry.createAt(scratch, Scratch::allocate, mesh);
            shape =
                    natives.physics.createShape(
                            geometry,
                            own == null ? natives.ground : natives.surfaces.acquire(own),
                            false);
            shape.setContactOffset(SKIN_METRES + 0.001f);
            shape.setRestOffset(SKIN_METRES);
            Filter.GROUND.applyTo(List.of(shape), false);
            mesh.release();
        }
    }

    /** Puts it in a scene, unless it is there. It can be in any number at once. */
    public void place(PhysxScene scene) {
        if (!actors.containsKey(scene)) {
            PxRigidStatic actor = Natives.load().physics.createRigidStatic(scene.local(corner));
            actor.attachShape(shape);
            scene.scene.addActor(actor);
            actors.put(scene, actor);
        }
    }

    /** Takes it out of a scene, if it is there. */
    public void remove(PhysxScene scene) {
        PxRigidStatic actor = actors.remove(scene);
        if (actor != null) {
            actor.release();
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            actors.values().forEach(PxRigidStatic::release);
            actors.clear();
            shape.release();
            if (own != null) {
                Natives.load().surfaces.release(own);
            }
        }
    }
}
