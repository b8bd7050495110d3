package org.ragnavoxel.vulkan.internal.pass;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.render.Camera;

/** Remembers the last frame's camera, and decides whether the next may build on that frame. */
final class Continuity {
    /** A frame that comes later than this, or from further away, begins anew. */
    private static final double MAX_GAP_SECONDS = 0.5;

    private static final double MAX_GAP_METRES = 16;

    /** So does one whose sun has turned by more radians than this: some 20 minutes of a day. */
    private static final double MAX_SUN_JUMP = 0.09;

    private static final double ADAPTATION_SECONDS = 0.6;

    final Camera before = new Camera();
    Resolution sizeBefore = Resolution.of(1, 1, 1);

    /** Frames since the last cut. */
    int number;

    /** How much of the way the exposure goes in this frame. */
    double adaptation;

    private final Vector3d sunBefore = new Vector3d();
    private double secondsBefore;
    private boolean cut = true;

    /** Makes the next frame begin anew. */
    void cut() {
        cut = true;
    }

    void beginFrame(Camera camera, Vector3dc sun, double seconds) {
        double gap = Math.abs(seconds - secondsBefore);
        cut |=
                gap > MAX_GAP_SECONDS
                        || camera.position().distance(before.position()) > MAX_GAP_METRES
                        || sun.distance(sunBefore) > MAX_SUN_JUMP;
        number = cut ? 0 : number % (1 << 30) + 1;
        // The eye goes on adapting while the game's clock stands still.
        adaptation = cut ? 1 : -Math.expm1(-(gap > 0 ? gap : 1.0 / 60) / ADAPTATION_SECONDS);
        secondsBefore = seconds;
        sunBefore.set(sun);
        cut = false;
    }

    void endFrame(Camera camera, Resolution size) {
        sizeBefore = size;
        before.setPosition(camera.position())
                .setRotation(camera.yaw(), camera.pitch())
                .setFieldOfView(camera.fieldOfView());
    }

    /** Returns the frame's offset within a pixel, from Halton's sequence. The first has none. */
    double jitter(int base) {
        double sum = 0;
        double digit = 1;
        for (int left = number == 0 ? 0 : number % 16 + 1; left > 0; left /= base) {
            digit /= base;
            sum += digit * (left % base);
        }
        return number == 0 ? 0 : sum - 0.5;
    }
}
