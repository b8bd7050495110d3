package org.ragnavoxel.objects.internal;

import java.util.Arrays;
import java.util.function.Consumer;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.IntColumn;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.SpotLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.ActorSink.Light;
import org.ragnavoxel.render.internal.ActorSink.Pose;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/**
 * Hands the renderer the lights that matter most at the camera. They keep their order from frame to
 * frame, as the renderer remembers by number which of them were hidden.
 */
final class LightList {
    /** The fields that both kinds of light have. */
    private record Kind(
            String name,
            Field<IntColumn> colour,
            Field<FloatColumn> intensity,
            Field<FloatColumn> range,
            Field<FloatColumn> radius) {
        static Kind of(Class<? extends Record> type) {
            return new Kind(
                    type.getSimpleName(),
                    Field.ofInt(type, "colour"),
                    Field.ofFloat(type, "intensity"),
                    Field.ofFloat(type, "rangeMetres"),
                    Field.ofFloat(type, "radiusMetres"));
        }
    }

    /** A held light stays this near the eye, so that it does not sink into a wall either. */
    private static final double HELD_METRES = 0.25;

    private static final Kind POINT = Kind.of(PointLight.class);
    private static final Kind SPOT = Kind.of(SpotLight.class);
    private static final Field<FloatColumn> INNER = Field.ofFloat(SpotLight.class, "innerRadians");
    private static final Field<FloatColumn> OUTER = Field.ofFloat(SpotLight.class, "outerRadians");

    private final Motion motion;
    private final Query<?> points;
    private final Query<?> spots;
    private final Consumer<ChunkView> gatherPoints = this::gatherPoints;
    private final Consumer<ChunkView> gatherSpots = this::gatherSpots;
    private final Vector3d eye = new Vector3d();
    private final Quaternionf rotation = new Quaternionf();
    private Light[] lights = {};

    /** Each holds the bits of a light's importance, which sort as it does, above its number. */
    private long[] ranks = {};

    private int count;

    LightList(World world, Motion motion) {
        this.motion = motion;
        points = world.query(Transform.class).with(PointLight.class);
        spots = world.query(Transform.class).with(SpotLight.class);
    }

    int drawn() {
        return Math.min(count, ActorSink.MAX_LIGHTS);
    }

    void draw(ActorSink sink, Vector3dc camera) {
        eye.set(camera);
        count = 0;
        points.forEachChunk(gatherPoints);
        spots.forEachChunk(gatherSpots);
        long least = 0;
        if (count > drawn()) {
            Arrays.setAll(ranks, i -> i < count ? rankOf(i) : 0);
            Arrays.sort(ranks, 0, count);
            least = ranks[count - drawn()];
        }
        for (int i = 0; i < count; i++) {
            if (rankOf(i) >= least) {
                sink.light(lights[i]);
            }
        }
    }

    private long rankOf(int index) {
        Light light = lights[index];
        // The root keeps a lamp's flicker from outweighing its distance and its range.
        double strength = Math.sqrt(light.colour.x + light.colour.y + light.colour.z) * light.range;
        float importance = (float) (strength / (1 + eye.distanceSquared(light.position)));
        return ((long) Float.floatToRawIntBits(Math.abs(importance)) << 32) | index;
    }

    private void gatherPoints(ChunkView chunk) {
        gather(chunk, false);
    }

    private void gatherSpots(ChunkView chunk) {
        gather(chunk, true);
    }

    private void gather(ChunkView chunk, boolean spot) {
        reserve(count + chunk.count());
        motion.place(chunk);
        Kind kind = spot ? SPOT : POINT;
        IntColumn colours = chunk.column(kind.colour);
        FloatColumn intensities = chunk.column(kind.intensity);
        FloatColumn ranges = chunk.column(kind.range);
        FloatColumn radii = chunk.column(kind.radius);
        for (int row = 0; row < chunk.count(); row++) {
            Light light = lights[count];
            float intensity = intensities.get(row);
            light.range = ranges.get(row);
            light.radius = Math.max(radii.get(row), 0);
            light.innerRadians = spot ? chunk.column(INNER).get(row) : Light.ALL_SIDES;
            light.outerRadians = spot ? chunk.column(OUTER).get(row) : Light.ALL_SIDES;
            if (!Float.isFinite(intensity + light.range + light.radius)
                    || !Float.isFinite(light.innerRadians + light.outerRadians)) {
                throw new IllegalStateException(
                        "The %s of %s is not finite".formatted(kind.name, chunk.entity(row)));
            }
            if (intensity > 0 && light.range > 0) {
                int rgb = colours.get(row);
                light.colour.set(Srgb.red(rgb), Srgb.green(rgb), Srgb.blue(rgb)).mul(intensity);
                Pose pose = motion.pose(row);
                light.position.set(pose.x, pose.y, pose.z);
                if (motion.track(row).held) {
                    double share = Math.min(1, HELD_METRES / eye.distance(light.position));
                    eye.lerp(light.position, share, light.position);
                }
                rotation.set(pose.qx, pose.qy, pose.qz, pose.qw).transform(0, 0, -1, light.axis);
                count++;
            }
        }
    }

    private void reserve(int wanted) {
        int had = lights.length;
        if (had < wanted) {
            ranks = new long[2 * wanted];
            lights = Arrays.copyOf(lights, 2 * wanted);
            for (int i = had; i < lights.length; i++) {
                lights[i] = new Light();
            }
        }
    }
}
