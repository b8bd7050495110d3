package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.render.internal.SectionSink;
import org.ragnavoxel.sections.internal.SectionSource.Built;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;

/** Meshes a group of sections and uploads them hidden, then puts them all into the tree at once. */
abstract class MeshTask extends Task {
    private final SectionSink sink;
    private final List<Section> uploaded = new ArrayList<>();
    private List<Built> built = List.of();

    MeshTask(Need need, Cost cost, SectionSink sink) {
        super(need, cost);
        this.sink = sink;
    }

    /** Runs on a worker. */
    abstract List<Built> build();

    abstract void install(Section[] sections);

    @Override
    protected final void work() {
        built = build();
    }

    @Override
    protected final boolean takeIn() {
        while (uploaded.size() < built.size()) {
            Built next = built.get(uploaded.size());
            int handle = Section.NO_MESH;
            if (next.mesh().quadCount() > 0) {
                handle = sink.upload(next.key(), next.mesh());
                if (handle == SectionSink.NO_ROOM) {
                    return false;
                }
            }
            uploaded.add(new Section(next.key(), handle, next.refinable()));
        }
        Section[] sections = uploaded.toArray(Section[]::new);
        uploaded.clear();
        built = List.of();
        install(sections);
        return true;
    }

    @Override
    protected final void abandon() {
        for (Section section : uploaded) {
            if (section.handle != Section.NO_MESH) {
                sink.release(section.handle);
            }
        }
        uploaded.clear();
    }
}
