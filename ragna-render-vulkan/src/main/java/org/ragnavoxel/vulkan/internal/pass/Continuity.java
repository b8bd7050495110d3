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

    /** It gives the R2 sequence, any run of which is spread evenly, at any render scale. */
    private static final double PLASTIC_RATIO = 1.324717957244746;

    final Camera before = new Camera();
    Resolution sizeBefore = Resolution.of(1, 1, 1);

    /** Frames since the last cut. */
    int number;

    /** How much of the way the exposure goes in this frame. */
    double adaptation;

    double deltaSeconds;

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
        deltaSeconds = gap > 0 && !cut ? gap : 1.0 / 60;
        adaptation = cut ? 1 : -Math.expm1(-deltaSeconds / ADAPTATION_SECONDS);
        secondsBefore = seconds;
        sunBefore.set(sun);
        cut = false;
    }

    void endFrame(Camera camera, Resolution size) {
        sizeBefore = size;
        before.setPosition(camera.position())
                .setRotation(camera.yaw(), camera.pitch())
                .setRoll(camera.roll())
                .setFieldOfView(camera.fieldOfView());
    }

    /** Returns the frame's offset within a pixel. The first has none. */
    double jitterX() {
        return Math.IEEEremainder(number / PLASTIC_RATIO, 1);
    }

    double jitterY() {
        return Math.IEEEremainder(number / (PLASTIC_RATIO * PLASTIC_RATIO), 1);
    }
}
