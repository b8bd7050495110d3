package org.ragnavoxel.net.internal.poses;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * A quantised pose is an array that is never changed: three numbers of position, three of rotation,
 * and then its details. Those are the scale, the flags, and whatever its kind of entity adds.
 */
public final class Poses {
    public static final int ROTATION = 3;
    public static final int SCALE = 6;
    public static final int FLAGS = 7;
    public static final int EXTRAS = 8;
    public static final int MAX_LENGTH = 128;

    /** The flag of a pose that is within its parent. */
    public static final int LOCAL = 1;

    /** Above that flag, two bits count its teleports. */
    public static final int TELEPORTS_SHIFT = 1;

    public static final int TELEPORTS_MASK = 3 << TELEPORTS_SHIFT;

    /** Above those are a character's flags. */
    public static final int CHARACTER_SHIFT = 3;

    private static final double STEPS_A_METRE = 512;
    private static final double ROTATION_STEPS = 4096;
    private static final double MAX_METRES = 1e12;
    private static final int UNIT_SCALE = Float.floatToIntBits(1);

    private Poses() {}

    /** Leaves room for some extras, which the caller fills in. */
    public static long[] of(Transform pose, int flags, int extras) {
        long[] values = new long[EXTRAS + extras];
        values[0] = steps(pose.x());
        values[1] = steps(pose.y());
        values[2] = steps(pose.z());
        putRotation(pose.rotation(), values, ROTATION);
        values[SCALE] = (long) Float.floatToIntBits(pose.scale()) - UNIT_SCALE;
        values[FLAGS] = flags;
        return values;
    }

    /** Throws for a scale that no transform has. */
    public static Transform toTransform(long[] values) {
        return Transform.at(metres(values[0]), metres(values[1]), metres(values[2]))
                .withRotation(rotation(values, ROTATION))
                .withScale(Float.intBitsToFloat((int) values[SCALE] + UNIT_SCALE));
    }

    /** Writes modified Rodrigues parameters, of which any three numbers are a rotation. */
    public static void putRotation(Quaterniondc unit, long[] values, int at) {
        double factor = Math.copySign(ROTATION_STEPS / (1 + Math.abs(unit.w())), unit.w());
        values[at] = Math.round(unit.x() * factor);
        values[at + 1] = Math.round(unit.y() * factor);
        values[at + 2] = Math.round(unit.z() * factor);
    }

    public static Quaterniond rotation(long[] values, int at) {
        double x = values[at] / ROTATION_STEPS;
        double y = values[at + 1] / ROTATION_STEPS;
        double z = values[at + 2] / ROTATION_STEPS;
        return new Quaterniond(2 * x, 2 * y, 2 * z, 1 - x * x - y * y - z * z).normalize();
    }

    public static boolean isLocal(long[] values) {
        return (values[FLAGS] & LOCAL) != 0;
    }

    public static void writeExact(ByteWriter out, Transform pose) {
        out.real(pose.x()).real(pose.y()).real(pose.z());
        out.single(pose.qx())
                .single(pose.qy())
                .single(pose.qz())
                .single(pose.qw())
                .single(pose.scale());
    }

    public static Transform readExact(ByteReader in) {
        return new Transform(
                bounded(in.real()),
                bounded(in.real()),
                bounded(in.real()),
                in.single(),
                in.single(),
                in.single(),
                in.single(),
                in.single());
    }

    private static long steps(double metres) {
        return Math.round(bounded(metres) * STEPS_A_METRE);
    }

    private static double metres(long steps) {
        return bounded(steps / STEPS_A_METRE);
    }

    private static double bounded(double metres) {
        return Math.clamp(metres, -MAX_METRES, MAX_METRES);
    }
}
