package org.ragnavoxel.audio.internal;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the default device open: it follows a change of the default, replaces a device that is
 * lost, and tries again when none opens. One thread updates and closes it.
 */
final class Connection implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Mixer.class.getName());

    /** The pause between tries after a device has gone, which doubles up to the longest. */
    private static final double FIRST_PAUSE_SECONDS = 1;

    private static final double LONGEST_PAUSE_SECONDS = 8;

    /**
     * With no sound so far it grows from the longest without end, as ALSA complains of each try.
     */
    private static final double GROWTH_WITHOUT_SOUND = 4;

    private static final long CLOSING_SECONDS = 5;

    private final DeviceSource source;
    private @Nullable CompletableFuture<@Nullable Device> opening;
    private volatile @Nullable Device device;
    private int changesSeen;
    private boolean hadDevice;
    private double pause = LONGEST_PAUSE_SECONDS;
    private double sinceAsked = Double.POSITIVE_INFINITY;

    Connection(DeviceSource source) {
        this.source = source;
    }

    boolean hasDevice() {
        return device != null;
    }

    boolean isOpening() {
        return opening != null;
    }

    /**
     * Returns the device with its frame begun, or null if there is none now. A null comes between
     * any two devices.
     *
     * @param wanted whether there is anything to play, without which no first device is sought
     */
    @Nullable Device beginFrame(boolean wanted, double seconds) {
        sinceAsked += seconds;
        boolean changed = source.changes() != changesSeen;
        if (device == null && opening == null && wanted && (changed || sinceAsked >= pause)) {
            if (Double.isFinite(sinceAsked)) {
                pause =
                        hadDevice
                                ? Math.min(2 * pause, LONGEST_PAUSE_SECONDS)
                                : GROWTH_WITHOUT_SOUND * pause;
            }
            ask(null);
        }
        if (opening != null && opening.isDone()) {
            device = opening.join();
            opening = null;
        }
        Device open = device;
        if (open == null) {
            return null;
        }
        hadDevice = true;
        pause = FIRST_PAUSE_SECONDS;
        if (source.changes() == changesSeen && open.beginFrame()) {
            return open;
        }
        // One that fails as soon as it is open is not replaced in every frame.
        if (sinceAsked >= pause || source.changes() != changesSeen) {
            LOG.log(Level.INFO, "The sound device was changed or lost; opening the default one");
            device = null;
            ask(open);
        }
        return null;
    }

    /**
     * Waits some seconds for a device that is being opened. A later one is closed when it comes.
     */
    @Override
    public void close() {
        CompletableFuture<@Nullable Device> last =
                opening != null
                        ? opening
                        : CompletableFuture.<@Nullable Device>completedFuture(device);
        opening = null;
        device = null;
        last.thenAccept(Connection::closeIfOpen)
                .copy()
                .completeOnTimeout(null, CLOSING_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private void ask(@Nullable Device previous) {
        changesSeen = source.changes();
        sinceAsked = 0;
        opening = source.open(previous);
    }

    private static void closeIfOpen(@Nullable Device device) {
        if (device != null) {
            device.close();
        }
    }
}
