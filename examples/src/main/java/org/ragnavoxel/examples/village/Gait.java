package org.ragnavoxel.examples.village;

import org.joml.Vector3dc;
import org.ragnavoxel.examples.game.art.Species;
import org.ragnavoxel.objects.Animation;

/** Chooses the animation of a person or an animal by its speed. */
public final class Gait {
    public static final Animation RESTING = Animation.loop(0, Species.GRAZING_FRAMES, 2.5f);

    private Gait() {}

    /** Returns the one that is playing, for as long as that fits. */
    public static Animation of(Vector3dc velocity, Animation playing) {
        double speed = Math.hypot(velocity.x(), velocity.z());
        Animation wanted =
                speed < 0.3
                        ? RESTING
                        : Animation.loop(
                                Species.GRAZING_FRAMES,
                                Species.BOUNDING_FRAMES,
                                speed < 3 ? 8 : 18);
        return wanted.framesPerSecond() == playing.framesPerSecond() ? playing : wanted;
    }
}
