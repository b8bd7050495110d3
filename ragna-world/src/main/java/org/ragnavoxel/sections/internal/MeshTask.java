package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.sections.internal.SectionBuilder.Built;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;

/** Meshes a group of sections and uploads them hidden, then hands them all over at once. */
abstract class MeshTask extends Task {
    private final MeshingContext context;
    private final SectionKey place;
    private final List<Section> uploaded = new ArrayList<>();
    private List<Built> built = List.of();

    MeshTask(Need need, Cost cost, MeshingContext context, SectionKey place) {
        super(need, cost);
        this.context = context;
        this.place = place;
    }

    /** Runs on a worker. */
    abstract List<Built> build();

    abstract void install(Section[] sections);

    @Override
    public final Region region() {
        return SectionBuilder.regionOf(place);
    }

    @Override
    protected double distance() {
        return context.distanceTo(place);
    }

    @Override
    protected double order() {
        return context.orderOf(place);
    }

    @Override
    protected final boolean isMissedInView() {
        return need() == Need.DETAIL ? context.mayShow(place) : super.isMissedInView();
    }

    @Override
    protected final void work() {
        built = build();
    }

    @Override
    protected final long resultBytes() {
        long quads = 0;
        for (Built section : built) {
            quads += section.mesh().quadCount();
        }
        return Long.BYTES * quads;
    }

    @Override
    protected final boolean takeIn() {
        while (uploaded.size() < built.size()) {
            Built next = built.get(uploaded.size());
            int quads = next.mesh().quadCount();
            int handle = Section.NO_MESH;
            if (quads > 0) {
                handle = context.upload(next);
                if (handle == SectionSink.NO_ROOM) {
                    return false;
                }
            }
            uploaded.add(new Section(next.key(), handle, quads, next.refinable()));
        }
        Section[] sections = uploaded.toArray(Section[]::new);
        uploaded.clear();
        built = List.of();
        install(sections);
        return true;
    }

    @Override
    protected final void abandon() {
        uploaded.forEach(context.tree::release);
        uploaded.clear();
    }
}
