package org.ragnavoxel.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ragnavoxel.testing.Refusals.assertBadArgument;

import java.util.List;
import org.junit.jupiter.api.Test;

class PluginsTest {
    private interface Empty extends Plugin {
        @Override
        default void install(PluginContext context) {}
    }

    private record RainPlugin() implements Empty {}

    private record SnowPlugin() implements Empty {}

    private record Clouds() implements Empty {
        @Override
        public List<Class<? extends Plugin>> before() {
            return List.of(RainPlugin.class);
        }
    }

    private record Puddles() implements Empty {
        @Override
        public List<Class<? extends Plugin>> after() {
            return List.of(RainPlugin.class);
        }
    }

    private record Mist() implements Empty {
        @Override
        public List<Class<? extends Plugin>> after() {
            return List.of(Puddles.class);
        }

        @Override
        public List<Class<? extends Plugin>> before() {
            return List.of(Clouds.class);
        }
    }

    private record Wind(String name) implements Empty {}

    private final Plugins weather =
            Plugins.of(
                    new Wind("West"),
                    new Puddles(),
                    new RainPlugin(),
                    new Wind("East"),
                    new Clouds());

    @Test
    void theDeclaredOrderHoldsAndTheRestStaysAsListed() {
        assertEquals("[West, Clouds, Rain, Puddles, East]", weather.toString());
    }

    @Test
    void anOrderThatNamesAnAbsentPluginIsIgnored() {
        assertEquals("[West, Puddles, East, Clouds]", weather.without(RainPlugin.class).toString());
    }

    @Test
    void aReplacementKeepsTheOrderThatWasDeclaredForAndByTheOldPlugin() {
        assertEquals(
                "[West, North, Snow, Puddles, East]",
                weather.replacing(RainPlugin.class, new SnowPlugin())
                        .replacing(Clouds.class, new Wind("North"))
                        .toString());
    }

    @Test
    void aCycleIsSpelledOut() {
        assertBadArgument(
                "Puddles follows Rain follows Clouds follows Mist follows Puddles.",
                () -> weather.with(new Mist()));
    }

    @Test
    void otherClashesNameTheirCause() {
        assertBadArgument("two plugins named 'Rain'", () -> weather.with(new RainPlugin()));
        assertBadArgument("SnowPlugin among [West,", () -> weather.without(SnowPlugin.class));
        assertBadArgument(
                "West, East are all", () -> weather.replacing(Wind.class, new SnowPlugin()));
    }
}
