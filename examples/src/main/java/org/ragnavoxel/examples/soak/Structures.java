package org.ragnavoxel.examples.soak;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** What the players build, as primitives. Each takes the point on the ground under its middle. */
final class Structures {
    private static final double HUT_METRES = 3;
    private static final double STOREY_METRES = 2;
    private static final double WALL_METRES = 0.25;
    private static final double TANK_METRES = 1.5;

    private Structures() {}

    /** Returns a room on four posts. */
    static PrimitiveSet hut(Land land, Vector3dc ground) {
        var hut = PrimitiveSet.builder();
        for (Vector3d post : posts(ground)) {
            double foot = Math.min(land.heightAt(post.x, post.z), ground.y()) - 1;
            hut.add(box(post, foot - post.y, STOREY_METRES / 2, WALL_METRES, land.stone()));
        }
        double inner = HUT_METRES - 2 * WALL_METRES;
        double top = 2 * STOREY_METRES;
        return hut.add(box(ground, STOREY_METRES, top, HUT_METRES, land.stone()))
                .add(box(ground, STOREY_METRES + WALL_METRES, top, inner, Palette.AIR))
                .build();
    }

    /** Returns the middle of each of a hut's posts. */
    static List<Vector3d> posts(Vector3dc ground) {
        double out = (HUT_METRES - WALL_METRES) / 2;
        return IntStream.range(0, 4)
                .mapToObj(
                        corner ->
                                new Vector3d(
                                                corner % 2 == 0 ? out : -out,
                                                STOREY_METRES / 2,
                                                corner / 2 == 0 ? out : -out)
                                        .add(ground))
                .toList();
    }

    /** Returns two open tanks, with a dam between them. */
    static PrimitiveSet dam(Land land, Vector3dc ground) {
        var dam = PrimitiveSet.builder();
        for (int side : new int[] {-1, 1}) {
            Vector3d tank = inTank(ground, side * 0.5);
            dam.add(box(tank, -2, 0.75, TANK_METRES + 2 * WALL_METRES, land.stone()))
                    .add(box(tank, -WALL_METRES, 0.75, TANK_METRES, Palette.AIR));
        }
        return dam.build();
    }

    /** Returns a point just over the tanks' floor: 0 is in the dam, and 1 in the far wall. */
    static Vector3d inTank(Vector3dc ground, double along) {
        return new Vector3d(along * (TANK_METRES + WALL_METRES), 0.5, 0).add(ground);
    }

    private static Primitive box(Vector3dc at, double from, double to, double width, int id) {
        return Primitive.box(
                at.add(0, (from + to) / 2, 0, new Vector3d()),
                new Vector3d(width, to - from, width),
                id);
    }
}
