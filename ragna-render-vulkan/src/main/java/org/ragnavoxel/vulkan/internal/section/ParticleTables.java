package org.ragnavoxel.vulkan.internal.section;

import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import java.util.HashMap;
import java.util.Map;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.render.internal.ParticleSink.Emission;
import org.ragnavoxel.voxel.internal.colour.Srgb;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Sends a frame's pages, their effects and their births, as {@code Page}, {@code Effect} and {@code
 * Birth} in particles.glsl. Lengths there are voxels.
 */
public final class ParticleTables {
    private final ParticlePages source;
    private final Records pages;
    private final Records effects;
    private final Records births;
    private final Map<ParticleEffect, Integer> effectNumbers = new HashMap<>();
    private double clock;
    private double seconds;

    public ParticleTables(Scope scope, Gpu gpu, Submissions submissions, ParticlePages source) {
        this.source = source;
        pages = new Records(scope, gpu, submissions, 6);
        effects = new Records(scope, gpu, submissions, 28);
        births = new Records(scope, gpu, submissions, 20);
    }

    /** Sends all pages. The frame must then run their shader, since a birth is sent only once. */
    public void list(CopyList copies) {
        seconds = source.clock() - clock;
        clock = source.clock();
        pages.clear();
        effects.clear();
        births.clear();
        effectNumbers.clear();
        source.pages().forEach(this::add);
        pages.list(copies);
        effects.list(copies);
        births.list(copies);
    }

    /** Returns the time between the last two lists. */
    public double seconds() {
        return seconds;
    }

    /** Returns how many the last list has. */
    public int pageCount() {
        return pages.count();
    }

    /** Returns how many particles the GPU must have room for. */
    public int places() {
        return source.end();
    }

    public GpuBuffer pages() {
        return pages.buffer();
    }

    public GpuBuffer effects() {
        return effects.buffer();
    }

    public GpuBuffer births() {
        return births.buffer();
    }

    private void add(ParticlePages.Page page) {
        int index = pages.count();
        pages.set(index, 0, page.number);
        pages.set(index, 1, effectNumbers.computeIfAbsent(page.effect, this::add));
        pages.set(index, 2, page.sent);
        pages.set(index, 3, page.taken);
        pages.set(index, 4, births.count());
        for (ParticlePages.Birth birth : page.births) {
            add(birth, page.sent);
            page.sent = birth.end();
        }
        page.births.clear();
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    private int add(ParticleEffect effect) {
        int index = effects.count();
        int at = putColour(effects.touch(index), effect.startColour());
        at = putColour(effects.put(at, effect.opacity()), effect.endColour());
        at = effects.put(at, effect.emission());
        Vector3dc wind = effect.wind();
        double[] lengths = {
            wind.x(),
            wind.y(),
            wind.z(),
            effect.turbulence(),
            effect.startMetres() / 2,
            effect.endMetres() / 2,
            effect.minSpeed(),
            effect.maxSpeed(),
            effect.radiusMetres(),
            effect.gravity()
        };
        for (double metres : lengths) {
            at = effects.put(at, metres * VOXELS_PER_METRE);
        }
        at = effects.put(effects.put(at, effect.minSeconds()), effect.maxSeconds());
        at = effects.put(at, Math.cos(effect.spreadRadians()));
        at = effects.put(effects.put(at, effect.drag()), effect.bounce());
        effects.words()[at] = effect.shape().ordinal();
        effects.words()[at + 1] = effect.collision().ordinal();
        return index;
    }

    private int putColour(int at, int rgb) {
        for (int channel = 0; channel < 3; channel++) {
            effects.put(at + channel, Srgb.linear(rgb, channel));
        }
        return at + 3;
    }

    /** The particle at a place p is the one that was born {@code share + p * step} of the way. */
    private void add(ParticlePages.Birth birth, int firstPlace) {
        Emission emission = birth.emission();
        int at = births.touch(births.count());
        Quaterniondc turn = emission.rotation();
        at = births.put(births.put(at, turn.x()), turn.y());
        at = births.put(births.put(at, turn.z()), turn.w());
        for (int axis = 0; axis < 3; axis++) {
            double end = emission.to().get(axis) * VOXELS_PER_METRE;
            births.words()[at + axis] = (int) Math.floor(end);
            births.put(at + 4 + axis, end - Math.floor(end));
            births.put(at + 8 + axis, emission.from().get(axis) * VOXELS_PER_METRE - end);
        }
        births.words()[at + 3] = birth.end();
        births.put(at + 7, emission.scale());
        births.words()[at + 11] = birth.seed() - firstPlace;
        at = births.put(at + 12, (birth.first() - firstPlace + 0.5) / emission.count());
        at = births.put(at, 1.0 / emission.count());
        births.put(births.put(at, emission.seconds()), clock - birth.clock());
    }
}
