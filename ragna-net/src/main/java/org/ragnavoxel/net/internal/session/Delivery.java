package org.ragnavoxel.net.internal.session;

/** Hears once what became of a datagram, unless the connection ends first. */
public interface Delivery {
    /** Tells whether it arrived. One that came so late that it was ignored counts as lost. */
    void settled(boolean arrived);
}
