package org.ragnavoxel.audio.internal;

/**
 * The space around the listener, as reverb needs it.
 *
 * @param metres how far sound goes between two surfaces
 * @param decaySeconds the time in which it dies away by 60 dB (RT60)
 * @param enclosure from 0 in the open to 1 in a closed space
 */
record Room(double metres, double decaySeconds, double enclosure) {
    static final Room OPEN = new Room(0, 0, 0);
}
