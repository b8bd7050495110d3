package org.ragnavoxel.objects.internal;

import java.util.Arrays;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.IntColumn;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.ActorSink.Pose;

/** Hands the renderer the lights, from the one that matters most at the camera on. */
final class LightList {
    private static final Field<IntColumn> COLOUR = Field.ofInt(PointLight.class, "colour");
    private static final Field<FloatColumn> INTENSITY =
            Field.ofFloat(PointLight.class, "intensity");
    private static final Field<FloatColumn> RANGE = Field.ofFloat(PointLight.class, "rangeMetres");

    /** A light's values are x, y, z, red, green, blue and range. */
    private static final int STRIDE = 7;

    private final float[] linear = new float[256];
    private final Motion motion;
    private final Query<?> lights;
    private final Consumer<ChunkView> gather = this::gather;
    private final Vector3d eye = new Vector3d();
    private double[] values = {};

    /** Each holds the bits of a light's importance, which sort as it does, above its number. */
    private long[] ranks = {};

    private int count;

    LightList(World world, Motion motion) {
        this.motion = motion;
        lights = world.query(Transform.class).with(PointLight.class);
        for (int i = 0; i < linear.length; i++) {
            double srgb = i / 255.0;
            linear[i] =
                    (float)
                            (srgb <= 0.04045
                                    ? srgb / 12.92
                                    : Math.pow((srgb + 0.055) / 1.055, 2.4));
        }
    }

    int drawn() {
        return Math.min(count, ActorSink.MAX_LIGHTS);
    }

    void draw(ActorSink sink, Vector3dc camera) {
        eye.set(camera);
        count = 0;
        lights.forEachChunk(gather);
        Arrays.sort(ranks, 0, count);
        for (int i = count - 1; i >= count - drawn(); i--) {
            int at = (int) ranks[i] * STRIDE;
            sink.light(
                    values[at],
                    values[at + 1],
                    values[at + 2],
                    (float) values[at + 3],
                    (float) values[at + 4],
                    (float) values[at + 5],
                    (float) values[at + 6]);
        }
    }

    private void gather(ChunkView chunk) {
        if (ranks.length < count + chunk.count()) {
            ranks = Arrays.copyOf(ranks, 2 * (count + chunk.count()));
            values = Arrays.copyOf(values, ranks.length * STRIDE);
        }
        motion.place(chunk);
        IntColumn colours = chunk.column(COLOUR);
        FloatColumn intensities = chunk.column(INTENSITY);
        FloatColumn ranges = chunk.column(RANGE);
        for (int row = 0; row < chunk.count(); row++) {
            float intensity = intensities.get(row);
            float range = ranges.get(row);
            if (!Float.isFinite(intensity + range)) {
                throw new IllegalStateException(
                        "The PointLight of " + chunk.entity(row) + " is not finite");
            }
            if (intensity > 0 && range > 0) {
                add(motion.pose(row), colours.get(row), intensity, range);
            }
        }
    }

    private void add(Pose pose, int colour, float intensity, float range) {
        float red = linear[(colour >> 16) & 255] * intensity;
        float green = linear[(colour >> 8) & 255] * intensity;
        float blue = linear[colour & 255] * intensity;
        int at = count * STRIDE;
        values[at] = pose.x;
        values[at + 1] = pose.y;
        values[at + 2] = pose.z;
        values[at + 3] = red;
        values[at + 4] = green;
        values[at + 5] = blue;
        values[at + 6] = range;
        // The root keeps a lamp's flicker from outweighing its distance and its range.
        double strength = Math.sqrt(red + green + blue) * range;
        float importance = (float) (strength / (1 + eye.distanceSquared(pose.x, pose.y, pose.z)));
        ranks[count] = ((long) Float.floatToRawIntBits(importance) << 32) | count;
        count++;
    }
}
