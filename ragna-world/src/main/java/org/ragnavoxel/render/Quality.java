package org.ragnavoxel.render;

/**
 * How much of the picture is traded for speed. Later releases may add constants, so give a {@code
 * switch} a default.
 */
public enum Quality {
    /** For software drivers and weak GPUs: cells of up to 6 pixels. */
    LOW(6),
    /** For most GPUs: cells of up to 3 pixels. */
    MEDIUM(3),
    /** For fast GPUs: cells of up to 1.5 pixels. */
    HIGH(1.5f);

    private final float cellPixels;

    Quality(float cellPixels) {
        this.cellPixels = cellPixels;
    }

    /** Returns how many pixels wide a cell may appear before a finer level is drawn. */
    public float cellPixels() {
        return cellPixels;
    }

    /** Returns whether an effect is on unless {@link RendererConfig#withEffect} says otherwise. */
    public boolean includes(Effect effect) {
        return this != LOW || (effect != Effect.LIGHT_SHAFTS && effect != Effect.REFLECTIONS);
    }
}
