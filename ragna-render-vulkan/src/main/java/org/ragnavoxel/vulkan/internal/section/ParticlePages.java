package org.ragnavoxel.vulkan.internal.section;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.render.internal.ParticleSink;

/**
 * Gives each new particle a place, without knowing anything of those on the GPU. Places come in
 * pages of one effect each, and a page is free once its last particle has had the longest life.
 */
public final class ParticlePages implements ParticleSink {
    public static final int PLACES = 64;

    /**
     * Particles of one emission that the GPU has yet to hear of.
     *
     * @param first which of the emission's particles has the first place
     * @param end the place after the last
     * @param clock when the emission ended
     * @param seed that of the first
     */
    record Birth(Emission emission, int first, int end, double clock, int seed) {}

    static final class Page {
        final int number;
        final ParticleEffect effect;
        final List<Birth> births = new ArrayList<>(1);

        /** How many places the GPU has filled. */
        int sent;

        int taken;
        double expiry;

        Page(int number, ParticleEffect effect) {
            this.number = number;
            this.effect = effect;
        }
    }

    private final List<Page> pages = new ArrayList<>();
    private final Map<ParticleEffect, Page> open = new HashMap<>();
    private final BitSet numbers = new BitSet();
    private double clock;
    private int seeds;
    private int count;

    @Override
    public void advance(double seconds) {
        clock += seconds;
        for (int i = pages.size() - 1; i >= 0; i--) {
            if (pages.get(i).expiry < clock) {
                free(i);
            }
        }
    }

    @Override
    public void emit(Emission emission) {
        for (int first = 0; first < emission.count(); ) {
            Page page = open.get(emission.effect());
            if (page == null || page.taken == PLACES) {
                page = start(emission.effect());
            }
            int more = Math.min(PLACES - page.taken, emission.count() - first);
            page.taken += more;
            page.expiry = clock + emission.effect().maxSeconds();
            page.births.add(new Birth(emission, first, page.taken, clock, seeds));
            first += more;
            seeds += more;
            count += more;
        }
    }

    @Override
    public int count() {
        return count;
    }

    double clock() {
        return clock;
    }

    List<Page> pages() {
        return pages;
    }

    /** Returns the place after the highest in use. */
    int end() {
        return numbers.length() * PLACES;
    }

    private Page start(ParticleEffect effect) {
        if (pages.size() == Particles.MAX / PLACES) {
            int soonest = 0;
            for (int i = 1; i < pages.size(); i++) {
                soonest = pages.get(i).expiry < pages.get(soonest).expiry ? i : soonest;
            }
            free(soonest);
        }
        var page = new Page(numbers.nextClearBit(0), effect);
        numbers.set(page.number);
        pages.add(page);
        open.put(effect, page);
        return page;
    }

    private void free(int index) {
        Page page = pages.get(index);
        pages.set(index, pages.getLast());
        pages.removeLast();
        numbers.clear(page.number);
        open.remove(page.effect, page);
        count -= page.taken;
    }
}
