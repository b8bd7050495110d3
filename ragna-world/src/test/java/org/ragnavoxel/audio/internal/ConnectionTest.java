package org.ragnavoxel.audio.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.openal.SOFTLoopback.alcLoopbackOpenDeviceSOFT;
import static org.lwjgl.openal.SOFTLoopback.alcRenderSamplesSOFT;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.Audios;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.render.Camera;

/** A mixer on a machine whose default device changes, goes and comes back. */
class ConnectionTest implements DeviceSource {
    private static final double FRAME = 0.1;

    @AutoClose private final Mixer mixer = new Mixer(this);
    private final Audio audio = Audios.of(mixer);
    private boolean plugged = true;
    private int changes;
    private int tries;
    private long handle;

    @Override
    public CompletableFuture<Device> open(Device previous) {
        NativeCache.prepareLwjgl();
        tries++;
        if (previous != null) {
            previous.close();
        }
        handle = plugged ? alcLoopbackOpenDeviceSOFT((ByteBuffer) null) : 0;
        return CompletableFuture.completedFuture(plugged ? Loopback.deviceOn(handle) : null);
    }

    @Override
    public int changes() {
        return changes;
    }

    @Test
    void aVoiceGoesOnFromWhereItWasOnTheNewDefault() {
        float[] rising = Loopback.sine(900, 3);
        System.arraycopy(Loopback.sine(500, 1), 0, rising, 0, Loopback.RATE);
        audio.play(Sound.mono(rising, Loopback.RATE));
        assertTrue(level(0.7, 500) > 0.1);
        changes++;
        assertTrue(level(0.6, 900) > 0.1);
        assertEquals(2, tries);
    }

    @Test
    void soundComesBackAfterAFailedReopening() {
        audio.play(Loopback.tone(500, 1)).setLooping(true);
        assertTrue(level(0.3, 500) > 0.1);
        plugged = false;
        changes++;
        assertEquals(0, level(300, 500));
        assertFalse(audio.hasDevice());
        plugged = true;
        assertTrue(level(8.5, 500) > 0.1);
    }

    @Test
    void aMachineWithoutSoundIsAskedEverLessOftenUntilADeviceComes() {
        plugged = false;
        audio.play(Loopback.tone(500, 1)).setLooping(true);
        assertEquals(0, level(3600, 500));
        assertEquals(6, tries);
        plugged = true;
        changes++;
        assertTrue(level(0.3, 500) > 0.1);
    }

    /** Runs frames for some time, and returns what the last one played of a frequency. */
    private double level(double seconds, double hertz) {
        var camera = new Camera();
        float[] heard = new float[2 * (int) (FRAME * Loopback.RATE)];
        for (long frame = Math.round(seconds / FRAME); frame > 0; frame--) {
            mixer.update(camera, FRAME);
            if (handle != 0) {
                alcRenderSamplesSOFT(handle, heard, heard.length / 2);
            }
        }
        return Loopback.amplitude(heard, Loopback.LEFT, hertz, Loopback.RATE);
    }
}
