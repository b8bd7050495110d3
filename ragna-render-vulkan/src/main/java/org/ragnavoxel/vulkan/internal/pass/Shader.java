package org.ragnavoxel.vulkan.internal.pass;

import static org.ragnavoxel.render.Effect.AMBIENT_OCCLUSION;
import static org.ragnavoxel.render.Effect.ANTI_ALIASING;
import static org.ragnavoxel.render.Effect.AUTO_EXPOSURE;
import static org.ragnavoxel.render.Effect.CLOUDS;
import static org.ragnavoxel.render.Effect.LIGHT_SHADOWS;
import static org.ragnavoxel.render.Effect.LIGHT_SHAFTS;
import static org.ragnavoxel.render.Effect.OCCLUSION_CULLING;
import static org.ragnavoxel.render.Effect.REFLECTIONS;
import static org.ragnavoxel.render.Effect.SHADOWS;
import static org.ragnavoxel.render.Effect.SKY_VISIBILITY;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.ragnavoxel.render.Effect;

/** The compute shaders, each with the effects that it is compiled with or without. */
enum Shader {
    UPLOAD,
    ATMOSPHERE,
    CULL(OCCLUSION_CULLING),
    RASTER,
    RASTER_NARROW,
    PYRAMID,
    RELIEF(AMBIENT_OCCLUSION, ANTI_ALIASING),
    SHADOW(ANTI_ALIASING),
    AMBIENT(SKY_VISIBILITY, LIGHT_SHAFTS),
    DENOISE,
    LAMPS(LIGHT_SHADOWS, ANTI_ALIASING),
    LIGHT(SHADOWS, SKY_VISIBILITY, LIGHT_SHAFTS, REFLECTIONS, CLOUDS, ANTI_ALIASING),
    TRANSLUCENT(SHADOWS, SKY_VISIBILITY, LIGHT_SHAFTS, REFLECTIONS, CLOUDS, ANTI_ALIASING),
    RESOLVE(SKY_VISIBILITY, ANTI_ALIASING),
    BLOOM,
    EXPOSURE,
    TONE(Effect.BLOOM, AUTO_EXPOSURE, ANTI_ALIASING),
    UPSCALE,
    OVERLAY,
    HOLES;

    /** As {@link #bitOf} numbers them. */
    final int effects;

    Shader(Effect... effects) {
        this.effects = Arrays.stream(effects).mapToInt(Shader::bitOf).sum();
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    static int bitOf(Effect effect) {
        return 1 << effect.ordinal();
    }

    /** Returns those that any frame may need, on a device that draws with {@code raster}. */
    static Set<Shader> usualWith(Shader raster) {
        Set<Shader> usual = EnumSet.complementOf(EnumSet.of(RASTER, RASTER_NARROW, HOLES));
        usual.add(raster);
        return usual;
    }

    String file() {
        return name().toLowerCase(Locale.ROOT) + ".comp.spv";
    }
}
