package org.ragnavoxel.vulkan.internal;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Picture;

/**
 * The radiance that a stage shows, found by undoing the tone curve. Bloom and the automatic
 * exposure must be off.
 */
final class LinearPicture {
    /** The last is what the stage is left at. */
    private static final List<Integer> STOPS = List.of(-4, 3, 0);

    private final Camera camera = new Camera();
    private final int width;
    private final int height;
    private final Vector3d[] pixels;

    /** Draws three more frames, and takes each pixel from the brightest that does not burn out. */
    LinearPicture(Stage stage) {
        width = stage.renderer.width();
        height = stage.renderer.height();
        pixels = new Vector3d[width * height];
        camera.setPosition(stage.camera.position())
                .setRotation(stage.camera.yaw(), stage.camera.pitch())
                .setFieldOfView(stage.camera.fieldOfView());
        int[] taken = new int[pixels.length];
        for (int stops : STOPS) {
            stage.renderer.configure(stage.renderer.config().withExposureStops(stops));
            Picture picture = stage.drawOn(1);
            for (int i = 0; i < pixels.length; i++) {
                int rgb = picture.rgb(i % width, i / width);
                if (pixels[i] == null || (stops > taken[i] && Pixels.distance(rgb, 0) < 210)) {
                    pixels[i] = untoned(PathTracer.linear(rgb)).mul(Math.pow(2, -stops));
                    taken[i] = stops;
                }
            }
        }
    }

    /** Returns the mean of a square of pixels. */
    Vector3d mean(int left, int top, int edge) {
        var sum = new Vector3d();
        for (int i = 0; i < edge * edge; i++) {
            sum.add(pixels[(top + i / edge) * width + left + i % edge]);
        }
        return sum.div(edge * edge);
    }

    /** Returns the mean of the 9 x 9 pixels around a point of the world. */
    Vector3d around(double x, double y, double z) {
        return along(new Vector3d(x, y, z).sub(camera.position()), 9);
    }

    /** Returns the mean of a square of pixels, as near to a direction as the picture goes. */
    Vector3d along(Vector3dc direction, int edge) {
        double scale = 1 / (pixelAngle() * Math.max(direction.dot(camera.forward()), 1e-6));
        double column = 0.5 * (width - edge + 1) + direction.dot(camera.right()) * scale;
        double row = 0.5 * (height - edge + 1) - direction.dot(camera.up()) * scale;
        return mean(
                (int) Math.clamp(column, 0, width - edge),
                (int) Math.clamp(row, 0, height - edge),
                edge);
    }

    /** Returns the direction through a place among the pixels. */
    Vector3d rayAt(double column, double row) {
        return new Vector3d(camera.forward())
                .fma((column - 0.5 * width) * pixelAngle(), camera.right())
                .fma((0.5 * height - row) * pixelAngle(), camera.up())
                .normalize();
    }

    private double pixelAngle() {
        return 2 * Math.tan(camera.fieldOfView() / 2) / height;
    }

    private static Vector3d untoned(Vector3dc shown) {
        var colour = new Vector3d(shown).add(1e-9, 1e-9, 1e-9);
        for (int i = 0; i < 16; i++) {
            colour.mul(new Vector3d(shown).add(1e-9, 1e-9, 1e-9).div(toned(colour)));
        }
        return colour;
    }

    /** As tone.comp has it. */
    private static Vector3d toned(Vector3dc radiance) {
        double bright = radiance.dot(0.2126, 0.7152, 0.0722);
        Vector3d colour = radiance.mul(1.08 * (bright + 0.02) / (bright + 0.03), new Vector3d());
        double peak = colour.get(colour.maxComponent());
        var each = new Vector3d(shoulder(colour.x), shoulder(colour.y), shoulder(colour.z));
        return colour.mul(shoulder(peak) / peak).lerp(each, 1 - 0.55 / (1 + 0.3 * peak));
    }

    private static double shoulder(double value) {
        return value > 0.5 ? 1 - 0.25 / value : value;
    }
}
