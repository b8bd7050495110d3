package org.ragnavoxel.vulkan.internal;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Picture;

/** Facts about pictures. */
final class Pixels {
    /** What {@link #idOf} makes of the sky, or of anything else that is pale. */
    static final int PALE = 0;

    private Pixels() {}

    static int centre(Picture picture) {
        return picture.rgb(picture.width() / 2, picture.height() / 2);
    }

    /** Returns the colour of the pixel that shows a point. */
    static int at(Picture picture, Camera camera, double x, double y, double z) {
        Vector3d to = new Vector3d(x, y, z).sub(camera.position());
        double scale =
                picture.height()
                        / (2 * Math.tan(camera.fieldOfView() / 2) * to.dot(camera.forward()));
        int column = (int) (picture.width() / 2.0 + to.dot(camera.right()) * scale);
        int row = (int) (picture.height() / 2.0 - to.dot(camera.up()) * scale);
        return picture.rgb(column, row);
    }

    static int red(int rgb) {
        return rgb >> 16;
    }

    static int green(int rgb) {
        return (rgb >> 8) & 0xFF;
    }

    static int blue(int rgb) {
        return rgb & 0xFF;
    }

    static int brightness(int rgb) {
        return (red(rgb) + green(rgb) + blue(rgb)) / 3;
    }

    /** Returns the largest difference in one channel. */
    static int distance(int a, int b) {
        return Math.max(
                Math.abs(red(a) - red(b)),
                Math.max(Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b))));
    }

    /** Returns which of the six pure colours in {@link Meshes} a pixel shows, in any light. */
    static int idOf(int rgb) {
        int bar = Math.max(red(rgb), Math.max(green(rgb), blue(rgb))) * 4 / 10;
        boolean red = red(rgb) > bar;
        boolean green = green(rgb) > bar;
        boolean blue = blue(rgb) > bar;
        if (red) {
            return green ? (blue ? PALE : Meshes.YELLOW) : blue ? Meshes.MAGENTA : Meshes.RED;
        }
        return green ? (blue ? Meshes.CYAN : Meshes.GREEN) : Meshes.BLUE;
    }

    static int[] all(Picture picture) {
        return IntStream.range(0, picture.width() * picture.height())
                .map(i -> picture.rgb(i % picture.width(), i / picture.width()))
                .toArray();
    }

    static int count(Picture picture, int id) {
        return (int) Arrays.stream(all(picture)).filter(rgb -> idOf(rgb) == id).count();
    }
}
