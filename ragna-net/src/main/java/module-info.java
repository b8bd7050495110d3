import org.jspecify.annotations.NullMarked;

/** Multiplayer: an authoritative server and its clients, over QUIC. */
@NullMarked
module org.ragnavoxel.net {
    requires static transitive org.jspecify;
    requires static com.google.errorprone.annotations;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.classes.quic;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires transitive org.ragnavoxel.world;

    exports org.ragnavoxel.net;
    exports org.ragnavoxel.net.dedicated;
    exports org.ragnavoxel.net.plugins;
    exports org.ragnavoxel.net.relay;

    // The registry reads the saved forms of components.
    opens org.ragnavoxel.net to
            org.ragnavoxel.ecs;
    opens org.ragnavoxel.net.internal.prediction to
            org.ragnavoxel.ecs;
}
