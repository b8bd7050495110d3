package org.ragnavoxel.vulkan.internal.section;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.internal.ActorSink.Light;

class LampSwitchesTest {
    private final Set<Long> places = new HashSet<>();
    private final LampSwitches switches =
            new LampSwitches(lamp -> places.add(Math.round(lamp.position.x)));

    @Test
    void onlyALampThatComesOrGoesIsReported() {
        assertEquals(Set.of(0L, 10L, 20L), next(lamp(0, 1), lamp(10, 1), lamp(20, 1)));
        assertEquals(Set.of(10L), next(lamp(0, 1), lamp(20, 1)));
        assertEquals(Set.of(30L), next(lamp(30, 1), lamp(0, 1), lamp(20, 1)));
        assertEquals(Set.of(), next(lamp(30, 1), lamp(0, 1), lamp(20, 1)));
        assertEquals(Set.of(0L, 20L, 30L), next());
    }

    @Test
    void aLampThatFlickersOrIsCarriedIsNotSwitchedButOneThatJumpsIs() {
        next(lamp(0, 1));
        assertEquals(Set.of(), next(lamp(0.2, 1.15f)));
        assertEquals(Set.of(0L), next(lamp(0.2, 0.5f)));
        assertEquals(Set.of(0L, 5L), next(lamp(5, 0.5f)));
    }

    private Set<Long> next(Light... lamps) {
        places.clear();
        switches.compare(List.of(lamps), lamps.length);
        return places;
    }

    private static Light lamp(double x, float intensity) {
        var light = new Light();
        light.position.x = x;
        light.colour.set(intensity);
        light.range = 10;
        return light;
    }
}
