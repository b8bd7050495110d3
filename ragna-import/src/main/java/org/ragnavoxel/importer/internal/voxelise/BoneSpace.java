package org.ragnavoxel.importer.internal.voxelise;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.lwjgl.assimp.Assimp;
import org.ragnavoxel.animation.AnimationTrack;
import org.ragnavoxel.animation.AnimationTrack.Property;
import org.ragnavoxel.animation.Interpolation;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;

/**
 * A node as a bone, which is in metres and has no scale or mirror at rest, so that all voxels are
 * of one size. Those go into its part and into the positions of its children.
 */
final class BoneSpace {
    private static final int VECTOR_KEY_BYTES = 24;
    private static final int QUATERNION_KEY_BYTES = 32;
    private static final float HIDDEN_SCALE = 1e-4f;

    private final Matrix4x3dc frame;

    /** Takes a direction in the node's space to the bone's. */
    private final Matrix3dc residue;

    /** The turn that comes before the rotations of its children. */
    private final Quaterniondc lead;

    private final BoneSpace parent;
    private final Vector3dc position;
    private final Quaterniondc rotation;
    private final Vector3dc scale;

    private BoneSpace(Matrix4x3dc upright, double metresPerUnit) {
        frame = new Matrix4x3d();
        residue = new Matrix3d().set(upright).scale(metresPerUnit);
        lead = upright.getNormalizedRotation(new Quaterniond());
        parent = this;
        position = new Vector3d();
        rotation = new Quaterniond();
        scale = new Vector3d(1);
    }

    private BoneSpace(BoneSpace parent, Matrix4x3dc local) {
        this.parent = parent;
        // A mirror is a half turn and a negative scale along all axes, which no rotation minds.
        scale = local.getScale(new Vector3d());
        Matrix3d linear = new Matrix3d().set(local);
        Matrix3d turn = linear.scale(Math.signum(linear.determinant()), new Matrix3d());
        Quaterniond own = turn.getUnnormalizedRotation(new Quaterniond()).normalize();
        rotation = parent.lead.mul(own.isFinite() ? own : own.identity(), new Quaterniond());
        position = parent.residue.transform(local.getTranslation(new Vector3d()));
        frame = parent.frame.translate(position, new Matrix4x3d()).rotate(rotation);
        residue = new Matrix3d().rotation(rotation).transpose().mul(parent.residue).mul(linear);
        lead = new Quaterniond();
    }

    /** Returns the space of the figure's own entity. */
    static BoneSpace top(Matrix4x3dc upright, double metresPerUnit) {
        return new BoneSpace(upright, metresPerUnit);
    }

    BoneSpace child(Matrix4x3dc local) {
        return new BoneSpace(this, local);
    }

    /** Returns where the bone is in the rig's space. */
    Matrix4x3dc frame() {
        return frame;
    }

    LocalTransform rest(boolean hidden) {
        return LocalTransform.of(
                Transform.at(position).withRotation(rotation).withScale(hidden ? HIDDEN_SCALE : 1));
    }

    /** Returns the greatest scale along any axis among a node's keys, or 0 if it has none. */
    static double largestScale(MeshScene.Channel channel) {
        ByteBuffer keys = channel.scales();
        int count = keys.limit() / VECTOR_KEY_BYTES;
        int each = count > 0 && isCubic(keys, VECTOR_KEY_BYTES) ? 3 : 1;
        double largest = 0;
        for (int key = each / 2; key < count; key += each) {
            Vector3d scale = vector(keys, key * VECTOR_KEY_BYTES).absolute();
            largest = Math.max(largest, scale.get(scale.maxComponent()));
        }
        return largest;
    }

