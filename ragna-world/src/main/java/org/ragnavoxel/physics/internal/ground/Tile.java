package org.ragnavoxel.physics.internal.ground;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.TileMesher.Built;
import org.ragnavoxel.physics.internal.physx.Scene;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** The collider of one section of the ground, and the one that is to replace it. */
final class Tile {
    final SectionKey key;
    @Nullable Built built;
    @Nullable StaticMesh mesh;
    @Nullable Built next;
    long changedIn;
    long unusedSince;
    int leases;
    boolean urgent;
    boolean building;

    Tile(SectionKey key) {
        this.key = key;
    }

    /** Returns whether it is in the scene, with all changes up to a version. */
    boolean has(long version) {
        return built != null && built.version() >= Math.min(version, changedIn);
    }

    float[] points() {
        return built == null ? new float[0] : built.points();
    }

    /** Puts the next collider in place, and returns whether what lies on it must wake. */
    boolean swap(Scene scene) {
        Built fresh = Objects.requireNonNull(next);
        boolean other = !Arrays.equals(points(), fresh.points());
        // Ground that rises past a whole tile changes its cells and none of its triangles.
        boolean differs = built != null && (other || fresh.points().length == 0);
        if (other) {
            if (fresh.mesh() != null) {
                fresh.mesh().place(scene);
            }
            if (mesh != null) {
                mesh.close();
            }
            mesh = fresh.mesh();
        }
        built = fresh;
        next = null;
        building = false;
        return differs;
    }

    void free() {
        if (mesh != null) {
            mesh.close();
        }
        if (next != null && next.mesh() != null) {
            next.mesh().close();
        }
    }
}
