package org.ragnavoxel.net.internal.session;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Identity;

/** The fingerprint that each server had when this player first joined it. */
final class KnownServers {
    private final TableFile pins;

    KnownServers(@Nullable Path folder) {
        pins =
                new TableFile(
                        folder == null ? null : folder.resolve("known-servers.txt"),
                        "Each server and its fingerprint. Delete a line to accept another certificate from it.");
    }

    @Nullable String pinOf(InetSocketAddress server) throws IOException {
        // Another game of this player's may have added to the file.
        pins.read(key -> key.toLowerCase(Locale.ROOT), Identity::parseFingerprint);
        return pins.entries.get(keyOf(server));
    }

    void pin(InetSocketAddress server, String fingerprint) throws IOException {
        if (!fingerprint.equals(pinOf(server))) {
            pins.entries.put(keyOf(server), fingerprint);
            pins.write();
        }
    }

    private static String keyOf(InetSocketAddress server) {
        return server.getHostString().toLowerCase(Locale.ROOT) + ":" + server.getPort();
    }
}