    /** Every change here is linear, so it holds for tangents too. */
    List<AnimationTrack> tracks(String bone, MeshScene.Channel channel, double ticksPerSecond) {
        List<AnimationTrack> tracks = new ArrayList<>();
        Vector3d perScale = new Vector3d(1).div(scale);
        Vector3d signs = new Vector3d(1);
        if (channel.scales().limit() >= VECTOR_KEY_BYTES) {
            Vector3d first =
                    vector(
                            channel.scales(),
                            isCubic(channel.scales(), VECTOR_KEY_BYTES) ? VECTOR_KEY_BYTES : 0);
            signs.set(first.x < 0 ? -1 : 1, first.y < 0 ? -1 : 1, first.z < 0 ? -1 : 1);
        }
        double mirror = signs.x * signs.y * signs.z;
        Quaterniond halfTurn =
                new Matrix3d()
                        .scaling(signs)
                        .scale(mirror)
                        .getNormalizedRotation(new Quaterniond());
        add(
                tracks,
                bone,
                Property.POSITION,
                channel.positions(),
                ticksPerSecond,
                (keys, at) -> {
                    Vector3d v = parent.residue.transform(vector(keys, at));
                    return new double[] {v.x, v.y, v.z};
                });
        add(
                tracks,
                bone,
                Property.ROTATION,
                isMadeUp(channel.rotations()) ? ByteBuffer.allocate(0) : channel.rotations(),
                ticksPerSecond,
                (keys, at) -> {
                    Vector3d axis = vector(keys, at + 4);
                    Quaterniond q =
                            new Quaterniond(axis.x, axis.y, axis.z, keys.getFloat(at + 8))
                                    .premul(parent.lead)
                                    .mul(halfTurn);
                    return new double[] {q.x, q.y, q.z, q.w};
                });
        if (perScale.isFinite()) {
            perScale.mul(signs).div(3);
            add(
                    tracks,
                    bone,
                    Property.SCALE,
                    channel.scales(),
                    ticksPerSecond,
                    (keys, at) -> new double[] {vector(keys, at).dot(perScale)});
        }
        return tracks;
    }

    private interface Value {
        double[] of(ByteBuffer keys, int at);
    }

    /** Assimp gives a cubic key as three, with one time: a tangent, the value and a tangent. */
    private static void add(
            List<AnimationTrack> tracks,
            String bone,
            Property property,
            ByteBuffer keys,
            double ticksPerSecond,
            Value value) {
        int stride = property == Property.ROTATION ? QUATERNION_KEY_BYTES : VECTOR_KEY_BYTES;
        int count = keys.limit() / stride;
        if (count == 0) {
            return;
        }
        int each = isCubic(keys, stride) ? 3 : 1;
        int width = value.of(keys, 0).length;
        float[] times = new float[count / each];
        float[] values = new float[width * count];
        for (int key = 0; key < count; key++) {
            times[key / each] = (float) Math.max(keys.getDouble(key * stride) / ticksPerSecond, 0);
            double[] parts = value.of(keys, key * stride);
            for (int i = 0; i < width; i++) {
                values[width * key + i] = (float) parts[i];
            }
        }
        boolean stepped = interpolationOf(keys, stride) == Assimp.aiAnimInterpolation_Step;
        Interpolation how =
                each == 3
                        ? Interpolation.CUBIC
                        : stepped ? Interpolation.STEP : Interpolation.LINEAR;
        tracks.add(AnimationTrack.of(bone, property, how, times, values));
    }

    /**
     * Assimp takes a missing key from the node's matrix, and at a scale of 0 gets a short
     * quaternion.
     */
    private static boolean isMadeUp(ByteBuffer rotations) {
        return rotations.limit() == QUATERNION_KEY_BYTES
                && Math.hypot(rotations.getFloat(8), vector(rotations, 4).length()) < 0.9;
    }

    private static boolean isCubic(ByteBuffer keys, int stride) {
        return interpolationOf(keys, stride) == Assimp.aiAnimInterpolation_Cubic_Spline
                && keys.limit() / stride % 3 == 0;
    }

    /** A key is a double of time, its floats, and this. */
    private static int interpolationOf(ByteBuffer keys, int stride) {
        return keys.getInt(stride == VECTOR_KEY_BYTES ? 20 : 24);
    }

    private static Vector3d vector(ByteBuffer keys, int at) {
        return new Vector3d(keys.getFloat(at + 8), keys.getFloat(at + 12), keys.getFloat(at + 16));
    }
}
