package org.ragnavoxel.vulkan.internal.section;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** Keeps section meshes on the GPU. A handle is a slot of the section table. */
public final class SectionStore implements SectionSink {
    private static final int ALL_FACES = (1 << Quad.FACES) - 1;
    private static final int SURFACE_GROUPS =
            (ALL_FACES << SectionMesh.OPAQUE) | (ALL_FACES << SectionMesh.TRANSLUCENT);

    private final Submissions submissions;
    private final Runnable guard;
    private final Staging staging;
    private final QuadPool pool;
    private final SectionTable table;
    private final MaterialTable materials;
    private final List<QuadPool.@Nullable Range> ranges = new ArrayList<>();
    private final BitSet freeSlots = new BitSet();
    private final float[] splitMetres = new float[Units.MAX_LEVEL + 1];
    private long quadsResident;
    private float viewDistance = Float.POSITIVE_INFINITY;

    /** Makes a store whose every call first runs {@code guard}, which throws on misuse. */
    public SectionStore(
            Scope scope,
            Gpu gpu,
            Submissions submissions,
            int stagingBytes,
            int pageBytes,
            Runnable guard) {
        this.submissions = submissions;
        this.guard = guard;
        staging = new Staging(scope, gpu, submissions, stagingBytes);
        pool = new QuadPool(scope, gpu, pageBytes);
        table = new SectionTable(scope, gpu, submissions);
        materials = new MaterialTable(scope, gpu, submissions);
    }

    @Override
    public void setPalette(Palette palette) {
        guard.run();
        materials.set(palette);
    }

    @Override
    public void setViewDistance(float metres) {
        guard.run();
        if (!(metres > 0)) {
            throw new IllegalArgumentException(
                    "The view distance must be above 0 metres, not " + metres);
        }
        viewDistance = metres;
    }

    @Override
    public int upload(SectionKey key, SectionMesh mesh) {
        guard.run();
        requireDrawable(key, mesh);
        long bytes = (long) mesh.quadCount() * Long.BYTES;
        long offset = staging.reserve(bytes);
        if (offset == Ring.FULL) {
            return NO_ROOM;
        }
        QuadPool.Range range = pool.allocate(bytes);
        staging.put(offset, mesh.quads(), range.page().buffer(), range.offset());
        int slot = freeSlots.nextSetBit(0);
        if (slot < 0) {
            slot = ranges.size();
            ranges.add(range);
        } else {
            freeSlots.clear(slot);
            ranges.set(slot, range);
        }
        table.put(slot, key, mesh, range.address());
        quadsResident += mesh.quadCount();
        return slot;
    }

    @Override
    public void show(int handle, int capMask) {
        requireLive(handle);
        if ((capMask & ~ALL_FACES) != 0) {
            throw new IllegalArgumentException(
                    "A cap mask has one bit for each of six faces, so it cannot be " + capMask);
        }
        table.show(handle, SURFACE_GROUPS | (capMask << SectionMesh.CAPS));
    }

    @Override
    public void hide(int handle) {
        requireLive(handle);
        table.show(handle, 0);
    }

    @Override
    public void release(int handle) {
        submissions.retire(requireLive(handle));
        table.show(handle, 0);
        quadsResident -= table.quadCount(handle);
        ranges.set(handle, null);
        freeSlots.set(handle);
    }

    @Override
    public void markRefinable(int handle) {
        requireLive(handle);
        table.markRefinable(handle);
    }

    @Override
    public void setSplitDistance(int level, float metres) {
        guard.run();
        splitMetres[level] = metres;
    }

    public float splitMetres(int level) {
        return splitMetres[level];
    }

    public SectionTable table() {
        return table;
    }

    public MaterialTable materials() {
        return materials;
    }

    public float viewDistance() {
        return viewDistance;
    }

    public long quadsResident() {
        return quadsResident;
    }

    public int pageCount() {
        return pool.pageCount();
    }

    public boolean hasStagedQuads() {
        return staging.hasPending();
    }

    /** Records the copies of staged quads, which changes nothing that is drawn. */
    public void recordQuads(Commands commands) {
        staging.record(commands);
    }

    /** Records every change since the last frame. */
    public void recordChanges(Commands commands) {
        staging.record(commands);
        table.record(commands);
        materials.record(commands);
    }

    private QuadPool.Range requireLive(int handle) {
        guard.run();
        QuadPool.Range range = handle >= 0 && handle < ranges.size() ? ranges.get(handle) : null;
        if (range == null) {
            throw new IllegalArgumentException(
                    "Section handle " + handle + " was released or never given out");
        }
        return range;
    }

    /** The shaders check no bounds, so a mesh whose groups overrun its quads must not get there. */
    private void requireDrawable(SectionKey key, SectionMesh mesh) {
        if (key.level() < 0 || key.level() > Units.MAX_LEVEL) {
            throw new IllegalArgumentException(
                    "The level of %s is not from 0 to %d".formatted(key, Units.MAX_LEVEL));
        }
        long most = staging.capacity() / Long.BYTES;
        if (mesh.quadCount() == 0 || mesh.quadCount() > most) {
            throw new IllegalArgumentException(
                    "The mesh of %s has %d quads, and must have from 1 to %d"
                            .formatted(key, mesh.quadCount(), most));
        }
        boolean ordered =
                mesh.groupStart(0) == 0 && mesh.groupStart(SectionMesh.GROUPS) == mesh.quadCount();
        for (int group = 0; group < SectionMesh.GROUPS; group++) {
            ordered &= mesh.groupStart(group) <= mesh.groupStart(group + 1);
        }
        if (!ordered) {
            throw new IllegalArgumentException(
                    "The groups in the mesh of " + key + " do not cover its quads in order");
        }
    }
}
