package org.ragnavoxel.examples.viewer;

import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.render.Camera;

/** Swings a camera about a point as the mouse drags it. */
final class OrbitCamera {
    private static final double FIELD_OF_VIEW = Math.toRadians(35);
    private static final double FIRST_YAW = Math.toRadians(28);
    private static final double FIRST_PITCH = Math.toRadians(-26);
    private static final double RADIANS_PER_PIXEL = Math.toRadians(0.3);
    private static final double ZOOM_PER_NOTCH = 1.15;

    /** How much of the picture's width or height a framed box may take. */
    private static final double FILL = 0.9;

    private static final double NEAREST_METRES = 0.1;
    private static final double FURTHEST_METRES = 5000;

    private final Camera camera;
    private final Vector3d target = new Vector3d();

    /** Perspective puts a box's picture off its middle. This makes up for it, per metre away. */
    private final Vector2d shift = new Vector2d();

    private double distance = 1;

    OrbitCamera(Camera camera) {
        this.camera = camera.setFieldOfView(FIELD_OF_VIEW).setRotation(FIRST_YAW, FIRST_PITCH);
    }

    /** Centres a box in the picture, from as near as still shows all of it. */
    void frame(Vector3dc min, Vector3dc max, double widthOverHeight) {
        min.lerp(max, 0.5, target);
        Vector3d half = new Vector3d(max).sub(target);
        double slope = FILL * Math.tan(FIELD_OF_VIEW / 2);
        double wide = slope * widthOverHeight;
        double top = reach(half, camera.up(), slope);
        double bottom = reach(half, camera.up(), -slope);
        double right = reach(half, camera.right(), wide);
        double left = reach(half, camera.right(), -wide);
        distance = Math.max((top + bottom) / (2 * slope), (right + left) / (2 * wide));
        distance = Math.max(distance, NEAREST_METRES);
        shift.set(right - left, top - bottom).div(2 * distance);
        place();
    }

    /**
     * Turns with the left button, slides with the others, and zooms with the wheel.
     *
     * @param heightPixels of the picture, in the logical pixels that the mouse moves by
     */
    void update(Input input, double heightPixels) {
        if (input.held(MouseButton.LEFT)) {
            camera.setRotation(
                    camera.yaw() - input.mouseDeltaX() * RADIANS_PER_PIXEL,
                    camera.pitch() - input.mouseDeltaY() * RADIANS_PER_PIXEL);
        } else if (input.held(MouseButton.RIGHT) || input.held(MouseButton.MIDDLE)) {
            double pixel = 2 * distance * Math.tan(FIELD_OF_VIEW / 2) / Math.max(heightPixels, 1);
            target.fma(-input.mouseDeltaX() * pixel, camera.right());
            target.fma(input.mouseDeltaY() * pixel, camera.up());
        }
        distance /= Math.pow(ZOOM_PER_NOTCH, input.scroll());
        place();
    }

    private void place() {
        distance = Math.clamp(distance, NEAREST_METRES, FURTHEST_METRES);
        camera.setPosition(
                new Vector3d(target)
                        .fma(-distance, camera.forward())
                        .fma(distance * shift.x, camera.right())
                        .fma(distance * shift.y, camera.up()));
    }

    /** Returns how far a box about zero sticks out of one side of a view whose tip is at zero. */
    private double reach(Vector3dc halfSize, Vector3dc side, double slope) {
        return new Vector3d(side).fma(-slope, camera.forward()).absolute().dot(halfSize);
    }
}
