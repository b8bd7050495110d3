package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** Finds how far towards the sun the terrain reaches, so that shadow rays can end early. */
public final class SunBoundsPass implements Pass {
    /** The texels across a map. */
    public static final int EDGE = 48;

    private final Shader shader;
    private final SectionStore store;
    private int start;

    SunBoundsPass(PassSetup setup) {
        shader = setup.shader("sun_bounds");
        store = setup.store();
        setup.buffer("SUN_BOUNDS", (_, _) -> 2L * EDGE * EDGE * Integer.BYTES);
    }

    /** A new buffer needs no clearing: whatever a texel holds can only make a ray longer. */
    @Override
    public void prepare(Frame frame) {
        start = EDGE * EDGE - start;
        frame.constants().put("sunBounds", frame.buffer("SUN_BOUNDS")).put("sunBoundsStart", start);
    }

    @Override
    public void record(Frame frame) {
        int groups = Math.ceilDiv(store.table().slots(), WorkGroup.WIDTH * WorkGroup.HEIGHT);
        // The next map is cleared even if there is no section.
        frame.groups(shader, Math.max(groups, 1), 1);
    }
}
