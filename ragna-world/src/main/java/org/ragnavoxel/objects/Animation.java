package org.ragnavoxel.objects;

/**
 * The component that steps its entity's {@link VoxelObject} through a run of frames. Once a frame,
 * the application adds to {@code seconds} and sets the object's frame. To start again or to play
 * another run, set a new animation. Immutable.
 *
 * @param firstFrame the first of the model's frames to show
 * @param frameCount how many to show; the run is cut short at the model's last frame
 * @param framesPerSecond 0 or more
 * @param looping whether to start again after the last frame, or else to stay on it
 * @param seconds how long it has played; a loop counts from the start of its current turn
 */
public record Animation(
        int firstFrame, int frameCount, float framesPerSecond, boolean looping, float seconds) {
    /** Checks the values. */
    public Animation {
        if (firstFrame < 0 || frameCount < 1) {
            throw new IllegalArgumentException(
                    "An animation needs a first frame of 0 or more and at least one frame, not"
                            + " %s and %s".formatted(firstFrame, frameCount));
        }
        if (!(framesPerSecond >= 0 && seconds >= 0 && Float.isFinite(framesPerSecond + seconds))) {
            throw new IllegalArgumentException(
                    "An animation's rate and time must be finite and 0 or more, not %s and %s"
                            .formatted(framesPerSecond, seconds));
        }
    }

    /** Returns an animation that repeats all the frames of whichever model its entity has. */
    public static Animation loop(float framesPerSecond) {
        return loop(0, Integer.MAX_VALUE, framesPerSecond);
    }

    /** Returns an animation that repeats a run of frames. */
    public static Animation loop(int firstFrame, int frameCount, float framesPerSecond) {
        return new Animation(firstFrame, frameCount, framesPerSecond, true, 0);
    }

    /** Returns an animation that plays a run of frames and stays on the last. */
    public static Animation once(int firstFrame, int frameCount, float framesPerSecond) {
        return new Animation(firstFrame, frameCount, framesPerSecond, false, 0);
    }

    /** Returns a copy at another time, such as to keep a herd from moving in step. */
    public Animation withSeconds(float seconds) {
        return new Animation(firstFrame, frameCount, framesPerSecond, looping, seconds);
    }

    /** Returns whether it does not loop and has shown all its frames for their full time. */
    public boolean isFinished() {
        return !looping && seconds * framesPerSecond >= frameCount;
    }
}
