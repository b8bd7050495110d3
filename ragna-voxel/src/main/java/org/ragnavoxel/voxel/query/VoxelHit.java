package org.ragnavoxel.voxel.query;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;

/** Where a ray or a moving box first met a voxel. Immutable, and safe to share between threads. */
public final class VoxelHit {
    private final int x;
    private final int y;
    private final int z;
    private final int id;
    private final Face face;
    private final double distance;
    private final int level;
    private final Vector3dc point;

    VoxelHit(int x, int y, int z, int id, Face face, double distance, int level, Vector3dc point) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.id = id;
        this.face = face;
        this.distance = distance;
        this.level = level;
        this.point = point;
    }

    /** Returns the voxel's X, in world voxels whatever the level. */
    public int x() {
        return x;
    }

    /** Returns the voxel's Y. */
    public int y() {
        return y;
    }

    /** Returns the voxel's Z. */
    public int z() {
        return z;
    }

    /** Returns the voxel before the face that was entered, where a player would build. */
    public Vector3i voxelInFront() {
        return new Vector3i(x + face.normalX(), y + face.normalY(), z + face.normalZ());
    }

    /** Returns the voxel's id. */
    public int id() {
        return id;
    }

    /** Returns the side that was entered, or {@link Face#NONE} if the query began inside. */
    public Face face() {
        return face;
    }

    /** Returns the outward normal of that side; zero if the query began inside. */
    public Vector3dc normal() {
        return new Vector3d(face.normalX(), face.normalY(), face.normalZ());
    }

    /** Returns how far the ray or the box had gone, in metres. */
    public double distance() {
        return distance;
    }

    /** Returns where they touched, in world metres. */
    public Vector3dc point() {
        return point;
    }

    /** Returns the level of the data that was hit. The surface is only as fine as its cells. */
    public int level() {
        return level;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VoxelHit hit && values().equals(hit.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<Object> values() {
        return List.of(x, y, z, id, face, distance, level, point);
    }

    @Override
    public String toString() {
        return "VoxelHit[id %d at (%d, %d, %d), %s, %s m away, level %d]"
                .formatted(id, x, y, z, face, distance, level);
    }
}
