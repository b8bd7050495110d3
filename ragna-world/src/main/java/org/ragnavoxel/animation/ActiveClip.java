package org.ragnavoxel.animation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.animation.AnimationClip.Marker;

/**
 * How one figure plays one clip: its time, its speed and its weight. It starts at 0 and loops. It
 * is part of its {@link AnimationPlayer}, and belongs to the world's thread.
 */
public final class ActiveClip {
    /** What a step of playing has passed. */
    interface Passing {
        void event(ActiveClip clip, String name);

        void end(ActiveClip clip);
    }

    static final Passing UNHEARD =
            new Passing() {
                @Override
                public void event(ActiveClip clip, String name) {}

                @Override
                public void end(ActiveClip clip) {}
            };

    private final String name;
    private final int layer;
    private double seconds;
    private double speed = 1;
    private float weight;
    private float targetWeight;
    private float weightPerSecond;
    private boolean stopping;
    private boolean once;
    private boolean finished;
    private boolean stopsAtEnd;
    private double endFadeSeconds;

    transient Rig.@Nullable Bound bound;
    private transient int seeks;

    ActiveClip(String name, int layer) {
        this.name = name;
        this.layer = layer;
    }

    /** Returns the clip's name. */
    public String name() {
        return name;
    }

    /** Returns the layer that it plays in. */
    public int layer() {
        return layer;
    }

    /** Returns the time within the clip. */
    public double seconds() {
        return seconds;
    }

    /** Returns the clip's seconds to one of the world's. */
    public double speed() {
        return speed;
    }

    /** Returns its weight now, from 0 to 1. */
    public float weight() {
        return weight;
    }

    /** Returns whether it does not loop and has reached its end. */
    public boolean isFinished() {
        return finished;
    }

    /** Jumps to a time, with no events, such as to keep a crowd from moving in step. */
    public ActiveClip seek(double toSeconds) {
        seconds = requireSeconds(toSeconds);
        seeks++;
        finished = false;
        return this;
    }

    /** Sets the speed: 1 by default, 0 to hold still, and below 0 to play backwards. */
    public ActiveClip setSpeed(double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("A clip's speed must be finite, not " + value);
        }
        // A clip that has ended goes on only away from that end. A pose has no way to go.
        finished &= value == 0 || (speed == 0 ? value > 0 == seconds > 0 : value > 0 == speed > 0);
        speed = value;
        return this;
    }

    /** Has it play to its end and hold that pose. */
    public ActiveClip once() {
        once = true;
        stopsAtEnd = false;
        return this;
    }

    /** Has it play to its end and then fade out, as a gesture over a walk does. */
    public ActiveClip onceThenStop(double fadeSeconds) {
        endFadeSeconds = requireSeconds(fadeSeconds);
        once = true;
        stopsAtEnd = true;
        return this;
    }

    @Override
    public String toString() {
        return "ActiveClip[%s at %s s, weight %s]".formatted(name, seconds, weight);
    }

    /** Returns whether that begins a fade. Asking again for the same does not draw one out. */
    boolean fadeTo(double target, double fadeSeconds) {
        boolean begins = fadeSeconds == 0 || (float) target != targetWeight;
        if (begins) {
            targetWeight = (float) target;
            endFadeIn(fadeSeconds);
        }
        stopping = false;
        return begins;
    }

    void endFadeIn(double fadeSeconds) {
        weight = fadeSeconds == 0 ? targetWeight : weight;
        float gap = Math.abs(targetWeight - weight);
        weightPerSecond = gap == 0 ? 0 : (float) (gap / fadeSeconds);
    }

    void stop(double fadeSeconds) {
        fadeTo(0, fadeSeconds);
        stopping = true;
    }

    /** Hashes all but what time alone changes. */
    long revision() {
        long hash = 31L * System.identityHashCode(this) + seeks;
        hash = 31 * hash + Double.hashCode(speed);
        hash = 31 * hash + Float.hashCode(targetWeight);
        return 8 * hash + (stopping ? 1 : 0) + (once ? 2 : 0) + (stopsAtEnd ? 4 : 0);
    }

    boolean isStopping() {
        return stopping;
    }

    boolean isOver() {
        return stopping && weight == 0;
    }

    /** Starts again if it has ended and is on its way out; one that holds its end stays. */
    void resume() {
        if (finished && stopping) {
            seek(0);
        }
    }

    void advance(AnimationClip clip, double elapsed, Passing passing) {
        float change = (float) (weightPerSecond * elapsed);
        weight =
                Math.abs(targetWeight - weight) <= change + 1e-6f
                        ? targetWeight
                        : weight + Math.copySign(change, targetWeight - weight);
        if (finished || speed == 0) {
            return;
        }
        // Playing backwards is playing the clip's mirror image forwards.
        double length = clip.seconds();
        double within =
                seconds <= length ? seconds : once || length == 0 ? length : seconds % length;
        double from = speed > 0 ? within : length - within;
        double to = from + Math.abs(speed) * elapsed;
        pass(clip, from, to < length ? to : Double.POSITIVE_INFINITY, passing);
        if (to >= length) {
            finished = once;
            to = once || length == 0 ? length : to % length;
            if (!once) {
                pass(clip, 0, to, passing);
            }
        }
        seconds = speed > 0 ? to : length - to;
        if (finished && !stopping) {
            passing.end(this);
            if (stopsAtEnd) {
                stop(endFadeSeconds);
            }
        }
    }

    static double requireSeconds(double value) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException("A time must be finite and 0 or more, not " + value);
        }
        return value;
    }

    private void pass(AnimationClip clip, double from, double to, Passing passing) {
        List<Marker> events = clip.events();
        for (int i = 0; targetWeight > 0 && i < events.size(); i++) {
            Marker event = events.get(speed > 0 ? i : events.size() - 1 - i);
            double at = speed > 0 ? event.seconds() : clip.seconds() - event.seconds();
            if (at >= from && at < to) {
                passing.event(this, event.name());
            }
        }
    }
}
