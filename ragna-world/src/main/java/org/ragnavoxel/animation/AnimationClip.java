package org.ragnavoxel.animation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.joml.Quaterniondc;
import org.ragnavoxel.animation.AnimationTrack.Property;

/**
 * One movement, such as a walk: tracks for bones by their names, and events. Any {@link Rig} that
 * has those bones can take it. Immutable, and safe to share between threads.
 */
public final class AnimationClip {
    /**
     * A moment that {@linkplain Animations#onEvent listeners} hear of.
     *
     * @param seconds from the start of the clip
     * @param name what happens, such as "step"
     */
    public record Marker(double seconds, String name) {}

    record Data(String name, double seconds, List<AnimationTrack> tracks, List<Marker> events) {}

    private record Target(String bone, Property property) {}

    private final String name;
    private final double seconds;
    private final List<AnimationTrack> tracks;
    private final List<Marker> events;

    AnimationClip(Data data) {
        name = Objects.requireNonNull(data.name, "name");
        seconds = data.seconds;
        tracks = List.copyOf(data.tracks);
        events =
                List.copyOf(
                        data.events.stream()
                                .sorted(Comparator.comparingDouble(Marker::seconds))
                                .toList());
        if (!(seconds >= 0 && Double.isFinite(seconds))) {
            throw refusal("needs a finite length of 0 or more, not " + seconds);
        }
        Set<Target> targets = new HashSet<>();
        for (AnimationTrack track : tracks) {
            if (!targets.add(new Target(track.bone(), track.property()))) {
                throw refusal(
                        "has two %s tracks for '%s'".formatted(track.property(), track.bone()));
            }
        }
        for (Marker event : events) {
            if (!(event.seconds >= 0 && event.seconds <= seconds)) {
                throw refusal(
                        "lasts %s s, so it cannot have '%s' at %s s"
                                .formatted(seconds, event.name, event.seconds));
            }
        }
    }

    /** Starts a clip of a length. One of 0 seconds is a pose. */
    public static Builder builder(String name, double seconds) {
        return new Builder(name, seconds);
    }

    /** Returns the name that it is played by. */
    public String name() {
        return name;
    }

    /** Returns the length. */
    public double seconds() {
        return seconds;
    }

    /** Returns the tracks. */
    public List<AnimationTrack> tracks() {
        return tracks;
    }

    /** Returns the events, in the order of their times. */
    public List<Marker> events() {
        return events;
    }

    /** Returns a copy with another name. */
    public AnimationClip withName(String other) {
        return new AnimationClip(new Data(other, seconds, tracks, events));
    }

    /** Returns a copy with one more event. */
    public AnimationClip withEvent(double atSeconds, String event) {
        List<Marker> all = new ArrayList<>(events);
        all.add(new Marker(atSeconds, Objects.requireNonNull(event, "event")));
        return new AnimationClip(new Data(name, seconds, tracks, all));
    }

    /** Returns a copy that moves only some bones (a mask), such as a {@link Rig#subtree}. */
    public AnimationClip restrictedTo(Collection<String> bones) {
        List<AnimationTrack> kept = tracks.stream().filter(t -> bones.contains(t.bone())).toList();
        return new AnimationClip(new Data(name, seconds, kept, events));
    }

    @Override
    public String toString() {
        return "AnimationClip[%s, %s s]".formatted(name, seconds);
    }

    Data data() {
        return new Data(name, seconds, tracks, events);
    }

    private IllegalArgumentException refusal(String fault) {
        return new IllegalArgumentException("The clip '%s' %s".formatted(name, fault));
    }

    /**
     * Collects keys, in any order. A key is the bone's whole position, rotation or scale within its
     * parent, and no offset from its rest. For one thread at a time.
     */
    public static final class Builder {
        private record Keys(Interpolation interpolation, SortedMap<Float, float[]> byTime) {}

        private final String name;
        private final double seconds;
        private final Map<Target, Keys> keyed = new LinkedHashMap<>();
        private final List<AnimationTrack> tracks = new ArrayList<>();
        private final List<Marker> events = new ArrayList<>();
        private Interpolation interpolation = Interpolation.LINEAR;

