package org.ragnavoxel.vulkan.internal.section;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.vulkan.internal.device.CopyList;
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
    private final LightingVolumes volumes;
    private final MaterialTable materials;
    private final LightChanges lightChanges;
    private final DetailBudget budget = new DetailBudget();
    private final List<QuadPool.@Nullable Range> ranges = new ArrayList<>();
    private final List<QuadPool.Range> released = new ArrayList<>();
    private final BitSet freeSlots = new BitSet();
    private final float[] splitMetres = new float[Units.MAX_LEVEL + 1];
    private long quadsResident;
    private long bytesResident;
    private long mostBytes = Long.MAX_VALUE;
    private int rangesRetired;
    private int liquid;
    private float liquidMetres;
    private float viewDistanceMetres = Float.POSITIVE_INFINITY;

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
        volumes = new LightingVolumes(scope, gpu, submissions, table);
        materials = new MaterialTable(scope, gpu, submissions);
        lightChanges = new LightChanges(scope, gpu, submissions);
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
        viewDistanceMetres = metres;
    }

    @Override
    public int upload(SectionKey key, SectionMesh mesh) {
        guard.run();
        requireDrawable(key, mesh);
        long treeBytes = (long) mesh.occupancy().length * Long.BYTES;
        QuadPool.Range range = pool.allocate(treeBytes + (long) mesh.quadCount() * Long.BYTES);
        if (range == null) {
            budget.refuse(bytesResident);
            return NO_ROOM;
        }
        long offset = staging.reserve(range.bytes());
        if (offset == Ring.FULL) {
            range.close();
            return NO_ROOM;
        }
        staging.put(offset, mesh.occupancy(), mesh.quads(), range.page().buffer(), range.offset());
        int slot = freeSlots.nextSetBit(0);
        if (slot < 0) {
            slot = ranges.size();
            ranges.add(range);
        } else {
            freeSlots.clear(slot);
            ranges.set(slot, range);
        }
        table.put(slot, key, mesh, range.address() + treeBytes, range.address());
        bytesResident += range.bytes();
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
        if (!table.isShown(handle)) {
            volumes.add(handle);
        }
        table.show(handle, SURFACE_GROUPS | (capMask << SectionMesh.CAPS));
    }

    @Override
    public void hide(int handle) {
        requireLive(handle);
        if (table.isShown(handle)) {
            volumes.remove(handle);
            table.show(handle, 0);
        }
    }

    @Override
    public void release(int handle) {
        QuadPool.Range range = requireLive(handle);
        hide(handle);
        retire(range);
        bytesResident -= range.bytes();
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
    public void markEdited(Vector3ic minVoxel, Vector3ic maxVoxel) {
        guard.run();
        lightChanges.addEdit(minVoxel, maxVoxel);
    }

    @Override
    public void setSplitDistance(int level, float metres) {
        guard.run();
        splitMetres[level] = metres;
    }

    @Override
    public double affordableDetail() {
        guard.run();
        return budget.review(bytesResident, rangesRetired > 0);
    }

    @Override
    public void setImmersion(int id, float metres) {
        guard.run();
        liquid = id;
        liquidMetres = metres;
    }

    /** Returns the id of the liquid that the camera is in, or 0. */
    public int liquid() {
        return liquid < materials.size() ? liquid : 0;
    }

    public float liquidMetres() {
        return liquidMetres;
    }

    public LightingVolumes volumes() {
        return volumes;
    }

    public LightChanges lightChanges() {
        return lightChanges;
    }

    public float splitMetres(int level) {
        return splitMetres[level];
    }

    /** Returns the level below the first that is ever split, or 0 if none is. */
    public int finestLevel() {
        for (int level = 1; level <= Units.MAX_LEVEL; level++) {
            if (splitMetres[level] > 0) {
                return level - 1;
            }
        }
        return 0;
    }

    public SectionTable table() {
        return table;
    }

    public MaterialTable materials() {
        return materials;
    }

    public float viewDistanceMetres() {
        return viewDistanceMetres;
    }

    public long quadsResident() {
        return quadsResident;
    }

    public int pageCount() {
        return pool.pageCount();
    }

    /** Returns the memory that the pages of meshes have taken. */
    public long pageBytes() {
        return pool.bytes();
    }

    /** Lets the pages grow to some size, and has frames give pages back above a larger one. */
    public void setRoom(long growTo, long shrinkAbove) {
        pool.setLimit(growTo);
        budget.setRoom(growTo);
        mostBytes = shrinkAbove;
    }

    /** Returns whether staged or released meshes wait for a submission. */
    public boolean awaitsSubmission() {
        return staging.hasPending() || !released.isEmpty();
    }

    /** Lists the copies of staged quads, which changes nothing that is drawn. */
    public void listMeshes(CopyList copies) {
        // Not before: a copy into a range may wait in the ring while other work is submitted.
        for (QuadPool.Range range : released) {
            submissions.retire(
                    () -> {
                        range.close();
                        rangesRetired--;
                    });
        }
        released.clear();
        staging.list(copies);
    }

    /** Lists every change since the last frame. */
    public void listChanges(CopyList copies) {
        vacate(copies);
        listMeshes(copies);
        // Not before: no copy into the page may be waiting when its meshes are read.
        pool.shrinkTo(mostBytes);
        table.list(copies);
        volumes.list(copies);
        materials.list(copies);
    }

    boolean isLive(int handle) {
        return handle >= 0 && handle < ranges.size() && !freeSlots.get(handle);
    }

    /**
     * Moves the meshes of a page that is to be freed, and asks for less detail if they are stuck.
     */
    private void vacate(CopyList copies) {
        QuadPool.Page page = pool.leaving();
        for (int slot = 0; page != null && slot < ranges.size(); slot++) {
            QuadPool.Range from = ranges.get(slot);
            if (from == null || !from.page().equals(page)) {
                continue;
            }
            QuadPool.Range to = pool.allocate(from.bytes());
            if (to == null) {
                budget.refuse(Math.min(bytesResident, pool.bytes() - page.buffer().size()));
                return;
            }
            copies.add(page.buffer(), from.offset(), to.page().buffer(), to.offset(), to.bytes());
            volumes.remove(slot);
            table.move(slot, to.address() - from.address());
            if (table.isShown(slot)) {
                volumes.add(slot);
            }
            ranges.set(slot, to);
            retire(from);
        }
    }

    private void retire(QuadPool.Range range) {
        rangesRetired++;
        released.add(range);
    }

    private QuadPool.Range requireLive(int handle) {
        guard.run();
        QuadPool.Range range = isLive(handle) ? ranges.get(handle) : null;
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
        long most = staging.capacity() / Long.BYTES - mesh.occupancy().length;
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
