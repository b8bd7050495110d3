package org.ragnavoxel.net.internal.entities;

import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** An entity's id on the network is the bits of its handle on the server. */
public final class NetIds {
    private NetIds() {}

    public static void write(ByteWriter out, long id) {
        out.unsigned(id & 0xFFFFFFFFL).unsigned(id >>> Integer.SIZE);
    }

    public static long read(ByteReader in) {
        return (in.unsigned() & 0xFFFFFFFFL) | in.unsigned() << Integer.SIZE;
    }
}
