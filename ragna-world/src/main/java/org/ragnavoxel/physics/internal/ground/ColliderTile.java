package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.TileMesher.Built;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** The collider of one section of the ground, and the one that is to replace it. */
final class ColliderTile {
    /** PhysX's results depend on the order of its actors, so that must not depend on workers. */
    static final Comparator<ColliderTile> ORDER =
            Comparator.<ColliderTile>comparingInt(tile -> tile.key.x())
                    .thenComparingInt(tile -> tile.key.y())
                    .thenComparingInt(tile -> tile.key.z());

    final SectionKey key;
    @Nullable Built built;
    @Nullable StaticMesh mesh;
    @Nullable Built next;

    long changedIn;

    /** The {@linkplain GroundTiles#version version} of the tiles since which it is as built. */
    long swappedIn;

    long unusedSince;
    int leases;
    boolean urgent;

    /**
     * Whether it has been on the way of a character or a body of the game's, since it was unused.
     */
    boolean essential;

    /** Whether bodies may meet it. Characters read its triangles, and need no mesh in PhysX. */
    boolean forBodies;

    boolean queued;
    boolean building;

    /** Whether something stands still until it is built. */
    boolean awaited;

    /** After a build has failed, the step before which it is not tried again. */
    long retryIn;

    /** The mesh that the scenes have, until the next step starts. */
    private @Nullable StaticMesh placed;

    /** The scenes in which it has been wanted. */
    private final List<PhysxScene> scenes = new ArrayList<>(1);

    ColliderTile(SectionKey key) {
        this.key = key;
    }

    /** Returns whether it is built, with all changes up to a version. */
    boolean has(long version) {
        return built != null && built.version() >= Math.min(version, changedIn);
    }

    /** Returns whether it is built, and lacks the mesh that bodies need. */
    boolean lacksMesh() {
        return mesh == null && triangles().count() > 0;
    }

    /** Returns whether it is built for a body or for a character. */
    boolean serves(boolean body, long version) {
        return has(version) && !(body && lacksMesh());
    }

    TriangleMesh triangles() {
        return built == null ? TriangleMesh.NONE : built.triangles();
    }

    @Nullable TileLiquid liquid() {
        return built == null ? null : built.liquid();
    }

    /** Takes the next collider, and returns whether what lies on it must wake. */
    boolean swap() {
        Built fresh = Objects.requireNonNull(next);
        boolean other = !triangles().isSameAs(fresh.triangles());
        // Ground that rises past a whole tile changes its cells and none of its triangles.
        boolean differs = built != null && (other || fresh.triangles().count() == 0);
        if (other || fresh.mesh() != null) {
            if (mesh != null && !mesh.equals(placed)) {
                mesh.close();
            }
            mesh = fresh.mesh();
        }
        differs |= built != null && (built.liquid() != null || fresh.liquid() != null);
        built = fresh;
        next = null;
        building = false;
        return differs;
    }

    /** Gives its scenes the newest mesh, before it takes the old one out. */
    void place() {
        if (!Objects.equals(mesh, placed)) {
            if (mesh != null) {
                scenes.forEach(mesh::place);
            }
            if (placed != null) {
                placed.close();
            }
            placed = mesh;
        }
    }

    /** Has it in a scene from now on, between steps. */
    void join(PhysxScene scene) {
        if (!scenes.contains(scene)) {
            scenes.add(scene);
            if (placed != null) {
                placed.place(scene);
            }
        }
    }

    void leave(PhysxScene scene) {
        if (scenes.remove(scene) && placed != null) {
            placed.remove(scene);
        }
    }

    boolean isIn(PhysxScene scene) {
        return built != null && !lacksMesh() && scenes.contains(scene);
    }

    boolean isInAnyScene() {
        return placed != null && !scenes.isEmpty();
    }

    void free() {
        if (placed != null) {
            placed.close();
        }
        if (mesh != null) {
            mesh.close();
        }
        if (next != null && next.mesh() != null) {
            next.mesh().close();
        }
    }
}
