package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.BufferedReader;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.ragnavoxel.testing.ChildJvm;

class ExitGuardTest {
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs signals")
    void aSignalStopsTheApplicationBeforeTheJvmExits() throws Exception {
        Process java = start("run");
        try (BufferedReader output = java.inputReader()) {
            assertEquals("started", output.readLine());
            java.toHandle().destroy();
            assertEquals("stopped", output.readLine());
        } finally {
            java.destroyForcibly();
        }
    }

    @Test
    void aHookMayExitTheJvm() throws Exception {
        Process java = start("exit");
        try (BufferedReader output = java.inputReader()) {
            assertEquals("started", output.readLine());
            assertNull(output.readLine());
            assertEquals(7, java.waitFor());
        } finally {
            java.destroyForcibly();
        }
    }

    private static Process start(String mode) throws IOException {
        return ChildJvm.of(Child.class, "-XX:TieredStopAtLevel=1", mode)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    static final class Child {
        private Child() {}

        @SuppressWarnings("SystemExitOutsideMain")
        public static void main(String[] args) {
            var app = new RecordingApplication();
            app.hooks.put("start", () -> System.out.println("started"));
            app.hooks.put("stop", () -> System.out.println("stopped"));
            app.hooks.put(
                    "update",
                    args[0].equals("exit") ? () -> System.exit(7) : app.backend.log::clear);
            app.run();
        }
    }
}
