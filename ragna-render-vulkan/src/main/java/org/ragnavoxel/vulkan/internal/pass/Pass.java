package org.ragnavoxel.vulkan.internal.pass;

/** The parts of a frame that are timed, in order. */
enum Pass {
    UPLOAD,
    GEOMETRY,
    OCCLUSION,
    RELIEF,
    SHADOW,
    AMBIENT,
    DENOISE,
    LAMPS,
    LIGHT,
    TRANSLUCENT,
    RESOLVE,
    TONE,
    OVERLAY
}
