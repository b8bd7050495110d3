package org.ragnavoxel.vulkan.internal.section;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.joml.Matrix3f;
import org.joml.Quaternionf;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.ragnavoxel.occupancy.internal.OccupancyTree;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.ActorSink.Pose;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Holds a frame's objects and lights until the camera is known, and then sends them relative to it,
 * as {@code Instance} in sections.glsl.
 */
public final class Actors implements ActorSink {
    /** Position, rotation and scale. */
    private static final int POSE = 8;

    private final SectionStore store;
    private final Runnable guard;
    private final Records instances;
    private final Lights lights;
    private final ObjectBoxes boxes;
    private final Quaternionf rotation = new Quaternionf();
    private final Matrix3f axes = new Matrix3f();
    private final Vector3f middle = new Vector3f();
    private final Vector3f zero = new Vector3f();
    private final Vector3f half = new Vector3f();
    private double[] poses = {};
    private int[] sections = {};
    private int[] palettes = {};
    private int[] patternOrigins = {};
    private final BitSet held = new BitSet();
    private int firstHeld;
    private int count;
    private long clusters;

    /** Makes a list whose calls first run {@code guard}, which throws on misuse. */
    public Actors(
            Scope scope, Gpu gpu, Submissions submissions, SectionStore store, Runnable guard) {
        this.store = store;
        this.guard = guard;
        instances = new Records(scope, gpu, submissions, 2 * POSE + 8);
        lights = new Lights(scope, gpu, submissions, store);
        boxes = new ObjectBoxes(scope, gpu, submissions);
    }

    @Override
    public int acquirePalette(Palette palette) {
        guard.run();
        return store.materials().acquire(Objects.requireNonNull(palette, "palette"));
    }

    @Override
    public void releasePalette(int number) {
        guard.run();
        store.materials().release(number);
    }

    @Override
    public void clear() {
        guard.run();
        count = 0;
        lights.clear();
        held.clear();
    }

    @Override
    public void draw(int section, int palette, Pose now, Pose before) {
        if (count == MAX_INSTANCES) {
            throw new IllegalStateException(
                    "A frame draws at most " + MAX_INSTANCES + " sections of objects");
        }
        if (count == sections.length) {
            sections = Arrays.copyOf(sections, 2 * count + 256);
            palettes = Arrays.copyOf(palettes, sections.length);
            patternOrigins = Arrays.copyOf(patternOrigins, 3 * sections.length);
            poses = Arrays.copyOf(poses, 2 * POSE * sections.length);
        }
        held.set(count, now.held);
        sections[count] = section;
        palettes[count] = palette;
        patternOrigins[3 * count] = now.patternX;
        patternOrigins[3 * count + 1] = now.patternY;
        patternOrigins[3 * count + 2] = now.patternZ;
        keep(now, 2 * POSE * count);
        keep(before, 2 * POSE * count + POSE);
        count++;
    }

    @Override
    public void light(Light light) {
        lights.add(light);
    }

    public Lights lights() {
        return lights;
    }

    public GpuBuffer instanceBuffer() {
        return instances.buffer();
    }

    public GpuBuffer boxBuffer() {
        return boxes.nodes().buffer();
    }

    /** Returns how many the last {@link #list} sent. */
    public int instanceCount() {
        return instances.count();
    }

    /** Returns how many the last {@link #list} sent. */
    public int boxCount() {
        return boxes.nodes().count();
    }

    /** Returns where the held instances begin, which the last {@link #list} sent after the rest. */
    public int firstHeld() {
        return firstHeld;
    }

    /** Returns the most clusters that the instances of the last {@link #list} can need. */
    public long clusters() {
        return clusters;
    }

    /** Sends the objects. It comes after the store's changes. */
    public void list(CopyList copies, Vector3dc camera) {
        instances.clear();
        clusters = 0;
        for (int i = held.nextClearBit(0); i < count; i = held.nextClearBit(i + 1)) {
            addInstance(i, camera);
        }
        firstHeld = instances.count();
        for (int i = held.nextSetBit(0); i >= 0; i = held.nextSetBit(i + 1)) {
            addInstance(i, camera);
        }
        instances.list(copies);
        boxes.list(copies);
    }

