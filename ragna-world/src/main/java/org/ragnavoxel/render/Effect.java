package org.ragnavoxel.render;

/**
 * A part of the picture that can be switched. Each {@link Quality} has a preset of them. Later
 * releases may add constants, so give a {@code switch} a default.
 */
public enum Effect {
    /** Soft shadows of the sun and the moon. */
    SHADOWS,
    /** Light from as much of the sky as a place can see, and its first bounce. Caves are dark. */
    SKY_VISIBILITY,
    /** Darkening in creases and corners, down to single voxels. */
    AMBIENT_OCCLUSION,
    /** Sunlight in the air near the camera, with its shadows. */
    LIGHT_SHAFTS,
    /** Shadows of the nearest point lights. */
    LIGHT_SHADOWS,
    /**
     * The world mirrored in water, glass and polished surfaces, which else mirror the sky alone.
     */
    REFLECTIONS,
    /** A layer of drifting cloud. */
    CLOUDS,
    /** A glow around what is bright. */
    BLOOM,
    /** An exposure that follows the picture's brightness. */
    AUTO_EXPOSURE,
    /** Temporal anti-aliasing. */
    ANTI_ALIASING,
    /** Skipping what is hidden behind nearer things. It changes no pixel. */
    OCCLUSION_CULLING,
    /** The shadows that {@link #CLOUDS} cast on the world. */
    CLOUD_SHADOWS
}
