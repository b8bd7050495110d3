package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.Processes;
import org.ragnavoxel.testing.Skips;

/** The refusals that skip a test off Linux are the ones that the engine really gives. */
class SkipsTest {
    static final class Validated {
        public static void main(String[] args) {
            var settings = ApplicationSettings.builder().headless(true).validate(true).build();
            try (var game = new Application(settings)) {
                game.start();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"VK_DRIVER_FILES, driver", "VK_LAYER_PATH, layers"})
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Needs a driver and the layers to hide")
    void aMissingDriverOrLayerSkipsATestExceptOnLinux(
            String variable, String reason, @TempDir Path empty) {
        var java = Processes.java("-cp", Processes.CLASS_PATH, Validated.class.getName());
        java.environment().put(variable, empty.toString());
        var failure = assertThrows(AssertionError.class, () -> Processes.run(java, empty));

        assertSame(failure, Skips.judge(failure, OS.LINUX));
        var skip = assertInstanceOf(TestAbortedException.class, Skips.judge(failure, OS.WINDOWS));
        assertTrue(skip.getMessage().contains(reason), failure::getMessage);
    }

    @Test
    void anyOtherFailureStays() {
        var failure = new AssertionError("The picture is black");
        assertSame(failure, Skips.judge(failure, OS.MAC));
    }
}