    private void keep(Pose pose, int at) {
        poses[at] = pose.qx;
        poses[at + 1] = pose.qy;
        poses[at + 2] = pose.qz;
        poses[at + 3] = pose.qw;
        poses[at + 4] = pose.x;
        poses[at + 5] = pose.y;
        poses[at + 6] = pose.z;
        poses[at + 7] = pose.scale;
    }

    private void addInstance(int index, Vector3dc camera) {
        // The shaders check no bounds, so what has been released since must not reach them.
        if (!store.isLive(sections[index]) || !store.materials().isAcquired(palettes[index])) {
            return;
        }
        SectionTable table = store.table();
        int slot = sections[index];
        int instance = instances.count();
        int at = instances.touch(instance);
        for (int from = 2 * POSE * index; from < 2 * POSE * (index + 1); from += POSE) {
            for (int part = 0; part < 4; part++) {
                at = instances.put(at, poses[from + part]);
            }
            at = putPosition(instances, at, poses, from + 4, camera);
            at = instances.put(at, poses[from + 7]);
        }
        instances.words()[at] = slot;
        instances.words()[at + 1] = store.materials().first(palettes[index]);
        instances.words()[at + 2] = table.level(slot);
        System.arraycopy(patternOrigins, 3 * index, instances.words(), at + 4, 3);
        clusters += table.clusters(slot);
        if (table.bounds(slot) != 0 && !held.get(index)) {
            addBox(instance, slot, 2 * POSE * index, camera);
        }
    }

    private void addBox(int instance, int slot, int pose, Vector3dc camera) {
        SectionTable table = store.table();
        long bounds = table.bounds(slot);
        float halfCell = 0.5f * (1 << table.level(slot));
        for (int axis = 0; axis < 3; axis++) {
            int low = OccupancyTree.low(bounds, axis);
            int high = OccupancyTree.high(bounds, axis);
            middle.setComponent(axis, table.corner(slot, axis) + (low + high) * halfCell);
            half.setComponent(axis, (high - low) * halfCell);
        }
        rotation.set(
                (float) poses[pose],
                (float) poses[pose + 1],
                (float) poses[pose + 2],
                (float) poses[pose + 3]);
        axes.rotation(rotation).scale((float) poses[pose + 7]).transform(middle);
        zero.set(
                (float) ((poses[pose + 4] - camera.x()) * Units.VOXELS_PER_METRE),
                (float) ((poses[pose + 5] - camera.y()) * Units.VOXELS_PER_METRE),
                (float) ((poses[pose + 6] - camera.z()) * Units.VOXELS_PER_METRE));
        middle.add(zero);
        half.set(
                Math.abs(axes.m00) * half.x
                        + Math.abs(axes.m10) * half.y
                        + Math.abs(axes.m20) * half.z,
                Math.abs(axes.m01) * half.x
                        + Math.abs(axes.m11) * half.y
                        + Math.abs(axes.m21) * half.z,
                Math.abs(axes.m02) * half.x
                        + Math.abs(axes.m12) * half.y
                        + Math.abs(axes.m22) * half.z);
        boxes.add(instance, middle, half);
        if (table.isEmitting(slot)) {
            lights.addInstance(slot, zero, rotation, (float) poses[pose + 7]);
        }
    }

    private static int putPosition(
            Records to, int at, double[] metres, int from, Vector3dc camera) {
        to.put(at, (metres[from] - camera.x()) * Units.VOXELS_PER_METRE);
        to.put(at + 1, (metres[from + 1] - camera.y()) * Units.VOXELS_PER_METRE);
        return to.put(at + 2, (metres[from + 2] - camera.z()) * Units.VOXELS_PER_METRE);
    }
}
