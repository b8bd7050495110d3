package org.ragnavoxel.animation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.ragnavoxel.animation.AnimationTrack.Property;
import org.ragnavoxel.objects.LocalTransform;

/** Works out a pose from clips. A pose has 8 floats a bone: position, rotation and scale. */
final class PoseMixer {
    static final int FLOATS = 8;

    private static final Property[] PROPERTIES = Property.values();

    private final float[] sample = new float[4];

    /** A layer's weighted sum, laid out as a pose, and the weight at each property's start. */
    private float[] sums = {};

    private float[] weights = {};

    static float[] restOf(List<RigBone> bones) {
        float[] pose = new float[FLOATS * bones.size()];
        for (int i = 0; i < bones.size(); i++) {
            LocalTransform t = bones.get(i).rest();
            float[] one = {
                (float) t.x(),
                (float) t.y(),
                (float) t.z(),
                t.qx(),
                t.qy(),
                t.qz(),
                t.qw(),
                t.scale()
            };
            Quaternions.normalise(one, Property.ROTATION.offset);
            System.arraycopy(one, 0, pose, FLOATS * i, FLOATS);
        }
        return pose;
    }

    /** The clips are bound, and in the order of their layers. */
    void mix(float[] rest, List<ActiveClip> clips, float[] pose) {
        System.arraycopy(rest, 0, pose, 0, rest.length);
        if (sums.length < rest.length) {
            sums = new float[rest.length];
            weights = new float[rest.length];
        }
        for (int first = 0, end = 0; first < clips.size(); first = end) {
            while (end < clips.size() && clips.get(end).layer() == clips.get(first).layer()) {
                end++;
            }
            if (end == first + 1 && clips.get(first).weight() == 1) {
                replace(clips.get(first), pose);
            } else {
                for (int i = first; i < end; i++) {
                    accumulate(clips.get(i));
                }
                cover(pose, rest.length);
            }
        }
    }

    private void replace(ActiveClip clip, float[] pose) {
        Rig.Bound bound = Objects.requireNonNull(clip.bound);
        for (int i = 0; i < bound.tracks().length; i++) {
            AnimationTrack track = bound.tracks()[i];
            track.sample((float) clip.seconds(), sample);
            int at = FLOATS * bound.bones()[i] + track.property().offset;
            for (int k = 0; k < track.property().width; k++) {
                pose[at + k] = sample[k];
            }
        }
    }

    private void accumulate(ActiveClip clip) {
        Rig.Bound bound = Objects.requireNonNull(clip.bound);
        for (int i = 0; clip.weight() > 0 && i < bound.tracks().length; i++) {
            AnimationTrack track = bound.tracks()[i];
            track.sample((float) clip.seconds(), sample);
            int at = FLOATS * bound.bones()[i] + track.property().offset;
            add(track.property(), at, sample, 0, clip.weight());
        }
    }

    private void cover(float[] pose, int length) {
        for (int bone = 0; bone < length; bone += FLOATS) {
            for (Property property : PROPERTIES) {
                int at = bone + property.offset;
                if (weights[at] == 0) {
                    continue;
                }
                if (weights[at] < 1) {
                    add(property, at, pose, at, 1 - weights[at]);
                }
                float factor = 1 / weights[at];
                for (int k = 0; k < property.width; k++) {
                    pose[at + k] = sums[at + k] * factor;
                }
                if (property == Property.ROTATION) {
                    Quaternions.normalise(pose, at);
                }
            }
        }
        Arrays.fill(sums, 0, length, 0);
        Arrays.fill(weights, 0, length, 0);
    }

    private void add(Property property, int at, float[] values, int from, float weight) {
        // A quaternion and its negative are one rotation; the nearer turns the short way.
        boolean far = property == Property.ROTATION && Quaternions.dot(sums, at, values, from) < 0;
        for (int k = 0; k < property.width; k++) {
            sums[at + k] += (far ? -weight : weight) * values[from + k];
        }
        weights[at] += weight;
    }
}
