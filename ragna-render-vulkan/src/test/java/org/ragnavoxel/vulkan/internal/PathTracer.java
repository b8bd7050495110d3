package org.ragnavoxel.vulkan.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.query.VoxelHit;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * A plain path tracer for matt voxels, which shares nothing with the renderer. As there, a white
 * surface that faces a light of 1 has a radiance of 1. Lengths are metres.
 */
final class PathTracer {
    private record Lamp(Vector3dc position, Vector3dc colour, double range) {}

    private static final double LIFT = 1e-4;
    private static final double FAR = 100;

    private final VoxelReader world;
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Lamp> lamps = new ArrayList<>();
    private Vector3dc towardsSun = new Vector3d(0, 1, 0);
    private Vector3dc sunlight = new Vector3d();
    private Function<Vector3dc, Vector3dc> sky = _ -> new Vector3d();

    PathTracer(VoxelReader world) {
        this.world = world;
    }

    void addLamp(Vector3dc position, Vector3dc colour, double range) {
        lamps.add(new Lamp(position, colour, range));
    }

    void setDaylight(Vector3dc towards, Vector3dc light, Function<Vector3dc, Vector3dc> radiance) {
        towardsSun = towards;
        sunlight = light;
        sky = radiance;
    }

    /** Returns one path's estimate of the radiance that comes back along a ray. */
    Vector3d radiance(Vector3dc origin, Vector3dc heading) {
        var sum = new Vector3d();
        var weight = new Vector3d(1);
        var at = new Vector3d(origin);
        var direction = new Vector3d(heading);
        for (int bounce = 0; ; bounce++) {
            VoxelHit hit = world.raycast(at, direction, FAR).orElse(null);
            if (hit == null) {
                return sum.fma(weight, sky.apply(direction));
            }
            Material material = world.palette().material(hit.id());
            Vector3dc normal = hit.normal();
            at.set(hit.point()).fma(LIFT, normal);
            weight.mul(linear(material.colour()));
            sum.fma(material.emission(), weight).fma(weight, directLight(at, normal));

            // Russian roulette.
            double survival = bounce < 3 ? 1 : Math.min(weight.get(weight.maxComponent()) * 3, 0.9);
            if (random.nextDouble() >= survival) {
                return sum;
            }
            weight.div(survival);
            double y = random.nextDouble(-1, 1);
            direction.set(Math.sqrt(1 - y * y), y, 0).rotateY(random.nextDouble(2 * Math.PI));
            direction.fma(1 + 1e-9, normal).normalize();
        }
    }

    static Vector3d linear(int rgb) {
        return new Vector3d(
                decode(Pixels.red(rgb)), decode(Pixels.green(rgb)), decode(Pixels.blue(rgb)));
    }

    private static double decode(int channel) {
        double srgb = channel / 255.0;
        return srgb <= 0.04045 ? srgb / 12.92 : Math.pow((srgb + 0.055) / 1.055, 2.4);
    }

    private Vector3d directLight(Vector3dc at, Vector3dc normal) {
        var sum = new Vector3d();
        double sunward = normal.dot(towardsSun);
        if (sunward > 0 && sunlight.length() > 0 && world.raycast(at, towardsSun, FAR).isEmpty()) {
            sum.fma(sunward, sunlight);
        }
        for (Lamp lamp : lamps) {
            Vector3d to = lamp.position.sub(at, new Vector3d());
            double metres = to.length();
            double facing = normal.dot(to) / metres;
            if (facing > 0 && metres < lamp.range && world.raycast(at, to, metres).isEmpty()) {
                double window = Math.pow(1 - Math.pow(metres / lamp.range, 4), 2);
                sum.fma(facing * window * 2.5 / (metres * metres + 0.25), lamp.colour);
            }
        }
        return sum;
    }
}
