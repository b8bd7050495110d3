package org.ragnavoxel.render.internal;

import java.util.Arrays;
import org.joml.Vector3d;
import org.ragnavoxel.render.Camera;

/** Lines in world metres, which become lines of the overlay once the frame's camera is known. */
public final class WorldLines {
    private static final double NEAR_METRES = 0.01;

    /** Lines are cut this far outside the picture, so that their ends do not show. */
    private static final double MARGIN = 1.05;

    /** A line's values are its two ends, its thickness in pixels and its colour. */
    private static final int STRIDE = 8;

    private final Vector3d a = new Vector3d();
    private final Vector3d b = new Vector3d();
    private double[] values = {};
    private int end;

    WorldLines() {}

    public void add(
            double x0,
            double y0,
            double z0,
            double x1,
            double y1,
            double z1,
            float pixels,
            int argb) {
        if (end == values.length) {
            values = Arrays.copyOf(values, 2 * end + STRIDE);
        }
        values[end++] = x0;
        values[end++] = y0;
        values[end++] = z0;
        values[end++] = x1;
        values[end++] = y1;
        values[end++] = z1;
        values[end++] = pixels;
        values[end++] = argb;
    }

    /** Adds what a camera sees of the lines to a list, and forgets them. */
    void project(Camera camera, int width, int height, OverlayList out) {
        double focal = height / (2 * Math.tan(camera.fieldOfView() / 2));
        double across = MARGIN * width / (2 * focal);
        double up = MARGIN * height / (2 * focal);
        for (int at = 0; at < end; at += STRIDE) {
            toView(camera, at, a);
            toView(camera, at + 3, b);
            if (clip(a.z - NEAR_METRES, b.z - NEAR_METRES)
                    && clip(a.z * across - a.x, b.z * across - b.x)
                    && clip(a.z * across + a.x, b.z * across + b.x)
                    && clip(a.z * up - a.y, b.z * up - b.y)
                    && clip(a.z * up + a.y, b.z * up + b.y)) {
                out.addShape(
                        OverlayList.LINE,
                        (int) values[at + 7],
                        (float) (width / 2.0 + focal * a.x / a.z),
                        (float) (height / 2.0 - focal * a.y / a.z),
                        (float) (width / 2.0 + focal * b.x / b.z),
                        (float) (height / 2.0 - focal * b.y / b.z),
                        (float) values[at + 6] / 2,
                        0);
            }
        }
        clear();
    }

    void clear() {
        end = 0;
    }

    /** Gives how far a point is to the camera's right, above it and in front of it. */
    private void toView(Camera camera, int at, Vector3d out) {
        out.set(values[at], values[at + 1], values[at + 2]).sub(camera.position());
        out.set(out.dot(camera.right()), out.dot(camera.up()), out.dot(camera.forward()));
    }

    /** Cuts the line at a plane, given its ends' heights above it. False if nothing is left. */
    private boolean clip(double heightOfA, double heightOfB) {
        if (heightOfA < 0 && heightOfB < 0) {
            return false;
        } else if (heightOfA < 0) {
            a.lerp(b, heightOfA / (heightOfA - heightOfB));
        } else if (heightOfB < 0) {
            b.lerp(a, heightOfB / (heightOfB - heightOfA));
        }
        return true;
    }
}
