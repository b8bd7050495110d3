package org.ragnavoxel.audio.internal;

/** What a game asks of a volume group, from any thread. */
public final class Bus {
    public volatile float volume = 1;
    public volatile boolean paused;

    /** Whether its voices are heard however many others are louder. */
    final boolean foremost;

    public Bus(boolean foremost) {
        this.foremost = foremost;
    }
}