        private Builder(String name, double seconds) {
            this.name = name;
            this.seconds = seconds;
        }

        /**
         * Sets the interpolation of the tracks that get their first key from now on; {@code LINEAR}
         * by default. {@code CUBIC} is a Catmull-Rom spline, which runs smoothly around a loop if
         * the track ends as it starts, and otherwise eases in and out.
         */
        public Builder interpolation(Interpolation value) {
            interpolation = Objects.requireNonNull(value, "interpolation");
            return this;
        }

        /** Adds a key of position, in metres. */
        public Builder position(String bone, double atSeconds, double x, double y, double z) {
            return key(bone, Property.POSITION, atSeconds, (float) x, (float) y, (float) z);
        }

        /** Adds a key of rotation. */
        public Builder rotation(String bone, double atSeconds, Quaterniondc q) {
            float[] value = {(float) q.x(), (float) q.y(), (float) q.z(), (float) q.w()};
            return key(bone, Property.ROTATION, atSeconds, value);
        }

        /** Adds a key of scale. 0 makes the bone too small to see. */
        public Builder scale(String bone, double atSeconds, double scale) {
            return key(bone, Property.SCALE, atSeconds, (float) scale);
        }

        /** Adds a whole track. */
        public Builder track(AnimationTrack track) {
            tracks.add(Objects.requireNonNull(track, "track"));
            return this;
        }

        /** Adds an event. */
        public Builder event(double atSeconds, String event) {
            events.add(new Marker(atSeconds, Objects.requireNonNull(event, "event")));
            return this;
        }

        /** Returns the clip. */
        public AnimationClip build() {
            List<AnimationTrack> all = new ArrayList<>(tracks);
            keyed.forEach((target, keys) -> all.add(trackOf(target, keys)));
            return new AnimationClip(new Data(name, seconds, all, events));
        }

        private Builder key(String bone, Property property, double atSeconds, float... value) {
            keyed.computeIfAbsent(
                            new Target(bone, property),
                            _ -> new Keys(interpolation, new TreeMap<>()))
                    .byTime
                    .put((float) atSeconds, value);
            return this;
        }

        private static AnimationTrack trackOf(Target target, Keys keys) {
            int width = target.property.width;
            float[] times = new float[keys.byTime.size()];
            float[] values = new float[width * times.length];
            int key = 0;
            for (Map.Entry<Float, float[]> entry : keys.byTime.entrySet()) {
                times[key] = entry.getKey();
                float[] value = entry.getValue();
                boolean far =
                        target.property == Property.ROTATION
                                && key > 0
                                && Quaternions.dot(value, 0, values, 4 * key - 4) < 0;
                for (int i = 0; i < width; i++) {
                    values[width * key + i] = far ? -value[i] : value[i];
                }
                key++;
            }
            return AnimationTrack.of(
                    target.bone,
                    target.property,
                    keys.interpolation,
                    times,
                    keys.interpolation == Interpolation.CUBIC
                            ? withTangents(times, values, width)
                            : values);
        }

        private static float[] withTangents(float[] times, float[] values, int width) {
            int last = times.length - 1;
            boolean closed =
                    last > 1
                            && Arrays.equals(values, 0, width, values, last * width, values.length);
            float[] triples = new float[3 * values.length];
            for (int key = 0; key <= last; key++) {
                int before = key == 0 ? last - 1 : key - 1;
                int after = key == last ? 1 : key + 1;
                for (int i = 0; i < width; i++) {
                    float tangent = 0;
                    if (closed || (key > 0 && key < last)) {
                        float span =
                                times[before + 1] - times[before] + times[after] - times[after - 1];
                        tangent = (values[after * width + i] - values[before * width + i]) / span;
                    }
                    triples[3 * key * width + i] = tangent;
                    triples[(3 * key + 1) * width + i] = values[key * width + i];
                    triples[(3 * key + 2) * width + i] = tangent;
                }
            }
            return triples;
        }
    }
}
