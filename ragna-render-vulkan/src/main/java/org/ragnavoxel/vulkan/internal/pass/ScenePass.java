package org.ragnavoxel.vulkan.internal.pass;

import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** Hands the terrain and the objects to the shaders. */
final class ScenePass implements Pass {
    private final SectionStore store;
    private final Actors actors;

    ScenePass(PassSetup setup) {
        store = setup.store();
        actors = setup.actors();
        setup.bind("SECTIONS", () -> store.table().buffer());
        setup.bind("MATERIALS", () -> store.materials().buffer());
        setup.bind("VOLUMES", () -> store.volumes().buffer());
        setup.bind("INSTANCES", actors::instanceBuffer);
        setup.bind("BOXES", actors::boxBuffer);
    }

    @Override
    public void listUploads(Frame frame, CopyList copies) {
        store.listChanges(copies);
        actors.list(copies, frame.camera().position());
    }

    @Override
    public void prepare(Frame frame) {
        double height = frame.camera().position().y() * VOXELS_PER_METRE;
        frame.constants()
                .put("sectionSlots", store.table().slots())
                .put("instanceCount", actors.instanceCount())
                .put("boxCount", actors.boxCount())
                .put("materialCount", store.materials().size())
                .put("liquid", store.liquid())
                .put("liquidMetres", store.liquidMetres())
                .put("finestLevel", store.finestLevel())
                .put("ceiling", store.volumes().ceiling() - height);
    }

    @Override
    public void record(Frame frame) {}
}
