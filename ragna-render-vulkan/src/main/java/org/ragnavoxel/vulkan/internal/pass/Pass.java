package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.vulkan.internal.device.CopyList;

/**
 * One step of a frame. Its constructor declares its shaders, images and buffers to a {@link
 * PassSetup}, and {@link Passes} gives it its place. Each method is called for every pass in turn.
 */
interface Pass {
    /** Adds what must be copied to the GPU first. */
    default void listUploads(Frame frame, CopyList copies) {}

    /** Puts the pass's constants, and grows or fills its own buffers. It runs no shader. */
    default void prepare(Frame frame) {}

    /** Runs the pass's shaders. Each sees all that was written before it. */
    void record(Frame frame);
}
