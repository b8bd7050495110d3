package org.ragnavoxel.vulkan.internal.section;

import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.ragnavoxel.occupancy.internal.Emitters;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.ActorSink.Light;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Sends a frame's lamps, and after them the emissive faces of the sections nearest to the camera,
 * as {@code Lamp} in lamps.glsl. Lengths are voxels, and positions are from the camera.
 */
public final class Lights {
    private static final int WORDS = 20;

    /** A lamp gives {@code GAIN / (metres * metres + SOFTENING)} of its colour. */
    private static final double GAIN = 2.5;

    private static final double SOFTENING = 0.25;

    /** A section with emissive faces: of the terrain, or of an object. */
    private static final class Source {
        final Vector3f corner = new Vector3f();
        final Quaternionf rotation = new Quaternionf();
        int slot;
        float cellVoxels;
        float distance;
    }

    private final SectionTable table;
    private final Records records;
    private final LightGrid grid;
    private final List<Light> lamps = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final Vector3f position = new Vector3f();
    private final Vector3f colour = new Vector3f();
    private final Vector3f axis = new Vector3f();
    private final Vector3f half = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3d offset = new Vector3d();
    private final Comparator<Source> nearestFirst = (a, b) -> Float.compare(a.distance, b.distance);
    private final List<Source> ranked = new ArrayList<>();
    private int lampCount;
    private int sourceCount;
    private float emitterReach;

    Lights(Scope scope, Gpu gpu, Submissions submissions, SectionTable table) {
        this.table = table;
        records = new Records(scope, gpu, submissions, WORDS);
        grid = new LightGrid(scope, gpu, submissions);
    }

    public GpuBuffer buffer() {
        return records.buffer();
    }

    public GpuBuffer gridBuffer() {
        return grid.buffer();
    }

    public int lampCount() {
        return lampCount;
    }

    /** Returns how many lamps and emitters the last {@link #list} sent. */
    public int count() {
        return records.count();
    }

    /**
     * Returns the distance within which the last {@link #list} sent all emitters. It is measured to
     * the middle of a section of terrain, and to the zero of an object's model.
     */
    public float emitterReach() {
        return emitterReach;
    }

    /** Sends the lamps, and no more than some emitters. It comes after {@link Actors#list}. */
    public void list(CopyList copies, Vector3dc camera, int mostEmitters) {
        for (int slot = table.nextEmitting(0); slot >= 0; slot = table.nextEmitting(slot + 1)) {
            if (table.isShown(slot)) {
                addTerrain(slot, camera);
            }
        }
        emitterReach = reachFor(mostEmitters);
        records.clear();
        for (int i = 0; i < lampCount; i++) {
            putLamp(lamps.get(i), camera);
        }
        for (int i = 0; i < sourceCount; i++) {
            if (sources.get(i).distance < emitterReach) {
                putEmitters(sources.get(i));
            }
        }
        sourceCount = 0;
        records.list(copies);
        grid.list(copies, records, WORDS);
    }

    void clear() {
        lampCount = 0;
    }

    void add(Light light) {
        if (lampCount == ActorSink.MAX_LIGHTS) {
            throw new IllegalStateException(
                    "A frame holds at most " + ActorSink.MAX_LIGHTS + " lights");
        }
        if (lampCount == lamps.size()) {
            lamps.add(new Light());
        }
        lamps.get(lampCount++).set(light);
    }

    /** Adds a section of an object to the next {@link #list} alone. It must have emitters. */
    void addInstance(int slot, Vector3f zero, Quaternionfc turn, float scale) {
        Source source = nextSource(slot, scale);
        source.rotation.set(turn);
        source.corner.set(table.corner(slot, 0), table.corner(slot, 1), table.corner(slot, 2));
        source.corner.mul(scale).rotate(turn).add(zero);
        source.distance = zero.length();
    }

    private void addTerrain(int slot, Vector3dc camera) {
        Source source = nextSource(slot, 1);
        source.rotation.identity();
        offset.set(table.corner(slot, 0), table.corner(slot, 1), table.corner(slot, 2));
        source.corner.set(offset.fma(-VOXELS_PER_METRE, camera));
        source.distance = position.set(32 * source.cellVoxels).add(source.corner).length();
    }

    private Source nextSource(int slot, float scale) {
        if (sourceCount == sources.size()) {
            sources.add(new Source());
        }
        Source source = sources.get(sourceCount++);
        source.slot = slot;
        source.cellVoxels = scale * (1 << table.level(slot));
        return source;
    }

    private float reachFor(int mostEmitters) {
        ranked.clear();
        int all = 0;
        for (int i = 0; i < sourceCount; i++) {
            ranked.add(sources.get(i));
            all += Emitters.count(table.emitters(sources.get(i).slot));
        }
        if (all > mostEmitters) {
            ranked.sort(nearestFirst);
        }
        int emitters = 0;
        for (int i = 0; i < sourceCount; i++) {
            emitters += Emitters.count(table.emitters(ranked.get(i).slot));
            if (emitters > mostEmitters) {
                // A little short, so that the shaders' rounding leaves this section out too.
                return 0.9999f * ranked.get(i).distance;
            }
        }
        return Float.MAX_VALUE;
    }

    private void putLamp(Light lamp, Vector3dc camera) {
        position.set(lamp.position.sub(camera, offset).mul(VOXELS_PER_METRE));
        double squareMetre = VOXELS_PER_METRE * VOXELS_PER_METRE;
        colour.set(lamp.colour).mul((float) (GAIN * squareMetre));
        // The cone is a ramp over the cosine of the angle from the axis.
        double outer = Math.cos(lamp.outerRadians);
        double slope = 1 / Math.max(Math.cos(lamp.innerRadians) - outer, 1e-5);
        boolean allSides = lamp.innerRadians >= Light.ALL_SIDES;
        axis.set(lamp.axis).mul(allSides ? 0 : (float) slope);
        half.set(Math.min(lamp.radius, lamp.range) * VOXELS_PER_METRE);
        put(lamp.range * VOXELS_PER_METRE, SOFTENING * squareMetre, allSides ? 1 : -outer * slope);
    }

    private void putEmitters(Source source) {
        long[] lights = table.emitters(source.slot);
        float cell = source.cellVoxels;
        float faceOverPi = (float) (cell * cell / Math.PI);
        rotation.set(source.rotation);
        for (int light = 0; light < Emitters.count(lights); light++) {
            int face = Emitters.face(lights, light);
            for (int i = 0; i < 3; i++) {
                int low = Emitters.low(lights, light, i);
                int high = Emitters.high(lights, light, i);
                position.setComponent(i, 0.5f * (low + high) * cell);
                half.setComponent(i, 0.5f * (high - low) * cell);
                colour.setComponent(i, Emitters.power(lights, light, i) * faceOverPi);
                axis.setComponent(i, Quad.normal(face, i));
            }
            position.rotate(rotation).add(source.corner);
            axis.rotate(rotation);
            put(
                    table.emitterRange(source.slot) * cell,
                    Emitters.area(lights, light) * faceOverPi,
                    half.get(face >> 1));
        }
    }

    private void put(double range, double softening, double bias) {
        int at = records.touch(records.count());
        at = put(at, position, range);
        at = put(at, colour, softening);
        at = put(at, axis, bias);
        at = put(at, half, half.length());
        put(at, position.set(rotation.x, rotation.y, rotation.z), rotation.w);
    }

    private int put(int at, Vector3f vector, double scalar) {
        records.put(at, vector.x);
        records.put(at + 1, vector.y);
        records.put(at + 2, vector.z);
        return records.put(at + 3, scalar);
    }
}
