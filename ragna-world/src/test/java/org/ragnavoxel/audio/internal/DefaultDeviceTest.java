package org.ragnavoxel.audio.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.audio.Audios;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.testing.ChildJvm;

/** In a JVM of its own, where OpenAL Soft may use only a driver that reaches no sound card. */
class DefaultDeviceTest {
    public static void main(String[] arguments) {
        try (Mixer mixer = Mixer.onDefaultDevice(JobSystem.global())) {
            var audio = Audios.of(mixer);
            Voice voice = audio.play(Sound.mono(new float[80], 8000));
            while (voice.isPlaying()) {
                // No time passes until the worker has answered, however slow the machine.
                mixer.update(new Camera(), mixer.isOpening() ? 0 : 0.001);
            }
            IO.println("played, device " + audio.hasDevice());
        }
    }

    /** With no file to write to, the wave driver has no device. */
    @ParameterizedTest
    @CsvSource({"null, true", "wave, false"})
    void aSoundPlaysToItsEndWithOrWithoutADevice(String driver, boolean found) throws Exception {
        ProcessBuilder java = ChildJvm.of(DefaultDeviceTest.class, "-XX:TieredStopAtLevel=1");
        java.environment().put("ALSOFT_DRIVERS", driver);
        List<String> output = ChildJvm.run(java);
        assertTrue(output.contains("played, device " + found), output::toString);
    }
}
