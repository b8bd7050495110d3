package org.ragnavoxel.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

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
        assertRefused(
                "Puddles follows Rain follows Clouds follows Mist follows Puddles.",
                () -> weather.with(new Mist()));
    }

    @Test
    void otherClashesNameTheirCause() {
        assertRefused("two plugins named 'Rain'", () -> weather.with(new RainPlugin()));
        assertRefused("SnowPlugin among [West,", () -> weather.without(SnowPlugin.class));
        assertRefused("West, East are all", () -> weather.replacing(Wind.class, new SnowPlugin()));
    }

    private static void assertRefused(String cause, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
