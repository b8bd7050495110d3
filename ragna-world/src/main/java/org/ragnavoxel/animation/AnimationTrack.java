package org.ragnavoxel.animation;

import java.util.Objects;

/** The keys of one property of one bone. Immutable, and safe to share between threads. */
public final class AnimationTrack {
    /** What a track sets of a bone's {@code LocalTransform}. */
    public enum Property {
        /** Three floats, in metres. */
        POSITION(0, 3),
        /** A quaternion's x, y, z and w. */
        ROTATION(3, 4),
        /** One float. */
        SCALE(7, 1);

        /** Where it lies among the floats of a bone's pose. */
        final int offset;

        final int width;

        Property(int offset, int width) {
            this.offset = offset;
            this.width = width;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Data(
            String bone,
            Property property,
            Interpolation interpolation,
            float[] seconds,
            float[] values) {}

    private final String bone;
    private final Property property;
    private final Interpolation interpolation;
    private final float[] times;
    private final float[] values;

    /** For slerp: the angle between each key's quaternion and the next. */
    private final float[] arcs;

    private AnimationTrack(Data data) {
        bone = Objects.requireNonNull(data.bone, "bone");
        property = Objects.requireNonNull(data.property, "property");
        interpolation = Objects.requireNonNull(data.interpolation, "interpolation");
        times = data.seconds;
        values = data.values;
        check();
        boolean slerped = property == Property.ROTATION && interpolation == Interpolation.LINEAR;
        arcs = new float[slerped ? times.length - 1 : 0];
        for (int key = 0; key < arcs.length; key++) {
            double cosine = Math.abs(Quaternions.dot(values, 4 * key, values, 4 * key + 4));
            arcs[key] = (float) Math.max(StrictMath.acos(Math.min(cosine, 1)), 1e-3);
        }
    }

    /**
     * Returns a track of copies of arrays, which are laid out as in glTF. Before its first key and
     * after its last, a track holds that key.
     *
     * @param seconds the time of each key, from 0 and never falling
     * @param values those of each key in turn; for {@code CUBIC} its incoming tangent, its value
     *     and its outgoing tangent, with tangents in units a second
     */
    public static AnimationTrack of(
            String bone,
            Property property,
            Interpolation interpolation,
            float[] seconds,
            float[] values) {
        return of(new Data(bone, property, interpolation, seconds.clone(), values.clone()));
    }

    static AnimationTrack of(Data data) {
        return new AnimationTrack(data);
    }

    /** Returns the name of the bone. */
    public String bone() {
        return bone;
    }

    /** Returns what it sets. */
    public Property property() {
        return property;
    }

    /** Returns how it gets from key to key. */
    public Interpolation interpolation() {
        return interpolation;
    }

    /** Returns the time of the last key. */
    public float seconds() {
        return times[times.length - 1];
    }

    @Override
    public String toString() {
        return "AnimationTrack[%s of %s, %s keys]".formatted(property, bone, times.length);
    }

    Data data() {
        return new Data(bone, property, interpolation, times, values);
    }

    /** Writes the value at a time to the start of an array. A rotation has unit length. */
    void sample(float time, float[] out) {
        int key = keyAt(time);
        int width = property.width;
        int at = valueOf(key);
        if (interpolation == Interpolation.STEP || key == times.length - 1 || time <= times[key]) {
            for (int i = 0; i < width; i++) {
                out[i] = values[at + i];
            }
            return;
        }
        float span = times[key + 1] - times[key];
        float t = (time - times[key]) / span;
        if (interpolation == Interpolation.CUBIC) {
            float arrived = t * t * (3 - 2 * t);
            float leaving = span * t * (1 - t) * (1 - t);
            float arriving = span * t * t * (t - 1);
            for (int i = 0; i < width; i++) {
                out[i] =
                        (1 - arrived) * values[at + i]
                                + leaving * values[at + width + i]
                                + arriving * values[at + 2 * width + i]
                                + arrived * values[at + 3 * width + i];
            }
        } else {
            float from = 1 - t;
            float to = t;
            if (property == Property.ROTATION) {
                from = Quaternions.sine(from * arcs[key]);
                to =
                        Math.copySign(
                                Quaternions.sine(t * arcs[key]),
                                Quaternions.dot(values, at, values, at + 4));
            }
            for (int i = 0; i < width; i++) {
                out[i] = from * values[at + i] + to * values[at + width + i];
            }
        }
        if (property == Property.ROTATION) {
            Quaternions.normalise(out, 0);
        }
    }

    /** Returns the last key that is not after a time, or else the first. */
    private int keyAt(float time) {
        int low = 0;
        for (int count = times.length; count > 1; count -= count >> 1) {
            int middle = low + (count >> 1);
            low = times[middle] <= time ? middle : low;
        }
        return low;
    }

    private int valueOf(int key) {
        return property.width * (interpolation == Interpolation.CUBIC ? 3 * key + 1 : key);
    }

    private void check() {
        int each = property.width * (interpolation == Interpolation.CUBIC ? 3 : 1);
        require(times.length > 0, "has no key");
        require(values.length == (long) each * times.length, "needs " + each + " values a key");
        for (float value : values) {
            require(Math.abs(value) < 1e15f, "has a value that is not finite, or is huge");
        }
        for (int key = 0; key < times.length; key++) {
            require(
                    times[key] >= (key == 0 ? 0 : times[key - 1]) && times[key] < 1e9f,
                    "needs finite times from 0 that never fall");
            if (property == Property.ROTATION) {
                int at = valueOf(key);
                float squared = Quaternions.dot(values, at, values, at);
                require(squared > 0, "has a rotation of zeros");
                // Normalising twice may change the last bit, and a loaded track must be the same.
                if (Math.abs(squared - 1) > 1e-6f) {
                    Quaternions.normalise(values, at);
                }
            }
        }
    }

    private void require(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(
                    "The %s track of the bone '%s' %s".formatted(property, bone, fault));
        }
    }
}
