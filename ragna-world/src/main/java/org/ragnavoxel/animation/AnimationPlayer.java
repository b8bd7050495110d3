package org.ragnavoxel.animation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;

/**
 * The component of a figure that says which of its rig's clips play. {@link Rig#spawn} adds it; get
 * it with {@code world.ref} to change it. It belongs to the world's thread.
 *
 * <p>Clips of one layer are mixed by their weights. A layer covers those below it, for the bones
 * that its clips move and as far as their weights add up to 1. Below layer 0 is the rest pose.
 */
public final class AnimationPlayer {
    private Rig rig;

    /** In the order of their layers. */
    final List<ActiveClip> clips = new ArrayList<>();

    // What the steps keep. None of it is saved, and a copy has nulls.
    transient @Nullable Entity owner;
    transient float @Nullable [] pose;
    transient long advancedStep;
    transient long posedStep;

    AnimationPlayer(Rig rig) {
        this.rig = rig;
    }

    /** Returns the figure's rig. */
    public Rig rig() {
        return rig;
    }

    /** Plays a clip in layer 0 at once, in place of the others there. */
    public ActiveClip play(String clip) {
        return crossFade(clip, 0);
    }

    /** Fades a clip in and the others of layer 0 out. */
    public ActiveClip crossFade(String clip, double fadeSeconds) {
        return crossFade(clip, fadeSeconds, 0);
    }

    /**
     * Fades a clip in and the others of a layer out. One that is playing there goes on, so this may
     * be called in every step; {@link ActiveClip#seek} starts it again.
     */
    public ActiveClip crossFade(String clip, double fadeSeconds, int layer) {
        ActiveClip active = obtain(clip, 1, fadeSeconds, layer);
        boolean begins = active.fadeTo(1, fadeSeconds);
        for (int i = 0; i < clips.size(); i++) {
            ActiveClip other = clips.get(i);
            if (other.layer() == layer && !other.name().equals(clip)) {
                other.stop(fadeSeconds);
                // All fades end together, or the rest pose would show through between them.
                if (begins) {
                    other.endFadeIn(fadeSeconds);
                }
            }
        }
        return active;
    }

    /** Sets a clip's weight in layer 0 at once, and leaves the others. */
    public ActiveClip blend(String clip, double weight) {
        return blend(clip, weight, 0, 0);
    }

    /**
     * Takes a clip's weight in a layer to a value from 0 to 1, and leaves the others. At 0 its time
     * runs on, so clips that are blended stay in step.
     */
    public ActiveClip blend(String clip, double weight, double fadeSeconds, int layer) {
        ActiveClip active = obtain(clip, weight, fadeSeconds, layer);
        active.fadeTo(weight, fadeSeconds);
        return active;
    }

    /** Fades a clip out, in whichever layers it plays. */
    public void stop(String clip, double fadeSeconds) {
        rig.require(clip);
        ActiveClip.requireSeconds(fadeSeconds);
        for (int i = 0; i < clips.size(); i++) {
            if (clips.get(i).name().equals(clip)) {
                clips.get(i).stop(fadeSeconds);
            }
        }
    }

    /** Fades all clips out, to the rest pose. */
    public void stopAll(double fadeSeconds) {
        ActiveClip.requireSeconds(fadeSeconds);
        for (int i = 0; i < clips.size(); i++) {
            clips.get(i).stop(fadeSeconds);
        }
    }

    /** Returns how a clip plays in its lowest layer, unless it is stopped or fading out. */
    public Optional<ActiveClip> playing(String clip) {
        for (int i = 0; i < clips.size(); i++) {
            if (clips.get(i).name().equals(clip) && !clips.get(i).isStopping()) {
                return Optional.of(clips.get(i));
            }
        }
        return Optional.empty();
    }

    /** Returns the clips that play or fade out, from the lowest layer up. */
    public List<ActiveClip> activeClips() {
        return clips.stream().filter(clip -> !clip.isOver()).toList();
    }

    /**
     * Returns a number that changes when it is told something new, and when a clip ends, but not as
     * time passes. A copy that is stepped alike stays right for as long as this is the same.
     */
    public long revision() {
        long hash = System.identityHashCode(rig);
        for (int i = 0; i < clips.size(); i++) {
            hash = 1_000_003 * hash + clips.get(i).revision();
        }
        return hash;
    }

    /** Runs its clips and fades on by some seconds at once, with no events. */
    public void skip(double seconds) {
        ActiveClip.requireSeconds(seconds);
        for (ActiveClip clip : clips) {
            Rig.Bound bound = rig.find(clip.name());
            if (bound != null) {
                clip.advance(bound.clip(), seconds, ActiveClip.UNHEARD);
            }
        }
    }

    @Override
    public String toString() {
        return "AnimationPlayer" + clips;
    }

    void setRig(Rig other) {
        rig = other;
        owner = null;
        clips.forEach(clip -> clip.bound = null);
    }

    private ActiveClip obtain(String clip, double weight, double fadeSeconds, int layer) {
        if (!(weight >= 0 && weight <= 1) || layer < 0) {
            throw new IllegalArgumentException(
                    "A clip needs a weight from 0 to 1 and a layer of 0 or more, not %s and %s"
                            .formatted(weight, layer));
        }
        ActiveClip.requireSeconds(fadeSeconds);
        rig.require(clip);
        int at = 0;
        for (; at < clips.size() && clips.get(at).layer() <= layer; at++) {
            ActiveClip other = clips.get(at);
            if (other.layer() == layer && other.name().equals(clip) && !other.isOver()) {
                other.resume();
                return other;
            }
        }
        var active = new ActiveClip(clip, layer);
        clips.add(at, active);
        return active;
    }
}
