package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.overlay.Overlay;

/** Outlines, in the world, what a click would change. */
final class Preview {
    private static final int COLOUR = 0xB0FFFFFF;
    private static final int SEGMENTS = 48;

    private Preview() {}

    static void draw(Sandbox game, Aim aim) {
        Shape.Placed placed = game.tools().preview(aim).orElse(null);
        if (placed == null) {
            return;
        }
        Overlay overlay = game.overlay();
        Vector3dc centre = placed.centre();
        if (placed.shape() == Shape.BALL) {
            double radius = placed.size().x() / 2;
            Vector3dc right = game.camera().right();
            ring(overlay, centre, radius, right, game.camera().up(), COLOUR);
            ring(
                    overlay,
                    centre,
                    radius,
                    right,
                    right.cross(0, 1, 0, new Vector3d()),
                    Canvas.faded(COLOUR, 0.45));
        } else {
            overlay.worldBox(
                    centre.fma(-0.5, placed.size(), new Vector3d()),
                    centre.fma(0.5, placed.size(), new Vector3d()),
                    COLOUR);
        }
    }

    private static void ring(
            Overlay overlay, Vector3dc centre, double radius, Vector3dc x, Vector3dc y, int argb) {
        Vector3d from = centre.fma(radius, x, new Vector3d());
        for (int i = 1; i <= SEGMENTS; i++) {
            double angle = 2 * Math.PI * i / SEGMENTS;
            Vector3d to =
                    centre.fma(radius * Math.cos(angle), x, new Vector3d())
                            .fma(radius * Math.sin(angle), y);
            overlay.worldLine(from, to, argb);
            from = to;
        }
    }
}
