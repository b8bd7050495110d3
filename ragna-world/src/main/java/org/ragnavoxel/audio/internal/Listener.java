package org.ragnavoxel.audio.internal;

import org.ragnavoxel.render.Camera;

/** Who hears the voices: the camera of the frame, its movement, and the game's settings. */
final class Listener {
    final Tracker tracker = new Tracker();
    Camera camera = new Camera();
    volatile float dopplerFactor = 1;
    volatile boolean acoustics = true;

    void follow(Camera now, double seconds) {
        camera = now;
        tracker.follow(now.position(), seconds);
    }
}
