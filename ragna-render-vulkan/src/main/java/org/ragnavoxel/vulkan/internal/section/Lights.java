package org.ragnavoxel.vulkan.internal.section;

import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import java.util.ArrayList;
import java.util.Arrays;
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
 * Sends a frame's lights as {@code Lamp} in lamps.glsl: the lamps, then a cluster for each of the
 * nearest sections that have emitters, and then the emitters of those clusters. Lengths are voxels,
 * and positions are from the camera.
 */
public final class Lights {
    private static final int WORDS = 20;

    /** A lamp gives {@code GAIN / (metres * metres + SOFTENING)} of its colour. */
    private static final double GAIN = 2.5;

    private static final double SOFTENING = 0.25;

    /** A cluster stands for its emitters from this many of its radii on. */
    private static final double CLUSTER_RADII = 4;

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
    private final LampSwitches switches;
    private final List<Light> lamps = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final Vector3f position = new Vector3f();
    private final Vector3f colour = new Vector3f();
    private final Vector3f axis = new Vector3f();
    private final Vector3f half = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3d offset = new Vector3d();
    private final Vector3f low = new Vector3f();
    private final Vector3f high = new Vector3f();
    private final Vector3f summed = new Vector3f();
    private final Vector3f lobe = new Vector3f();
    private float[] distances = {};
    private int lampCount;
    private int count;
    private int sourceCount;
    private float emitterReach;

    Lights(Scope scope, Gpu gpu, Submissions submissions, SectionStore store) {
        table = store.table();
        switches = new LampSwitches(store.lightChanges()::addLamp);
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

    /** Returns how many lamps and clusters the last {@link #list} sent. */
    public int count() {
        return count;
    }

    /**
     * Returns the distance within which the last {@link #list} sent all emitters. It is measured to
     * the middle of a section of terrain, and to the zero of an object's model.
     */
    public float emitterReach() {
        return emitterReach;
    }

    /** Sends the lamps, and no more than some clusters. It comes after {@link Actors#list}. */
    public void list(CopyList copies, Vector3dc camera, int mostClusters) {
        for (int slot = table.nextEmitting(0); slot >= 0; slot = table.nextEmitting(slot + 1)) {
            if (table.isShown(slot)) {
                addTerrain(slot, camera);
            }
        }
        switches.compare(lamps, lampCount);
        emitterReach = reachFor(mostClusters);
        records.clear();
        for (int i = 0; i < lampCount; i++) {
            putLamp(lamps.get(i), camera);
        }
        count = lampCount;
        for (int i = 0; i < sourceCount; i++) {
            count += sources.get(i).distance < emitterReach ? 1 : 0;
        }
        for (int i = 0, cluster = lampCount; i < sourceCount; i++) {
            if (sources.get(i).distance < emitterReach) {
                putCluster(cluster++, Math.max(count, records.count()), sources.get(i));
            }
        }
        sourceCount = 0;
        records.list(copies);
        grid.list(copies, records, count, WORDS);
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

    private float reachFor(int mostClusters) {
        if (sourceCount <= mostClusters) {
            return Float.MAX_VALUE;
        }
        if (distances.length < sourceCount) {
            distances = new float[2 * sourceCount];
        }
        for (int i = 0; i < sourceCount; i++) {
            distances[i] = sources.get(i).distance;
        }
        Arrays.sort(distances, 0, sourceCount);
        // A little short, so that the shaders' rounding leaves this section out too.
        return 0.9999f * distances[mostClusters];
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
        put(
                records.count(),
                lamp.range * VOXELS_PER_METRE,
                SOFTENING * squareMetre,
                allSides ? 1 : -outer * slope);
    }

    private void putCluster(int index, int firstEmitter, Source source) {
        int emitters = Emitters.count(table.emitters(source.slot));
        float range = table.emitterRange(source.slot) * source.cellVoxels;
        low.set(Float.MAX_VALUE);
        high.set(-Float.MAX_VALUE);
        summed.zero();
        lobe.zero();
        rotation.set(source.rotation);
        for (int i = 0; i < emitters; i++) {
            float softening = readEmitter(source, i);
            for (int at = 0; at < 3; at++) {
                low.setComponent(at, Math.min(low.get(at), position.get(at) - half.get(at)));
                high.setComponent(at, Math.max(high.get(at), position.get(at) + half.get(at)));
            }
            float thickness = Math.abs(half.dot(axis));
            position.rotate(rotation).add(source.corner);
            summed.add(colour);
            lobe.fma(colour.x + colour.y + colour.z, axis.rotate(rotation));
            put(firstEmitter + i, range, softening, thickness);
        }
        position.set(low).add(high).mul(0.5f).rotate(rotation).add(source.corner);
        float radius = half.set(high).sub(low).mul(0.5f).length();
        colour.set(summed);
        axis.set(lobe).div(summed.x + summed.y + summed.z);
        rotation.set(firstEmitter, emitters, 0, 0);
        put(index, range + radius, 0, emitters == 1 ? range + radius : CLUSTER_RADII * radius);
    }

    /** Sets the vectors to an emitter's, along its section's axes, and returns its softening. */
    private float readEmitter(Source source, int emitter) {
        long[] lights = table.emitters(source.slot);
        float cell = source.cellVoxels;
        float faceOverPi = (float) (cell * cell / Math.PI);
        for (int i = 0; i < 3; i++) {
            int from = Emitters.low(lights, emitter, i);
            int to = Emitters.high(lights, emitter, i);
            position.setComponent(i, 0.5f * (from + to) * cell);
            half.setComponent(i, 0.5f * (to - from) * cell);
            colour.setComponent(i, Emitters.power(lights, emitter, i) * faceOverPi);
            axis.setComponent(i, Quad.normal(Emitters.face(lights, emitter), i));
        }
        return Emitters.area(lights, emitter) * faceOverPi;
    }

    private void put(int index, double range, double softening, double bias) {
        int at = records.touch(index);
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
