package org.ragnavoxel.audio.internal;

import static org.lwjgl.openal.SOFTSystemEvents.ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT;
import static org.lwjgl.openal.SOFTSystemEvents.ALC_PLAYBACK_DEVICE_SOFT;
import static org.lwjgl.openal.SOFTSystemEvents.alcEventCallbackSOFT;
import static org.lwjgl.openal.SOFTSystemEvents.alcEventControlSOFT;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.lwjgl.openal.ALC;
import org.ragnavoxel.core.jobs.JobSystem;

/** The system's sound devices. A worker opens each, as a sound server may be slow. */
final class SystemDevices implements DeviceSource {
    private static final System.Logger LOG = System.getLogger(Mixer.class.getName());

    // OpenAL Soft takes one callback for the whole process.
    private static final AtomicBoolean LISTENING = new AtomicBoolean();
    private static final AtomicInteger CHANGES = new AtomicInteger();

    private final JobSystem jobs;
    private volatile boolean silent;

    SystemDevices(JobSystem jobs) {
        this.jobs = jobs;
    }

    @Override
    public CompletableFuture<@Nullable Device> open(@Nullable Device previous) {
        return jobs.submitUrgent(() -> replace(previous));
    }

    @Override
    public int changes() {
        return CHANGES.get();
    }

    private @Nullable Device replace(@Nullable Device previous) {
        // First, as some drivers let only one user have a card.
        if (previous != null) {
            previous.close();
        }
        try {
            Device device = openAndListen();
            silent = false;
            return device;
        } catch (LinkageError | IllegalStateException e) {
            LOG.log(
                    silent ? Level.DEBUG : Level.INFO,
                    "The game runs with no sound: {0}",
                    e.getMessage());
            silent = true;
            return null;
        }
    }

    /** In this order, since PulseAudio's first answer is reported as a change. */
    private static Device openAndListen() {
        try {
            return Device.openDefault();
        } finally {
            listen();
        }
    }

    private static void listen() {
        if (ALC.getCapabilities().ALC_SOFT_system_events && !LISTENING.getAndSet(true)) {
            alcEventCallbackSOFT(
                    (_, kind, _, _, _, _) -> {
                        if (kind == ALC_PLAYBACK_DEVICE_SOFT) {
                            CHANGES.incrementAndGet();
                        }
                    },
                    0);
            alcEventControlSOFT(new int[] {ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT}, true);
        }
    }
}
