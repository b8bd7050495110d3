package org.ragnavoxel.sections.internal;

import org.joml.Vector3i;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.render.internal.terrain.TerrainTarget;
import org.ragnavoxel.sections.internal.SectionBuilder.Built;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;

/** What every task of one view needs: the newest cells, the camera, and the way to the GPU. */
final class MeshingContext {
    final SectionBuilder builder;
    final SectionTree tree;
    final WorkQueue queue;
    final Viewpoints eye;
    Cells cells;
    DetailRule rule;

    private final SectionSink sink;
    private final Phases phases;
    private long bytesLeft;
    private long uploads;

    MeshingContext(
            Cells cells,
            DetailRule rule,
            TerrainTarget renderer,
            WorkQueue queue,
            Viewpoints eye,
            Phases phases) {
        this.cells = cells;
        this.rule = rule;
        sink = renderer.sections();
        this.queue = queue;
        this.eye = eye;
        this.phases = phases;
        builder = new SectionBuilder(phases);
        tree = new SectionTree(sink, renderer::isUsable);
    }

    void setRule(DetailRule wanted) {
        rule = wanted;
        for (int level = 0; level <= Units.MAX_LEVEL; level++) {
            sink.setSplitDistance(
                    level, level > cells.finestLevel() ? (float) wanted.splitMetres(level) : 0);
        }
    }

    /** Allows uploads until this many bytes have gone, however large the last mesh is. */
    void allowUploads(long bytes) {
        bytesLeft = bytes;
    }

    /** Returns the handle of a mesh that has quads, or {@link SectionSink#NO_ROOM}. */
    int upload(Built built) {
        if (bytesLeft <= 0) {
            return SectionSink.NO_ROOM;
        }
        long start = System.nanoTime();
        int handle = sink.upload(built.key(), built.mesh());
        phases.uploading.addSince(start);
        if (handle != SectionSink.NO_ROOM) {
            bytesLeft -= (long) Long.BYTES * built.mesh().quadCount();
            uploads++;
            if (built.refinable()) {
                sink.markRefinable(handle);
            }
        }
        return handle;
    }

    void markEdited(Box voxels) {
        sink.markEdited(
                new Vector3i(voxels.minX(), voxels.minY(), voxels.minZ()),
                new Vector3i(voxels.maxX(), voxels.maxY(), voxels.maxZ()));
    }

    long uploads() {
        return uploads;
    }

    double distanceTo(SectionKey key) {
        double edge = key.metres();
        return eye.distanceTo(key.x() * edge, key.y() * edge, key.z() * edge, edge);
    }

    boolean mayShow(SectionKey key) {
        double edge = key.metres();
        return eye.get(0).mayShow(key.x() * edge, key.y() * edge, key.z() * edge, edge);
    }

    /** The sections whose cells will soonest look largest come first. */
    double orderOf(SectionKey key) {
        double edge = key.metres();
        return eye.order(key.x() * edge, key.y() * edge, key.z() * edge, edge) / edge;
    }
}
