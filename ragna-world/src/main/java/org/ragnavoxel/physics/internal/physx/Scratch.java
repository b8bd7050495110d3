package org.ragnavoxel.physics.internal.physx;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.lwjgl.system.MemoryUtil.memGetFloat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.joml.Matrix3dc;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import physx.NativeObject;
import physx.common.PxBoundedData;
import physx.common.PxMat33;
import physx.common.PxTransform;
import physx.common.PxVec3;

/** Native memory for the arguments of calls. Each vector or pose is good until the next one. */
final class Scratch implements AutoCloseable {
    private final Arena arena;
    private final MemorySegment floats;
    private final PxTransform pose;
    private final PxVec3 vector;

    /** With an automatic arena it needs no closing. */
    Scratch(Arena arena) {
        this.arena = arena;
        // A PxTransform is a quaternion and a position; the PxVec3 comes after it.
        floats = arena.allocate(48, 16);
        pose = PxTransform.wrapPointer(floats.address());
        vector = PxVec3.wrapPointer(floats.address() + 32);
    }

    @SuppressWarnings("MustBeClosedChecker") // Closing the scratch closes it.
    static Scratch forOneCall() {
        return new Scratch(Arena.ofConfined());
    }

    /** Reads its memory, which saves a native call for each number. */
    static Vector3d read(PxVec3 from, Vector3d to) {
        long at = from.getAddress();
        return to.set(memGetFloat(at), memGetFloat(at + 4), memGetFloat(at + 8));
    }

    /** Allocates for the {@code createAt} methods of PhysX. */
    long allocate(int alignment, int bytes) {
        return arena.allocate(bytes, alignment).address();
    }

    PxVec3 vector(Vector3dc value) {
        return vector(value.x(), value.y(), value.z());
    }

    PxVec3 vector(double x, double y, double z) {
        put(8, x, y, z);
        return vector;
    }

    PxTransform pose(double x, double y, double z) {
        put(0, 0, 0, 0);
        floats.setAtIndex(JAVA_FLOAT, 3, 1);
        put(4, x, y, z);
        return pose;
    }

    PxTransform pose(double x, double y, double z, Quaterniondc rotation) {
        put(0, rotation.x(), rotation.y(), rotation.z());
        floats.setAtIndex(JAVA_FLOAT, 3, (float) rotation.w());
        put(4, x, y, z);
        return pose;
    }

    /** Returns a matrix that is good until this closes. */
    PxMat33 matrix(Matrix3dc value) {
        return PxMat33.wrapPointer(
                arena.allocateFrom(JAVA_FLOAT, value.get(new float[9])).address());
    }

    PxBoundedData triples(float[] values) {
        return triples(arena.allocateFrom(JAVA_FLOAT, values), values.length / 3);
    }

    PxBoundedData triples(int[] values) {
        return triples(arena.allocateFrom(JAVA_INT, values), values.length / 3);
    }

    @Override
    public void close() {
        arena.close();
    }

    private PxBoundedData triples(MemorySegment values, int count) {
        PxBoundedData data = PxBoundedData.createAt(this, Scratch::allocate);
        data.setCount(count);
        data.setStride(12);
        data.setData(NativeObject.wrapPointer(values.address()));
        return data;
    }

    private void put(int index, double x, double y, double z) {
        floats.setAtIndex(JAVA_FLOAT, index, (float) x);
        floats.setAtIndex(JAVA_FLOAT, index + 1, (float) y);
        floats.setAtIndex(JAVA_FLOAT, index + 2, (float) z);
    }
}
