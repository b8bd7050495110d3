package org.ragnavoxel.audio.internal;

import static org.lwjgl.openal.ALC10.ALC_FREQUENCY;
import static org.lwjgl.openal.SOFTLoopback.ALC_FLOAT_SOFT;
import static org.lwjgl.openal.SOFTLoopback.ALC_FORMAT_CHANNELS_SOFT;
import static org.lwjgl.openal.SOFTLoopback.ALC_FORMAT_TYPE_SOFT;
import static org.lwjgl.openal.SOFTLoopback.ALC_STEREO_SOFT;
import static org.lwjgl.openal.SOFTLoopback.alcLoopbackOpenDeviceSOFT;
import static org.lwjgl.openal.SOFTLoopback.alcRenderSamplesSOFT;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.Audios;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.voxel.query.VoxelReader;

/** Audio on a device that mixes into an array when it is asked to. */
final class Loopback implements AutoCloseable {
    static final int RATE = 48_000;
    static final int LEFT = 0;
    static final int RIGHT = 1;

    private final long handle = alcLoopbackOpenDeviceSOFT((ByteBuffer) null);
    final Device device = deviceOn(handle);
    final CompletableFuture<Device> opened = new CompletableFuture<>();
    final Mixer mixer = new Mixer(_ -> opened);
    final Audio audio = Audios.of(mixer);
    final Camera camera = new Camera();
    VoxelReader terrain;
    float[] heard = {};
    private double lastSeconds;

    static Device deviceOn(long handle) {
        int[] stereo = {
            ALC_FORMAT_CHANNELS_SOFT,
            ALC_STEREO_SOFT,
            ALC_FORMAT_TYPE_SOFT,
            ALC_FLOAT_SOFT,
            ALC_FREQUENCY,
            RATE,
            0
        };
        return new Device(handle, stereo);
    }

    static Sound tone(double hertz, double seconds) {
        return Sound.mono(sine(hertz, seconds), RATE);
    }

    static float[] sine(double hertz, double seconds) {
        float[] samples = new float[(int) (seconds * RATE)];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (float) (0.25 * Math.sin(2 * Math.PI * hertz * i / RATE));
        }
        return samples;
    }

    /** Returns the amplitude of one frequency in a channel of stereo samples. */
    static double amplitude(float[] stereo, int channel, double hertz, int rate) {
        double real = 0;
        double imaginary = 0;
        for (int i = 0; i < stereo.length / 2; i++) {
            real += stereo[2 * i + channel] * Math.cos(2 * Math.PI * hertz * i / rate);
            imaginary += stereo[2 * i + channel] * Math.sin(2 * Math.PI * hertz * i / rate);
        }
        return 4 * Math.hypot(real, imaginary) / stereo.length;
    }

    /** Ends a frame, and then listens for some time. */
    Loopback listen(double seconds) {
        opened.complete(device);
        mixer.update(camera, terrain, lastSeconds);
        while (!device.streamsAreFull()) {
            LockSupport.parkNanos(100_000);
        }
        lastSeconds = seconds;
        heard = new float[2 * (int) Math.round(seconds * RATE)];
        alcRenderSamplesSOFT(handle, heard, heard.length / 2);
        return this;
    }

    /** Listens once the device has faded to the latest settings. */
    Loopback settle() {
        return listen(0.05).listen(0.1);
    }

    double level(int channel, double hertz) {
        return amplitude(heard, channel, hertz, RATE);
    }

    double power() {
        double sum = 0;
        for (float sample : heard) {
            sum += sample * sample;
        }
        return sum / heard.length;
    }

    double level(double hertz) {
        return Math.hypot(level(LEFT, hertz), level(RIGHT, hertz));
    }

    @Override
    public void close() {
        mixer.close();
    }
}
